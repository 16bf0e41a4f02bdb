// What tests/cli/test_scenarios.py cannot reach from a command line.

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/scenario/module.hpp>
#include <orrery/host/scenario/validate.hpp>
#include <orrery/host/session/session.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {
namespace {

std::string scenario(std::string_view members) {
  return format_text("{{\"kind\": \"scenario\", \"version\": 1,\n{}}}", members);
}

struct Scenarios : ::testing::Test {
  Result<> validate(std::string_view members) const {
    return validate_scenario(*session, "tests/a.json",
                             scenario(format_text(R"("ticks": 9, {})", members)));
  }
  void write_four(std::string_view ticks) const {
    for (const char* path : {"tests/a.json", "tests/b.json", "tests/c.json", "tests/d.json"}) {
      folder.write(path, scenario(format_text(
                             R"("ticks": {}, "assertions": [{{"always": "true"}}])", ticks)));
    }
  }

  TemporaryFolder folder;
  std::unique_ptr<Session> session =
      must(Session::open(must(create_project(folder.path(), "empty-3d")),
                         {.scheduler = std::make_shared<Scheduler>(3),
                          .modules = {scenario_commands(std::make_shared<Screen>(Log()))}}));
};

TEST_F(Scenarios, AreValidatedWithoutBeingRun) {
  EXPECT_TRUE(validate(R"("assertions": [{"always": "false"}])"));
  EXPECT_TRUE(fails(validate(R"("assertions": [])"), "no_assertions", {"tests/a.json:2"}));
  EXPECT_TRUE(
      fails(validate(R"("assertions": [{"always": "1 +"}])"), "script_error", {"tests/a.json:2"}));
  EXPECT_TRUE(fails(validate(R"("assertions": [{"always": "true"}], "scene": "no.scene")"),
                    "missing_file", {"tests/a.json:2"}));
  EXPECT_TRUE(fails(
      validate(R"("assertions": [{"always": "true"}], "input": [{"at": 0, "action": "jmup"}])"),
      "unknown_action", {"tests/a.json:2", "'jump'?"}));
  EXPECT_TRUE(fails(validate(R"("assertions": [{"always": "true"}],
                                "commands": [{"at": 0, "method": "entity.spawn", "params": {"nam": "A"}}])"),
                    "unknown_field", {"tests/a.json:3", "'name'?"}));
}

TEST_F(Scenarios, RunSideBySide) {
  write_four("50");
  EXPECT_EQ(must(session->call("scenario.run"))["passed"], Value(4));
}

TEST_F(Scenarios, CanBeCancelledAndSoCanAnEval) {
  write_four("10000000");
  std::atomic<int> polls = 0;
  const Caller impatient{.cancelled = [&] { return ++polls > 100; }};
  EXPECT_TRUE(fails(session->call("scenario.run", {}, impatient), "cancelled"));
  polls = 0;
  EXPECT_TRUE(
      fails(session->call("script.eval", json(R"({"code": "1", "ticks": 4000000000})"), impatient),
            "cancelled"));
}

}  // namespace
}  // namespace orrery::test
