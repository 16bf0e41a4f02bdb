#include <orrery/base/log/log.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {
namespace {

TEST(Log, PassesOnWhatIsSevereEnough) {
  std::vector<std::string> lines;
  const Log log([&](const LogRecord& record) { lines.push_back(format_log_json(record)); },
                Severity::warning);
  log.write(Severity::info, "play", "quiet");
  log.write(Severity::warning, "play", "slow", json(R"({"dropped": 0.5})"));
  EXPECT_EQ(lines,
            std::vector<std::string>{
                R"({"severity":"warning","subsystem":"play","message":"slow","dropped":0.5})"});
}

TEST(Log, AMessageCannotForgeALineOrSteerTheTerminal) {
  EXPECT_EQ(format_log_text({Severity::info, "script", "a\nerror \x1b[2J", json(R"({"tick": 3})")}),
            R"(info [script] a\x0aerror \x1b[2J tick=3)");
}

}  // namespace
}  // namespace orrery::test
