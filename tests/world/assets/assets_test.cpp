#include <orrery/base/core/hash.hpp>
#include <orrery/world/assets/assets.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

#include <atomic>
#include <thread>

namespace orrery {
namespace {

using test::fails;
using test::must;

class AssetsTest : public ::testing::Test {
 protected:
  test::TemporaryFolder folder;
  std::atomic<int> cooks = 0;
  Assets assets{Folder(folder.path()), [this](std::string_view path) -> Result<CookedModel> {
                  ++cooks;
                  CookedModel cooked{.sources = {{std::string(path), 1}, {"hull.png", 2}}};
                  cooked.model.meshes.resize(3);
                  return cooked;
                }};
};

TEST_F(AssetsTest, TextIsPinnedUnderEverySpelling) {
  folder.write("scripts/a.lua", "one");
  const auto first = must(assets.text("scripts/a.lua"));
  folder.write("scripts/a.lua", "two");
  EXPECT_EQ(first->text, "one");
  EXPECT_EQ(must(assets.text("./scripts/../scripts//a.lua")), first);
  EXPECT_EQ(assets.versions(), (std::vector<AssetVersion>{{"scripts/a.lua", hash_text("one")}}));
}

TEST_F(AssetsTest, AFailureIsNotPinned) {
  EXPECT_TRUE(fails(assets.text("a.lua"), "missing_file", {"a.lua"}));
  EXPECT_TRUE(assets.versions().empty());
  folder.write("a.lua", "here");
  EXPECT_EQ(must(assets.text("a.lua"))->text, "here");
}

TEST_F(AssetsTest, TextLosesItsByteOrderMark) {
  folder.write("8.lua", "\xef\xbb\xbfhi");
  folder.write("16.lua", std::string_view("\xff\xfeh\0i\0", 6));
  EXPECT_EQ(must(assets.text("8.lua"))->text, "hi");
  EXPECT_EQ(must(assets.text("16.lua"))->text, "hi");
}

TEST_F(AssetsTest, BadTextIsRefused) {
  folder.write("huge.lua", std::string(max_text_size + 1, ' '));
  folder.write("latin.lua", "caf\xe9");
  EXPECT_TRUE(fails(assets.text("huge.lua"), "too_large", {"huge.lua"}));
  EXPECT_TRUE(fails(assets.text("latin.lua"), "invalid_text", {"latin.lua"}));
  EXPECT_TRUE(fails(assets.text("Latin.lua"), "missing_file", {"'latin.lua'"}));
  EXPECT_TRUE(fails(assets.text("../a.lua"), "outside_project"));
}

TEST_F(AssetsTest, ThreadsShareOneCookOfAModel) {
  std::array<std::shared_ptr<const ModelAsset>, 8> models;
  {
    std::vector<std::jthread> threads;
    threads.reserve(models.size());
    for (std::size_t i = 0; i < models.size(); ++i) {
      threads.emplace_back(
          [&, i] { models[i] = must(assets.model(i % 2 == 0 ? "ship.glb" : "./ship.glb")); });
    }
  }
  EXPECT_EQ(cooks, 1);
  for (const auto& model : models) {
    EXPECT_EQ(model, models[0]);
  }
  EXPECT_EQ(assets.versions(), (std::vector<AssetVersion>{{"hull.png", 2}, {"ship.glb", 1}}));
}

TEST_F(AssetsTest, AMeshIsABuiltinOrANumberInAModel) {
  EXPECT_EQ(must(assets.mesh("builtin:cube")).mesh().indices.size(), 36U);
  EXPECT_EQ(must(assets.mesh("builtin:cube")).model, must(assets.model("builtin:cube")));
  const MeshAsset mesh = must(assets.mesh("ship #1.glb#2"));
  EXPECT_EQ(mesh.index, 2U);
  EXPECT_EQ(mesh.model, must(assets.model("ship #1.glb")));
}

TEST_F(AssetsTest, ABadMeshReferenceSaysWhatToWrite) {
  EXPECT_TRUE(fails(assets.mesh("builtin:cuve"), "unknown_mesh", {"'builtin:cube'"}));
  EXPECT_TRUE(fails(assets.mesh("cube"), "unknown_mesh", {"'builtin:cube'"}));
  EXPECT_TRUE(fails(assets.mesh("ship.glb"), "unknown_mesh", {"'ship.glb#0'"}));
  EXPECT_TRUE(fails(assets.mesh("ship.glb#hull"), "unknown_mesh", {"'ship.glb#0'"}));
  EXPECT_TRUE(fails(assets.mesh("ship.glb#3"), "unknown_mesh", {"0 to 2"}));
}

TEST(Assets, WithoutACookThereAreOnlyBuiltins) {
  const Assets assets(Folder("."), Assets::Cook());
  EXPECT_TRUE(assets.mesh("builtin:plane"));
  EXPECT_TRUE(fails(assets.model("ship.glb"), "no_importer", {"ship.glb"}));
}

}  // namespace
}  // namespace orrery
