#include <orrery/base/files/backups.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/platform/file.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {
namespace {

class Saving : public ::testing::Test {
 protected:
  TemporaryFolder temporary;
  Folder folder{temporary.path()};
};

TEST_F(Saving, KeepsTheLastFewVersionsNewestFirst) {
  must(folder.save("other", "x"));
  must(folder.save("other", "y"));
  for (int version = 0; version < 9; ++version) {
    must(folder.save("scenes/./a.scene", std::to_string(version)));
  }
  std::string kept;
  for (const Backup& backup : list_backups(folder, "scenes/a.scene")) {
    kept += must(folder.read(backup.copy));
  }
  EXPECT_EQ(kept, "76543");
  EXPECT_EQ(list_backups(folder).back().path, "other");
  EXPECT_TRUE(mention_backup(folder, {.code = "invalid_json", .file = "other"})
                  .hint.contains("file.restore"));
  EXPECT_EQ(mention_backup(folder, {.code = "invalid_json", .file = "none"}).hint, "");
}

TEST_F(Saving, TheOldestBackupsGoWhenThereAreTooMany) {
  for (std::size_t i = 1; i <= most_backups; ++i) {
    must(make_folder(format_text("{}/.orrery/local/backups/f{}", folder.path(), i)));
    must(File::open(format_text("{0}/.orrery/local/backups/f{1}/{1}", folder.path(), i),
                    File::Mode::create));
  }
  must(folder.save("a", "1"));
  must(folder.save("a", "2"));
  EXPECT_EQ(list_backups(folder).size(), most_backups);
  EXPECT_EQ(list_backups(folder).back().path, "f2");
  EXPECT_FALSE(is_folder(folder.path() + "/.orrery/local/backups/f1"));
}

TEST_F(Saving, DoesNotTouchAFileWithTheSameBytes) {
  const std::string path = temporary.write("a", "same");
  const std::uint64_t before = stamp_file(path)->signature;
  must(folder.save("a", "same"));
  EXPECT_EQ(stamp_file(path)->signature, before);
  EXPECT_TRUE(list_backups(folder).empty());
}

TEST_F(Saving, GoesAheadWhenThereCanBeNoBackup) {
  temporary.write(".orrery", "a file in the folder's place");
  temporary.write("a", "old");
  must(folder.save("a", "new"));
  EXPECT_EQ(must(folder.read("a")), "new");
}

TEST_F(Saving, LeftoversAreRemovedButNotAWriteUnderWay) {
  const std::string litter = temporary.write("a/.orrery-0123456789abcdef.tmp", "half");
  const std::string busy = temporary.write("a/.orrery-fedcba9876543210.tmp", "half");
  const std::string own = temporary.write("a/.orrery-notes.tmp", "mine");
  File writer = must(File::open(busy, File::Mode::read));
  ASSERT_TRUE(writer.try_lock());
  remove_leftovers(folder.path());
  EXPECT_FALSE(is_file(litter));
  EXPECT_TRUE(is_file(busy));
  EXPECT_TRUE(is_file(own));
}

}  // namespace
}  // namespace orrery::test
