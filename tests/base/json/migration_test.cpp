#include <orrery/base/json/migration.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {
namespace {

Result<> rename_speed(Value& body, std::vector<MovedMembers>& /*moved*/) {
  if (!body["speed"].is_number()) {
    return fail("wrong_type", "speed is no number").hint("Mend it.");
  }
  body.set("pace", body["speed"]);
  body.erase("speed");
  return {};
}

Result<> double_pace(Value& body, std::vector<MovedMembers>& /*moved*/) {
  body.set("pace", body["pace"].as_number() * 2);
  return {};
}

Result<MigratedResource> read(int version, std::string_view members) {
  static constexpr Migration steps[] = {{"renames", rename_speed}, {"doubles", double_pace}};
  return parse_and_migrate(format_text(R"({{"kind": "car", "version": {}, {}}})", version, members),
                           {"car", 3, steps});
}

TEST(Migration, RunsTheStepsThatAFileHasNotHadInOrder) {
  const Value expected = json(R"({"own": 1, "pace": 4.0})");
  EXPECT_EQ(must(read(1, R"("own": 1, "speed": 2)")).body, expected);
  EXPECT_EQ(must(read(2, R"("own": 1, "pace": 2)")).body, expected);
  EXPECT_EQ(must(read(3, R"("own": 1, "pace": 4.0)")).body, expected);
  EXPECT_EQ(must(read(7, R"("own": 1)")).found_version, 7);
  EXPECT_TRUE(fails(read(1, R"("speed": "fast")"), "wrong_type", {"from version 1"}));
  EXPECT_TRUE(fails(read(0, R"("speed": 2)"), "wrong_type", {"version"}));
}

}  // namespace
}  // namespace orrery::test
