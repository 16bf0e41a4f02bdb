#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <sys/resource.h>

#include <csignal>
#include <filesystem>

namespace orrery::test {
namespace {

TEST(Files, AFailedWriteKeepsTheOldBytes) {
  const TemporaryFolder folder;
  const std::string path = folder.write("a.scene", "old");
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit small{100, limit.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const Result<> written = write_file(path, std::string(1000, 'x'));
  setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, handler);

  EXPECT_TRUE(fails(written, "write_failed", {"a.scene"}));
  EXPECT_EQ(must(read_file(path)), "old");
  EXPECT_EQ(list_folder(folder.path()), std::vector<std::string>{"a.scene"});
}

TEST(Files, RefusesWhatIsNotAFileOrIsTooLarge) {
  const TemporaryFolder folder;
  EXPECT_TRUE(fails(read_file(folder.path()), "read_failed"));
  EXPECT_TRUE(fails(write_file(folder.path(), "x"), "write_failed"));
  EXPECT_TRUE(fails(read_file(folder.path() + "/none"), "missing_file", {"none"}));
  EXPECT_TRUE(fails(read_file(folder.write("big", "12345"), 4), "too_large"));
}

TEST(Folder, NoPathLeavesIt) {
  const TemporaryFolder outer;
  outer.write("secret", "x");
  outer.write("project/a", "y");
  outer.write("project-2/b", "z");
  std::filesystem::create_directory_symlink(outer.path(), outer.path() + "/project/link");
  const Folder folder(outer.path() + "/project");
  for (const std::string& path : {std::string("../secret"), std::string("link/secret"),
                                  std::string("../project-2/b"), outer.path() + "/secret"}) {
    EXPECT_TRUE(fails(folder.read(path), "outside_project")) << path;
    EXPECT_TRUE(fails(folder.write(path, ""), "outside_project")) << path;
  }
  EXPECT_EQ(must(folder.read("./sub/../a")), "y");
}

TEST(Folder, WrongLetterCaseNamesTheRealFile) {
  const TemporaryFolder temporary;
  temporary.write("assets/ship.glb", "x");
  EXPECT_TRUE(fails(Folder(temporary.path()).read("assets/Ship.glb"), "missing_file",
                    {"assets/Ship.glb", "assets/ship.glb"}));
}

}  // namespace
}  // namespace orrery::test
