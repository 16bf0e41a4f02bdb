#include <tests/sim/input/player.hpp>

namespace orrery::test {
namespace {

Result<InputMap> parse_binding(const std::string& binding) {
  return parse_map(R"("actions": [{"name": "a", "bindings": [)" + binding + "]}]");
}

TEST(InputMap, MistakesAreNamed) {
  const auto misspelt = parse_binding(
      "\n"
      R"({"control": "key:left_ctrl+key:spce"})");
  ASSERT_TRUE(fails(misspelt, "unknown_control", {"'key:space'"}));
  EXPECT_EQ(misspelt.error().line, 2);
  EXPECT_TRUE(
      fails(parse_map(R"("actions": [{"name": "a"}, {"name": "a"}])"), "duplicate_name", {"'a'"}));
  EXPECT_TRUE(fails(parse_map(R"("actions": [{"name": "a", "type": "vectr"}])"), "unknown_value",
                    {"vector"}));
  EXPECT_TRUE(fails(parse_map(R"("actions": [{}])"), "missing_field", {"name"}));
  EXPECT_TRUE(fails(parse_input_map(R"({"kind": "scene", "version": 1})"), "wrong_kind"));
  EXPECT_TRUE(fails(
      parse_map(
          R"("contexts": [{"name": "menu"}], "actions": [{"name": "a", "contexts": ["mneu"]}])"),
      "unknown_context", {"action 'a'", "'menu'"}));
  EXPECT_TRUE(fails(parse_map(R"("gamepad_order": [2])"), "unknown_player"));
  EXPECT_TRUE(fails(parse_binding(R"({"control": "key:a", "player": 2})"), "unknown_player"));
  for (const char* binding :
       {R"({"control": "pad:left_stick"})", R"({"control": "mouse:x+key:a"})",
        R"({"control": "key:a+key:a"})", R"({"control": "key:a", "dead_zone": 0.1})",
        R"({"control": "key:a", "area": [0, 0, 0.5, 1]})",
        R"({"control": "touch:press", "area": [0.5, 0, 0.5, 1]})"}) {
    EXPECT_TRUE(fails(parse_binding(binding), "invalid_binding")) << binding;
  }
}

}  // namespace
}  // namespace orrery::test
