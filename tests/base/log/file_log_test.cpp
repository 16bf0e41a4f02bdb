#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/base/log/file_log.hpp>
#include <orrery/base/log/log_queue.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <sstream>
#include <thread>

namespace orrery::test {
namespace {

using enum Severity;
using Lines = std::vector<std::string>;

/// Of all the files, oldest first.
std::vector<Value> read_logs(const std::string& folder) {
  std::vector<Value> records;
  for (int age = 9; age >= 0; --age) {
    std::istringstream text(read_file(folder + '/' + log_file_name(age)).value_or(""));
    for (std::string line; std::getline(text, line);) {
      records.push_back(json(line));
    }
  }
  return records;
}

TEST(LogQueue, DropsTheLowestSeveritiesFirstAndCountsThem) {
  LogQueue queue(6);
  for (const auto& [severity, line] : {std::pair(warning, "w1"),
                                       {debug, "d1"},
                                       {info, "i1"},
                                       {error, "e1"},
                                       {debug, "d2"},
                                       {info, "i2"}}) {
    ASSERT_TRUE(queue.push(severity, line));
  }
  const LogQueue::Batch batch = queue.take();
  EXPECT_EQ(batch.lines, (Lines{"w1", "e1", "i2"}));
  EXPECT_EQ(batch.lost, (std::array<std::uint64_t, 3>{2, 1, 0}));
  EXPECT_TRUE(queue.empty());
}

TEST(LogQueue, AnErrorWaitsRatherThanDropAnother) {
  LogQueue queue(4);
  ASSERT_TRUE(queue.push(error, "e1") && queue.push(error, "e2"));
  EXPECT_FALSE(queue.push(error, "e3"));
  EXPECT_EQ(queue.take().lines, (Lines{"e1", "e2"}));
  ASSERT_TRUE(queue.push(error, "larger than the queue"));
  EXPECT_EQ(queue.take().lines.size(), 1U);
}

TEST(FileLog, InAFloodFromSeveralWritersEachLineIsWrittenOrCounted) {
  const TemporaryFolder folder;
  const auto flood = [&] {
    const Log log =
        file_log(folder.path(), {.queue_bytes = 1000, .file_bytes = 400'000, .old_files = 9});
    for (int i = 0; i < 5000; ++i) {
      log.write(i % 10 == 0 ? error : info, "test", "line");
    }
  };
  {
    const std::jthread writers[] = {std::jthread(flood), std::jthread(flood), std::jthread(flood)};
  }
  std::int64_t errors = 0;
  std::int64_t others = 0;
  for (const Value& record : read_logs(folder.path())) {
    (record["severity"].as_string() == "error" ? errors : others) +=
        record["lost"].to_integer().value_or(1);
  }
  EXPECT_EQ(errors, 1500);
  EXPECT_EQ(others, 13500);
}

TEST(FileLog, RotatesAndKeepsTheNewest) {
  const TemporaryFolder folder;
  for (int i = 0; i < 9; ++i) {
    file_log(folder.path(), {.file_bytes = 1, .old_files = 2})
        .write(info, "test", std::to_string(i));
  }
  EXPECT_EQ(list_folder(folder.path()), (Lines{"orrery.1.log", "orrery.2.log", "orrery.log"}));
  std::string kept;
  for (const Value& record : read_logs(folder.path())) {
    kept += record["message"].as_string();
  }
  EXPECT_EQ(kept, "678");
}

}  // namespace
}  // namespace orrery::test
