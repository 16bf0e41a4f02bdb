#include <orrery/base/files/files.hpp>
#include <orrery/base/files/folder.hpp>
#include <orrery/tools/bundle/archive.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>
#include <tests/tools/bundle/fixture.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

namespace fs = std::filesystem;

void unpack(const std::string& archive, const std::string& folder) {
  output_of("/bin/sh", {"-c", R"(PATH=/usr/bin:/bin tar -xzf "$0" -C "$1")", archive, folder});
}

TEST(Archives, TarUnpacksLongAndAccentedNamesLinksAndExecutableBits) {
  const TemporaryFolder folder;
  const std::string deep = "é b/" + std::string(150, 'n') + "/" + std::string(120, 'm');
  const std::string exact = std::string(95, 'e');  // With "game/", it fills its field.
  std::string large;
  for (int number = 0; number < 400'000; ++number) {
    large += std::to_string(number * 7919LL % 100'003);
  }
  folder.write("in/" + deep, large);
  folder.write("in/" + exact, "");
  fs::permissions(folder.write("in/run", "#!/bin/sh\necho ran\n"), fs::perms::owner_all);
  fs::create_symlink(deep, folder.path() + "/in/link");
  fs::create_directory(folder.path() + "/in/empty");
  must(write_archive(folder.path() + "/in", "game", folder.path() + "/a.tar.gz"));

  unpack(folder.path() + "/a.tar.gz", folder.path());
  const std::string out = folder.path() + "/game/";
  EXPECT_EQ(list_folder(out), list_folder(folder.path() + "/in"));
  EXPECT_TRUE(must(read_file(out + deep)) == large);
  EXPECT_EQ(fs::read_symlink(out + "link").native(), deep);
  EXPECT_EQ(output_of(out + "run"), "ran\n");
  EXPECT_EQ(fs::status(out + exact).permissions() & fs::perms::owner_exec, fs::perms::none);
}

TEST(Archives, TimesOrderAndOtherPermissionsChangeNoByte) {
  const TemporaryFolder folder;
  folder.write("one/a", "1");
  folder.write("one/b", "2");
  fs::last_write_time(folder.write("two/b", "2"), fs::file_time_type());
  fs::permissions(folder.write("two/a", "1"), fs::perms::owner_read);
  const auto archive = [&](const std::string& name) {
    must(write_archive(folder.path() + "/" + name, "game", folder.path() + "/a.tar.gz"));
    return must(read_file(folder.path() + "/a.tar.gz"));
  };
  EXPECT_EQ(archive("one"), archive("two"));
  folder.write("two/b", "3");
  EXPECT_NE(archive("one"), archive("two"));
}

TEST(Archives, OnlyItsOwnAreKnownAgain) {
  const TemporaryFolder folder;
  folder.write("in/a", "1");
  must(write_archive(folder.path() + "/in", "game", folder.path() + "/own.tar.gz"));
  output_of("/bin/sh",
            {"-c", R"(cd "$0" && PATH=/usr/bin:/bin tar -czf other.tar.gz in)", folder.path()});
  EXPECT_TRUE(is_own_archive(folder.path() + "/own.tar.gz"));
  EXPECT_FALSE(is_own_archive(folder.path() + "/other.tar.gz"));
  EXPECT_FALSE(is_own_archive(folder.path() + "/absent.tar.gz"));
}

TEST(Archives, AFailureLeavesNothingBehind) {
  const TemporaryFolder folder;
  const std::string in = parent_path(folder.write("in/a", "1"));
  folder.write("taken/b", "2");
  EXPECT_TRUE(fails(write_archive(in, "game", in + "/a.tar.gz"), "invalid_path"));
  EXPECT_TRUE(fails(write_archive(in + "/absent", "game", in + ".tar.gz"), "missing_file"));
  EXPECT_TRUE(fails(write_archive(in, "game", folder.path() + "/taken"), "write_failed"));
  EXPECT_EQ(list_folder(folder.path()), (std::vector<std::string>{"in", "taken"}));
}

}  // namespace
}  // namespace orrery::test
