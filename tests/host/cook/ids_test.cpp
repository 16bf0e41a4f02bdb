#include <orrery/base/files/files.hpp>
#include <orrery/host/cook/library.hpp>
#include <orrery/host/cook/meta.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <algorithm>
#include <filesystem>
#include <thread>

namespace orrery {
namespace {

namespace fs = std::filesystem;
using test::fails;
using test::must;

class Ids : public ::testing::Test {
 protected:
  Ids() { project.write("a/ship.glb", "a model"); }

  /// As in a new run.
  [[nodiscard]] Assets assets() const {
    return {root,
            std::make_shared<AssetLibrary>(root, Cooker(), LibraryOptions{at("cache"), true})};
  }
  [[nodiscard]] std::string at(const std::string& path) const { return root.path() + '/' + path; }
  void copy(const std::string& from, const std::string& to) const {
    project.write(to, must(root.read(from)));
    project.write(meta_path(to), must(root.read(meta_path(from))));
  }

  test::TemporaryFolder project;
  Folder root{project.path()};
};

TEST_F(Ids, ASourceGetsOneMetaAndKeepsIt) {
  const std::string id = must(assets().id_of("./a/ship.glb"));
  EXPECT_EQ(id.size(), 16U);
  const Value meta = test::json(must(root.read("a/ship.glb.meta")));
  EXPECT_EQ(meta["id"], Value(id));
  EXPECT_EQ(meta["importer"], Value("model"));
  EXPECT_EQ(meta["settings"]["scale"], Value(1.0));
  fs::remove_all(at("cache"));
  EXPECT_EQ(must(assets().id_of("a/ship.glb")), id);
  EXPECT_EQ(list_folder(at("a")).size(), 2U);
}

TEST_F(Ids, RacersAgreeOnANewId) {
  std::array<std::string, 8> ids;
  {
    std::vector<std::jthread> threads(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
      threads[i] = std::jthread([&, i] { ids[i] = must(assets().id_of("a/ship.glb")); });
    }
  }
  EXPECT_EQ(std::ranges::count(ids, must(read_meta(root, "a/ship.glb")).value().id), 8);
}

TEST_F(Ids, AMetaWrittenByHandGainsAnIdAndLosesNothing) {
  project.write("a/ship.glb.meta",
                R"({"kind": "meta", "version": 1, "settings": {"scale": 2}, "artist": "A",})");
  const std::string id = must(assets().id_of("a/ship.glb"));
  const Meta meta = must(read_meta(root, "a/ship.glb")).value();
  EXPECT_EQ(meta.id, id);
  EXPECT_EQ(meta.settings.model.scale, 2);
  EXPECT_EQ(meta.unknown["artist"], Value("A"));
}

TEST_F(Ids, ABrokenMetaIsReportedAndLeftAlone) {
  const std::string text = "{\"kind\": \"meta\", \"version\": 1,\n\"settings\": {\"scael\": 2}}";
  project.write("a/ship.glb.meta", text);
  EXPECT_TRUE(
      fails(assets().id_of("a/ship.glb"), "unknown_field", {"a/ship.glb.meta:2", "'scale'"}));
  EXPECT_EQ(must(root.read("a/ship.glb.meta")), text);
}

TEST_F(Ids, AResourceHasItsOwnAndOtherFilesHaveNone) {
  project.write("a.prefab", R"({"kind": "prefab", "version": 1, "id": "crate"})");
  project.write("b.scene", R"({"kind": "scene", "version": 1})");
  EXPECT_EQ(must(assets().locate("crate", "old.prefab")), "a.prefab");
  EXPECT_EQ(must(assets().id_of("a.prefab")), "crate");
  EXPECT_EQ(must(assets().id_of("b.scene")), "");
  EXPECT_EQ(must(assets().id_of("builtin:cube")), "");
  EXPECT_FALSE(is_file(at("a.prefab.meta")));
  EXPECT_TRUE(fails(assets().id_of("a/Ship.glb"), "missing_file", {"a/ship.glb"}));
}

TEST_F(Ids, TheIdWinsOverThePath) {
  const std::string id = must(assets().id_of("a/ship.glb"));
  fs::rename(at("a"), at("b"));
  EXPECT_EQ(must(assets().id_of("a/ship.glb")), id);
  project.write("a/ship.glb", "another model");
  EXPECT_EQ(must(assets().locate(id, "a/ship.glb")), "b/ship.glb");
  EXPECT_EQ(must(assets().locate(id, "")), "b/ship.glb");
}

TEST_F(Ids, ALostIdFallsBackToThePath) {
  const std::string id = must(assets().id_of("a/ship.glb"));
  fs::remove(at("a/ship.glb.meta"));
  EXPECT_EQ(must(assets().locate(id, "a/ship.glb")), "a/ship.glb");
  EXPECT_TRUE(fails(assets().locate(id, ""), "unknown_asset_id", {id}));
  EXPECT_NE(must(assets().id_of("a/ship.glb")), id);
}

TEST_F(Ids, ADuplicateIsSetAside) {
  const std::string id = must(assets().id_of("a/ship.glb"));
  copy("a/ship.glb", "a/copy.glb");
  EXPECT_EQ(must(assets().locate(id, "a/copy.glb")), "a/copy.glb");
  EXPECT_EQ(must(assets().locate(id, "gone.glb")), "a/ship.glb");
  EXPECT_EQ(must(assets().id_of("a/copy.glb")), "");
  fs::remove_all(at("cache"));
  EXPECT_TRUE(fails(assets().locate(id, "gone.glb"), "duplicate_id", {"a/copy.glb", "a/ship.glb"}));
}

TEST_F(Ids, TheIndexMayBeDamagedOrUnwritable) {
  const std::string id = must(assets().id_of("a/ship.glb"));
  project.write("cache/index.sqlite", std::string(9000, 'x'));
  EXPECT_EQ(must(assets().locate(id, "")), "a/ship.glb");
  EXPECT_TRUE(must(root.read("cache/index.sqlite")).starts_with("SQLite"));
  fs::remove_all(at("cache"));
  project.write("cache", "a file in the way");
  EXPECT_EQ(must(assets().locate(id, "")), "a/ship.glb");
}

}  // namespace
}  // namespace orrery
