#pragma once

#include <orrery/sim/mind/components.hpp>
#include <orrery/sim/nav/agent.hpp>
#include <tests/support/playing.hpp>

namespace orrery::test {

class Minds : public Playing {
 public:
  Minds() {
    folder.write("config/game.facts", data_file("facts", R"("facts": [
        {"name": "wolf", "half_life": 2, "interest": 3, "news": true}, {"name": "sheep"}, {"name": "food"},
        {"name": "noise"}, {"name": "bit", "says": "{subject} bit {object}", "news": true}, {"name": "dangerous"},
        {"name": "has_axe", "own": true}, {"name": "has_wood", "own": true},
        {"name": "warm", "momentary": true}, {"name": "fed", "momentary": true}, {"name": "met", "momentary": true}])"));
  }

  /// It thinks in every tick, and looks along -Z. `more` are further members of its Mind.
  Entity thinker(std::string_view members = R"("memory": 1)",
                 std::string_view more = R"("off": [])", std::string_view name = "Ann",
                 Vec3 at = {}) {
    const std::string path = write_file("mind", format_text(R"("think_seconds": 0, {})", members));
    return put(name, at,
               format_text(R"("NavAgent": {{}}, "Mind": {{"source": "{}", {}}})", path, more));
  }
  Entity thing(std::string_view name, Vec3 at, std::string_view fact) {
    return put(name, at, format_text(R"("Noticeable": {{"shows": {{"{}": true}}}})", fact));
  }
  Entity wall(Vec3 at) { return put("Wall", at, R"("Collider": {"half_extents": [2, 3, 0.1]})"); }

  double sure(std::string_view fact, std::string_view subject = "", std::string_view who = "Ann") {
    return number(format_text("belief(entity('{}'), '{}'{})", who, fact,
                              subject.empty() ? "" : format_text(", entity('{}')", subject)));
  }
  Value inspect(std::string_view who = "Ann") { return must(inspect_mind(world, find(who))); }
  std::string doing(std::string_view who = "Ann") {
    return std::string(eval(format_text("action_of(entity('{}'))", who)).as_string());
  }
  /// A signal is sent in one tick, and perceived in the next.
  void signal(std::string_view members) {
    must(call("mind.signal", json(format_text("{{{}}}", members))));
    step(2);
  }

  /// The actions that it finishes in so many ticks.
  std::string deeds(int ticks) {
    std::string done;
    for (; ticks > 0; --ticks) {
      step();
      for (const MindActed& acted : world.events<MindActed>()) {
        done += acted.stage == DeedStage::finished ? format_text("{} ", acted.action.view()) : "";
      }
    }
    return done;
  }

  /// The kinds of the entries of an explanation.
  std::string kinds(const MindQuestion& question) {
    std::string all;
    for (const Value answer = must(explain_mind(world, question));
         const Value& link : answer["chain"].items()) {
      all += format_text("{} ", link["kind"].as_string());
    }
    return all;
  }
};

}  // namespace orrery::test
