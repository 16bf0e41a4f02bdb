#include <orrery/base/json/json.hpp>
#include <tests/sim/input/player.hpp>

namespace orrery::test {
namespace {

struct Contexts : Player {
  Contexts() {
    use(R"("contexts": [{"name": "driving"}, {"name": "menu", "exclusive": true}], "actions": [
      {"name": "jump", "bindings": [{"control": "key:space"}, {"control": "pad:south"}]},
      {"name": "brake", "contexts": ["driving"], "bindings": [{"control": "key:space"}]},
      {"name": "pause", "contexts": ["default", "menu"], "bindings": [{"control": "key:escape"}]},
      {"name": "steer", "type": "axis", "bindings": [{"control": "key:a", "scale": [-1, 0]}, {"control": "key:d"}]},
      {"name": "move", "type": "vector", "bindings": [{"control": "pad:left_stick", "scale": [2, 2]}]}])");
  }

  void push(std::string_view name) {
    must(call("input.push_context", Value::object({{"context", name}})));
  }
  std::string controls(std::string_view action) {
    return write_json(
        must(call("input.bindings", Value::object({{"action", action}})))["controls"]);
  }
};

TEST_F(Contexts, OneTakesItsControlsAndLetsTheRestFallThrough) {
  set("key:space", 1);
  set("key:d", 1);
  tick();
  push("driving");
  Input input = tick();
  EXPECT_TRUE(input.state("jump").released && input.state("steer").held());
  EXPECT_FALSE(input.state("brake").held()) << "it was down before";
  set("key:space", 0);
  set("key:space", 1);
  EXPECT_EQ(letters("brake", 3), ".ph");
  must(call("input.pop_context", "{}"));
  input = tick();
  EXPECT_TRUE(input.state("brake").released && !input.state("jump").held());
}

TEST_F(Contexts, AnExclusiveOneSilencesCommandsTooAndAnAxisCarriesOnAfterIt) {
  must(call("input.set", R"({"action": "steer", "value": 0.5})"));
  must(call("input.set", R"({"action": "jump", "value": 1})"));
  tick();
  const Snapshot before = world.snapshot();
  push("menu");
  tap("key:escape");
  const Input input = tick();
  EXPECT_TRUE(input.state("steer").released && input.state("jump").released &&
              input.state("pause").pressed);
  EXPECT_NE(must(call("input.set", R"({"action": "jump", "value": 1})")).find("note"), nullptr);
  must(call("input.pop_context", R"({"context": "menu"})"));
  EXPECT_EQ(tick("steer").value.x, 0.5F);
  EXPECT_FALSE(tick("jump").held());

  push("menu");
  world.restore(before);
  EXPECT_EQ(must(call("input.get", "{}"))["contexts"], Value::array({"default"}));
}

TEST_F(Contexts, TheStackRefusesWhatItLacks) {
  push("menu");
  push("driving");
  push("menu");
  EXPECT_EQ(must(call("input.get", "{}"))["contexts"],
            Value::array({"default", "driving", "menu"}));
  must(call("input.pop_context", R"({"context": "driving"})"));
  EXPECT_TRUE(fails(call("input.pop_context", R"({"context": "driving"})"), "context_stack"));
  EXPECT_TRUE(
      fails(call("input.push_context", R"({"context": "mnu"})"), "unknown_context", {"'menu'"}));
  must(call("input.pop_context", "{}"));
  EXPECT_TRUE(fails(call("input.pop_context", "{}"), "context_stack", {"default"}));
  EXPECT_TRUE(world.resource<Input>().players.empty());
}

using Rebinding = Contexts;

TEST_F(Rebinding, TheNextPressReplacesItsKindAndDoesNothingElse) {
  must(call("input.rebind", R"({"action": "jump"})"));
  EXPECT_EQ(must(call("input.get", "{}"))["rebinding"], Value("jump"));
  set("key:d", 1);
  EXPECT_FALSE(tick("steer").held());
  EXPECT_EQ(letters("jump", 2), "..");
  EXPECT_EQ(controls("jump"), R"(["key:d","pad:south"])");
  EXPECT_TRUE(must(call("input.get", "{}"))["rebinding"].is_null());
  set("key:d", 0);
  tap("key:space");
  tap("key:d");
  EXPECT_EQ(letters("jump", 4), ".pr.");

  const Rebindings kept =
      must(parse_rebindings(write_rebindings(*mapper.take_changed_rebindings())));
  must(call("input.request_reset", "{}"));
  tick();
  EXPECT_EQ(controls("jump"), R"(["key:space","pad:south"])");
  mapper.set_rebindings(kept);
  tick();
  EXPECT_EQ(controls("jump"), R"(["key:d","pad:south"])");
}

TEST_F(Rebinding, ASlotKeepsItsScaleAStickNeedsAStickAndEscapeCancels) {
  EXPECT_TRUE(fails(call("input.rebind", R"({"action": "steer"})"), "out_of_range", {"1 to 2"}));
  must(call("input.rebind", R"({"action": "steer", "slot": 1})"));
  tap("key:q");
  tick();
  set("key:q", 1);
  tick();
  EXPECT_EQ(tick("steer").value.x, -1);

  set(gamepad_plug, 1, 3);
  must(call("input.rebind", R"({"action": "move", "slot": 1})"));
  tap("pad:south", 3);
  set("pad:right_y", 0.3F, 3);
  letters("move", 3);
  EXPECT_EQ(controls("move"), R"(["pad:left_stick"])");
  set("pad:right_y", 0.9F, 3);
  tick();
  EXPECT_EQ(controls("move"), R"(["pad:right_stick"])");

  must(call("input.rebind", R"({"action": "jump"})"));
  tap("key:escape");
  EXPECT_EQ(letters("pause", 3), "...");
  EXPECT_EQ(controls("jump"), R"(["key:space","pad:south"])");
}

}  // namespace
}  // namespace orrery::test
