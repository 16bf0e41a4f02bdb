#include <orrery/base/core/version.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/platform/process.hpp>
#include <orrery/host/diagnostics/crash_records.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <csignal>

namespace orrery::test {
namespace {

struct Way {
  const char* name;
  int signal;
  const char* function;
};

ProcessEnd crash(const char* way, std::vector<std::string> environment) {
  return *must(Process::start({program_folder() + "/test-crasher", {way}, std::move(environment)}))
              .wait(Deadline::after(std::chrono::minutes(2)));
}

class Crashing : public ::testing::TestWithParam<Way> {
 protected:
  void SetUp() override {
    if (!can_catch_crashes()) {
      GTEST_SKIP() << "the sanitizer reports crashes";
    }
  }

  TemporaryFolder folder;
};

TEST_P(Crashing, LeavesOneRecordAndEndsByItsSignal) {
  const Way& way = GetParam();
  EXPECT_EQ(crash(way.name, {"ORRERY_CRASH_FOLDER=" + folder.path()}).signal, way.signal);
  const std::vector<std::string> records = list_crash_records(folder.path());
  ASSERT_EQ(records.size(), 1U);
  const Value record = json(must(read_file(records[0])));
  EXPECT_TRUE(write_json(record["stack"]).contains(way.function)) << record["stack"];
  EXPECT_EQ(record["engine"].as_string(), engine_version());
  EXPECT_EQ(record["command_line"].items().back().as_string(), way.name);
  EXPECT_TRUE(record["log"].items().front().as_string().starts_with("line 1"));
  EXPECT_EQ(record["log"].items().back().as_string(), "line 2000");
  EXPECT_EQ(record["assertion"].as_string().contains("the depth is negative"),
            way.signal == SIGABRT);
}

INSTANTIATE_TEST_SUITE_P(, Crashing,
                         ::testing::Values(Way{"write", SIGSEGV, "write_to_nowhere"},
                                           Way{"call", SIGSEGV, "call_nowhere"},
                                           Way{"overflow", SIGSEGV, "recurse"},
                                           Way{"overflow_on_a_thread", SIGSEGV, "recurse"},
                                           Way{"two_at_once", SIGSEGV, "write_to_nowhere"},
                                           Way{"assertion", SIGABRT, "break_invariant"}),
                         [](const auto& test) { return test.param.name; });

TEST_F(Crashing, WithoutItsFolderTheRecordGoesToTheUsersCacheAndTheOldestGoes) {
  for (std::size_t i = 0; i < most_crash_records; ++i) {
    folder.write(format_text("orrery/crashes/crash-{}.json", 1000 + i), "{}");
  }
  crash("write",
        {"ORRERY_CRASH_FOLDER=" + folder.write("file", ""), "XDG_CACHE_HOME=" + folder.path()});
  const std::vector<std::string> records = list_crash_records(folder.path() + "/orrery/crashes");
  ASSERT_EQ(records.size(), most_crash_records);
  EXPECT_TRUE(records.front().ends_with("1001.json"));
  EXPECT_TRUE(records.back().ends_with("test-crasher.json"));
}

}  // namespace
}  // namespace orrery::test
