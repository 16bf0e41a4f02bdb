#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/process.hpp>
#include <orrery/base/platform/system.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <csignal>
#include <fstream>
#include <thread>

namespace orrery {
namespace {

using namespace std::chrono_literals;
using test::must;

ProcessEnd run_shell(std::string script, ProcessOptions options = {}) {
  options.program = "/bin/sh";
  options.arguments = {"-c", std::move(script)};
  return must(Process::start(options)).wait(Deadline::after(60s)).value();
}

/// An orphan stays a zombie until the system gets round to it.
bool is_alive(int id) {
  std::string status;
  std::getline(std::ifstream(format_text("/proc/{}/stat", id)), status);
  return !status.empty() && !status.contains(") Z ");
}

TEST(Process, SaysHowItEnded) {
  EXPECT_EQ(run_shell("exit 7").describe(), "exited with status 7");
  EXPECT_EQ(run_shell("kill -TERM $$").signal, SIGTERM);
}

TEST(Process, AMissingProgramIsAnError) {
  const test::TemporaryFolder folder;
  EXPECT_TRUE(test::fails(Process::start({folder.path() + "/absent"}), "start_failed", {"absent"}));
}

TEST(Process, GetsOnlyTheEnvironmentItIsGiven) {
  ::setenv("ORRERY_TEST_PRIVATE", "1", 1);
  EXPECT_EQ(
      run_shell("test -z \"$ORRERY_TEST_PRIVATE\" && exit $GIVEN", {.environment = {"GIVEN=5"}})
          .status,
      5);
}

TEST(Process, HasItsMemoryLimited) {
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
  GTEST_SKIP() << "sanitizer builds set no limit";
#endif
  EXPECT_EQ(run_shell("test $(ulimit -v) = 262144", {.memory_limit = 256 << 20}).status, 0);
}

TEST(Process, OutlivesTheThreadThatStartedItButNotItsObject) {
  std::optional<Process> process;
  std::thread([&] { process = must(Process::start({"/bin/sleep", {"300"}})); }).join();
  EXPECT_FALSE(process->wait(Deadline::after(100ms)));
  const int id = process->id();
  EXPECT_TRUE(is_alive(id));
  process.reset();
  EXPECT_FALSE(is_alive(id));
}

TEST(ProcessDeathTest, DiesWithItsParent) {
  const test::TemporaryFolder folder;
  const auto start_and_die = [&] {
    const Process process = must(Process::start({"/bin/sleep", {"60"}}));
    folder.write("id", format_text("{}", process.id()));
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(start_and_die(), ::testing::KilledBySignal(SIGKILL), "");
  const int id = std::stoi(must(read_file(folder.path() + "/id")));
  const Deadline deadline = Deadline::after(20s);
  while (is_alive(id) && deadline.check()) {
    std::this_thread::sleep_for(5ms);
  }
  EXPECT_FALSE(is_alive(id));
}

TEST(System, FindsItsFolders) {
  EXPECT_TRUE(is_file(executable_folder() + "/test-base-platform"));
  ::setenv("HOME", "/home/a", 1);
  ::setenv("XDG_CACHE_HOME", "/caches", 1);
  EXPECT_EQ(user_cache_folder(), "/caches/orrery");
  ::setenv("XDG_CACHE_HOME", "relative", 1);
  EXPECT_EQ(user_cache_folder(), "/home/a/.cache/orrery");
}

}  // namespace
}  // namespace orrery
