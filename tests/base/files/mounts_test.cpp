#include <orrery/base/files/folder.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <filesystem>

namespace orrery::test {
namespace {

class Mounted : public ::testing::Test {
 protected:
  Mounted() {
    outer.write("secret", "x");
    outer.write("shared/tree.glb", "tree");
    outer.write("game/art/ship.glb", "ship");
    outer.write("game/packages/props/crate.glb", "crate");
  }

  TemporaryFolder outer;
  Folder folder{outer.path() + "/game",
                {{{"assets", "art"}}, {{"woods", outer.path() + "/shared"}}, "packages"}};
};

TEST_F(Mounted, EachFileHasOneSpellingInEveryProcess) {
  const std::pair<const char*, const char*> spellings[] = {
      {"project://assets/ship.glb", "art/ship.glb"},
      {"project://art/./ship.glb", "art/ship.glb"},
      {"packages/props/crate.glb", "package://props/crate.glb"},
      {"package://props/a/../crate.glb", "package://props/crate.glb"},
      {"package:/woods/tree.glb", "package://woods/tree.glb"}};
  for (const Folder& each : {folder, Folder::decode(folder.encode())}) {
    for (const auto& [given, spelt] : spellings) {
      EXPECT_EQ(must(each.spell(given)), spelt);
      EXPECT_TRUE(std::string_view(given).contains(must(each.read(given))));
    }
  }
  EXPECT_EQ(must(folder.spell("project://")), ".");
  EXPECT_EQ(must(Folder("/").spell(outer.path())), outer.path().substr(1));
}

TEST_F(Mounted, NoPathOrLinkLeavesItsMount) {
  std::filesystem::create_symlink("../secret", outer.path() + "/shared/link");
  std::filesystem::create_symlink("../../art", folder.path() + "/packages/props/link");
  std::filesystem::create_symlink("../..", folder.path() + "/packages/out");
  for (const char* path :
       {"package://woods/../secret", "package://woods/link", "package://props/link/ship.glb",
        "package://out/secret", "project://../secret", "project://assets/../packages",
        "../shared/tree.glb", "package://woods//etc/passwd"}) {
    EXPECT_TRUE(fails(folder.read(path), "outside_project")) << path;
  }
  EXPECT_TRUE(fails(folder.read("package://../art/ship.glb"), "unknown_package"));
  EXPECT_TRUE(fails(folder.read("package://prop/a"), "unknown_package", {"'props'"}));
  EXPECT_TRUE(fails(folder.read("res://a"), "invalid_path", {"project://"}));
  EXPECT_TRUE(fails(folder.read("package://woods/Tree.glb"), "missing_file",
                    {"'package://woods/tree.glb'"}));
}

TEST_F(Mounted, APackageIsReadOnlyByAnyPath) {
  std::filesystem::create_symlink("packages/props", folder.path() + "/link");
  for (const char* path : {"package://woods/new", "packages/props/crate.glb", "link/crate.glb"}) {
    EXPECT_TRUE(fails(folder.save(path, ""), "read_only", {path}));
    EXPECT_TRUE(fails(folder.write(path, "", Content::output), "read_only"));
  }
}

TEST_F(Mounted, TheGuardTellsSourcesFromOutput) {
  const Folder guarded(folder.path(), {}, [](Content content) -> Result<> {
    return content == Content::output ? Result<>() : fail("read_only", "no").hint("Wait.");
  });
  EXPECT_TRUE(fails(guarded.write("a.meta", ""), "read_only", {"a.meta"}));
  EXPECT_TRUE(fails(guarded.save("temp/../a.scene", ""), "read_only"));
  EXPECT_TRUE(guarded.save("temp/a.scene", ""));
  EXPECT_TRUE(guarded.write("shot.png", "", Content::output));
}

}  // namespace
}  // namespace orrery::test
