#include <orrery/base/files/file_watcher.hpp>
#include <orrery/base/files/files.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <filesystem>
#include <fstream>

namespace orrery::test {
namespace {

namespace fs = std::filesystem;

using Method = FileWatcher::Method;
using Paths = std::vector<std::string>;

class Watching : public ::testing::TestWithParam<Method> {
 protected:
  std::string at(std::string_view path) const { return format_text("{}/{}", folder.path(), path); }

  TemporaryFolder folder;
  TemporaryFolder elsewhere;
  std::string ship = folder.write("assets/ship.glb", "one");
  FileWatcher watcher{folder.path(), GetParam()};
};

TEST_P(Watching, ReportsEachWriteAndRemovalOnce) {
  EXPECT_EQ(watcher.take_changes(), Paths());
  folder.write("a.lua", "1");
  folder.write("a.lua", "2");
  std::ofstream(ship) << "two";
  EXPECT_EQ(watcher.take_changes(), (Paths{"a.lua", "assets/ship.glb"}));
  EXPECT_EQ(watcher.take_changes(), Paths());
  for (const char* same_size : {"abc", "def", "ghi"}) {
    std::ofstream(ship) << same_size;
    EXPECT_EQ(watcher.take_changes(), Paths{"assets/ship.glb"});
  }
  fs::remove(ship);
  fs::create_symlink("a.lua", at("link.lua"));
  EXPECT_EQ(watcher.take_changes(), (Paths{"assets/ship.glb", "link.lua"}));
  EXPECT_EQ(watcher.method(), GetParam());
}

TEST_P(Watching, SeesAFileThatIsMovedAwayAndReplacedTwice) {
  for (const char* next : {"two", "six"}) {
    fs::rename(ship, elsewhere.path() + "/old.glb");
    EXPECT_EQ(watcher.take_changes(), Paths{"assets/ship.glb"});
    EXPECT_EQ(watcher.take_changes(), Paths());
    fs::rename(elsewhere.write("new.glb", next), ship);
    EXPECT_EQ(watcher.take_changes(), Paths{"assets/ship.glb"});
  }
}

TEST_P(Watching, FollowsFoldersThatComeMoveAndGo) {
  folder.write("a/b/c.lua", "1");
  EXPECT_EQ(watcher.take_changes(), Paths{"a/b/c.lua"});
  fs::rename(at("a"), at("z"));
  EXPECT_EQ(watcher.take_changes(), (Paths{"a/b/c.lua", "z/b/c.lua"}));
  folder.write("z/b/d.lua", "1");
  EXPECT_EQ(watcher.take_changes(), Paths{"z/b/d.lua"});
  fs::rename(at("z"), elsewhere.path() + "/z");
  EXPECT_EQ(watcher.take_changes(), (Paths{"z/b/c.lua", "z/b/d.lua"}));
  elsewhere.write("z/b/e.lua", "1");
  EXPECT_EQ(watcher.take_changes(), Paths());
}

TEST_P(Watching, LeavesOutTheEnginesFolders) {
  for (const char* path :
       {"cache/a", "temp/a", "logs/a", ".git/a", ".orrery/local/a", "art/cache/a"}) {
    folder.write(path, "1");
  }
  EXPECT_EQ(watcher.take_changes(), Paths{"art/cache/a"});
}

INSTANTIATE_TEST_SUITE_P(, Watching, ::testing::Values(Method::notices, Method::polling),
                         [](const auto& test) { return test.index == 0 ? "Notices" : "Polling"; });

TEST(FileWatcher, WaitsUntilAFileIsClosed) {
  const TemporaryFolder folder;
  FileWatcher watcher(folder.path());
  std::ofstream file(folder.path() + "/a");
  file << "half" << std::flush;
  EXPECT_EQ(watcher.take_changes(), Paths());
  file.close();
  EXPECT_EQ(watcher.take_changes(), Paths{"a"});
}

TEST(FileWatcher, ReportsEverythingAfterAnOverflowAndCarriesOn) {
  int room = 0;
  std::ifstream("/proc/sys/fs/inotify/max_queued_events") >> room;
  if (room == 0 || room > 100'000) {
    GTEST_SKIP() << "the queue is too long to fill";
  }
  const TemporaryFolder folder;
  FileWatcher watcher(folder.path());
  for (int i = 0; i <= room; ++i) {
    const std::ofstream file(folder.path() + (i % 2 == 0 ? "/a" : "/b"), std::ios::app);
  }
  folder.write("late/a", "1");
  EXPECT_EQ(watcher.take_changes(), Paths{""});
  folder.write("late/b", "1");
  EXPECT_EQ(watcher.take_changes(), Paths{"late/b"});
}

}  // namespace
}  // namespace orrery::test
