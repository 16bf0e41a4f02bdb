#pragma once

#include <orrery/base/log/log.hpp>
#include <orrery/sim/animation/events.hpp>
#include <orrery/sim/animation/module.hpp>
#include <orrery/sim/physics/module.hpp>
#include <orrery/sim/tempo/time_commands.hpp>
#include <orrery/sim/tempo/tween.hpp>
#include <orrery/world/model/model.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <tests/support/arm.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {

inline Result<CookedModel> cook_arm(std::string_view path) {
  ModelAsset model = arm_model();
  if (path == "tail.glb") {
    model.nodes[elbow].name = "Tip";
  } else if (path == "rigid.glb") {
    model.skins = {};
    model.nodes[sleeve].skin = -1;
  }
  return CookedModel{model};
}

inline ::testing::AssertionResult is_at(Vec3 actual, Vec3 expected, float slack = 1e-3F) {
  return length(actual - expected) <= slack ? ::testing::AssertionSuccess()
                                            : ::testing::AssertionFailure()
                                                  << to_value(actual) << " is not "
                                                  << to_value(expected);
}

struct Animated : Game {
  Animated()
      : Game({register_model, register_physics, register_game_time, register_tweens,
              register_animation},
             cook_arm) {
    for (const char* name : {"arm.glb", "tail.glb", "rigid.glb"}) {
      folder.write(name, "");
    }
    services->provide(std::make_shared<Log>(
        [this](const LogRecord& record) { warnings.emplace_back(record.message); }));
  }

  /// `animator` and `more` are members of objects.
  Result<> try_arm(std::string_view animator, std::string_view more = R"("Transform": {})") {
    arm = spawn("{}");
    return set(arm, format_text(R"({{"Model": {{"source": "arm.glb"}}, "Animator": {{{}}}, {}}})",
                                animator, more))
        .transform([](const Value&) {});
  }
  /// The members of the controller.
  Result<> try_controller(std::string_view body, std::string_view more = R"("speed": 1)") {
    const std::string path = format_text("{}.animator", ++files);
    folder.write(path, format_text(R"({{"kind": "animator", "version": 1, {}}})", body));
    return try_arm(format_text(R"("controller": "{}", {})", path, more));
  }

  Result<Value> ask(std::string_view command, std::string_view members = "") {
    Value parameters = json(format_text("{{{}}}", members));
    parameters.set("entity", arm);
    return call(command, parameters);
  }
  void give(std::string_view parameter, double value) {
    must(ask("animation.set", format_text(R"("parameter": "{}", "value": {})", parameter, value)));
  }
  Value joint_of(std::string_view name) {
    return must(ask("animation.joint", format_text(R"("joint": "{}")", name)));
  }
  Vec3 joint(std::string_view name) { return must(from_value<Vec3>(joint_of(name)["position"])); }
  Quat turn_of(std::string_view name) { return must(from_value<Quat>(joint_of(name)["rotation"])); }
  std::string state() { return std::string(must(ask("animation.state"))["state"].as_string()); }

  /// Steps, and gives each event's name, and "<NAME>" for each ending.
  std::string hear(int ticks) {
    std::string heard;
    for (; ticks > 0; --ticks) {
      step();
      for (const AnimationEvent& event : world.events<AnimationEvent>()) {
        heard += event.name.view();
      }
      for (const AnimationEnded& event : world.events<AnimationEnded>()) {
        heard += format_text("<{}>", event.motion.view());
      }
    }
    return heard;
  }

  Entity arm;
  int files = 0;
  std::vector<std::string> warnings;
};

}  // namespace orrery::test
