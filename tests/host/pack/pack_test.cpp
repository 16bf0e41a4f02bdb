#include <orrery/base/core/bytes.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/files/sealed.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/pack/pack_profile.hpp>
#include <orrery/host/pack/path_pattern.hpp>
#include <orrery/host/pack/shipped_game.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {
namespace {

using Files = std::vector<std::pair<std::string, std::string>>;

/// By docs/formats.md, and with none of the writer's checks.
std::string forged(const Value& header, const Files& files, std::uint8_t form = 0) {
  ByteWriter index;
  index.write_string(write_json(header));
  index.write_count(files.size());
  std::string contents;
  for (const auto& [path, bytes] : files) {
    index.write_string(path);
    index.write(form);
    index.write_string("");
    index.write_count(0);
    index.write_count(bytes.size());
    index.write(hash_text(bytes));
    contents += bytes;
  }
  return must(seal({"ORRYPACK", "pack"}, index.bytes())) + contents;
}

class Packs : public ::testing::Test {
 protected:
  Packs() {
    const Project project{.folder = Folder(folder.path()), .id = "1", .name = "G", .tick_rate = 60};
    PackWriter writer = must(PackWriter::start(folder.path() + "/content.pack"));
    must(writer.add({.path = "notes/a.txt"}, "the game's"));
    must(writer.add({.path = std::string(pack_profile_path)},
                    R"({"kind": "packs", "version": 1, "add": ["**"], "replace": ["**"]})"));
    must(writer.finish(game_header(project, false, true)));
    header = must(open_game_content(folder.path()).and_then(PackRules::of)).header_for("mod", "");
  }

  Result<ShippedGame> mount(std::string_view bytes) {
    return open_shipped_game(folder.path(), {.user_folder = folder.path() + "/player",
                                             .more_packs = {folder.write("mod.pack", bytes)}});
  }

  TemporaryFolder folder;
  Value header;
};

TEST_F(Packs, ALaterOneHidesTheGameAndOnlyOutputIsWritten) {
  const Folder files =
      must(mount(forged(header, {{"notes/a.txt", "the mod's"}, {"notes/b.txt", "new"}})))
          .project.folder;
  EXPECT_EQ(must(files.read("notes/../notes/a.txt")), "the mod's");
  EXPECT_TRUE(files.has_file("notes/b.txt"));
  EXPECT_TRUE(fails(files.read("notes/c.txt"), "missing_file", {"notes/c.txt"}));
  EXPECT_TRUE(fails(files.write("notes/c.txt", ""), "read_only"));
  must(files.write("saves/one.save", "saved", Content::output));
  EXPECT_EQ(must(read_file(folder.path() + "/player/saves/one.save")), "saved");
}

TEST_F(Packs, APathThatLeavesOneIsRefusedByName) {
  for (const char* path : {"../up.txt", "/etc/a.txt", "a/../../b.txt", "a//b.txt", "./a.txt",
                           "package://../a.txt", "project://a.txt"}) {
    EXPECT_TRUE(fails(mount(forged(header, {{path, ""}})), "outside_pack", {path, "mod.pack"}));
  }
  for (const char* path : {"a\\..\\b.txt", "C:a.txt", "a\n.txt"}) {
    EXPECT_TRUE(fails(mount(forged(header, {{path, ""}})), "invalid_path", {"mod.pack"}));
  }
}

TEST_F(Packs, NoProfileLetsOneHaveNativeCodeOrThePlayersFiles) {
  for (const auto& file : Files{{"a.so", ""}, {"a.txt", "\177ELF"}, {"a.cpp", ""}, {"A.DLL", ""}}) {
    EXPECT_TRUE(fails(mount(forged(header, {file})), "native_code", {file.first, "mod.pack"}));
  }
  for (const char* path : {"player.json", "saves/a.txt", ".orrery/local/agents.json", "a.lua"}) {
    EXPECT_TRUE(fails(mount(forged(header, {{path, "{}"}})), "not_in_profile", {path}));
  }
  EXPECT_TRUE(fails(mount(forged(header, {{"a.png", "text"}})), "unsupported_format", {"a.png"}));
  EXPECT_TRUE(fails(mount(forged(header, {{"a.txt", ""}, {"a.txt", ""}})), "corrupt_file"));
  EXPECT_TRUE(fails(mount(forged(header, {{"a.txt", ""}}, 7)), "corrupt_file"));
}

TEST_F(Packs, ACookedAssetThatIsNonsenseFailsWhenItIsLoaded) {
  const ShippedGame game = must(mount(forged(header, {{"a.glb", "nonsense"}}, 1)));
  EXPECT_TRUE(fails(game.assets->model("a.glb"), "invalid_cooked_asset", {"a.glb", "mod.pack"}));
}

TEST_F(Packs, AnyChangedOrMissingByteIsNoticed) {
  const std::string good = forged(header, {{"a.txt", "first"}, {"b.txt", "second"}});
  ASSERT_TRUE(mount(good));
  EXPECT_TRUE(fails(mount(good + '\0'), "corrupt_file", {"mod.pack"}));
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string changed = good;
    changed[at] = static_cast<char>(changed[at] ^ 0x40);
    EXPECT_FALSE(mount(changed)) << at;
    EXPECT_FALSE(mount(good.substr(0, at))) << at;
  }
}

TEST(PathPattern, StarsStopAtASlashUnlessTheyAreTwo) {
  for (const char* pattern : {"a", "a/", "a/b", "a/*", "*/b/c.png", "**.png", "a/**/c.png",
                              "a/b/**/c.png", "**/c.*", "a/b/c.png"}) {
    EXPECT_TRUE(matches_path(pattern, "a/b/c.png")) << pattern;
  }
  for (const char* pattern :
       {"", "*.png", "a/*.png", "a/b/c", "b", "A", "**/b.png", "a/b/c.png/d"}) {
    EXPECT_FALSE(matches_path(pattern, "a/b/c.png")) << pattern;
  }
  EXPECT_FALSE(matches_path("**/c.png", "a/bc.png"));
}

}  // namespace
}  // namespace orrery::test
