#include <orrery/base/core/random.hpp>
#include <orrery/base/files/sealed.hpp>
#include <orrery/world/assets/builtin.hpp>
#include <orrery/world/assets/cooked.hpp>
#include <tests/support/results.hpp>

#include <cstring>
#include <limits>

namespace orrery {
namespace {

using test::fails;
using test::must;

ModelAsset sample() {
  ModelAsset cooked = must(make_builtin_model("builtin:cube"));
  cooked.nodes.push_back({"Child", 5, 0, -1, {1, 2, 3}, {0, 1, 0, 0}, {4, 5, 6}});
  cooked.textures.push_back({2, 1, true, {{1, 2, 3, 4, 5, 6, 7, 8}, {9, 10, 11, 12}}});
  Material& material = cooked.materials[0];
  material.alpha_mode = AlphaMode::mask;
  material.unlit = true;
  material.emissive_texture = {0, 1, TextureWrap::clamp, TextureWrap::mirror, true, {2, 3}};
  return cooked;
}

TEST(Cooked, AModelComesBackAsItWas) {
  const ModelAsset before = sample();
  const std::string bytes = must(encode_cooked(before));
  const ModelAsset after = must(decode_cooked<ModelAsset>(bytes));
  EXPECT_EQ(after.nodes.at(1).name, "Child");
  EXPECT_EQ(after.nodes.at(1).scale, (Vec3{4, 5, 6}));
  EXPECT_EQ(after.meshes.at(0).indices, before.meshes[0].indices);
  EXPECT_EQ(after.meshes.at(0).bounds.high, (Vec3{0.5F, 0.5F, 0.5F}));
  EXPECT_EQ(after.textures.at(0).levels, before.textures[0].levels);
  EXPECT_EQ(after.materials.at(0).emissive_texture.wrap_v, TextureWrap::mirror);
  EXPECT_EQ(must(encode_cooked(after)), bytes);
}

TEST(Cooked, EveryTruncationAndChangedByteIsNoticed) {
  const std::string bytes = must(encode_cooked(sample()));
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::string changed = bytes;
    changed[i] ^= 1;
    ASSERT_TRUE(fails(decode_cooked<ModelAsset>(changed), "invalid_cooked_asset")) << i;
    ASSERT_TRUE(fails(decode_cooked<ModelAsset>(bytes.substr(0, i)), "invalid_cooked_asset")) << i;
  }
}

TEST(Cooked, AGoodChecksumDoesNotExcuseABrokenPromise) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const std::vector<void (*)(ModelAsset&)> faults{
      [](ModelAsset& model) { model.nodes[1].parent = 1; },
      [](ModelAsset& model) { model.nodes[1].mesh = 1; },
      [](ModelAsset& model) { model.nodes[1].position.y = infinity; },
      [](ModelAsset& model) { model.nodes[1].rotation.w = 3; },
      [](ModelAsset& model) { model.meshes[0].indices[5] = 24; },
      [](ModelAsset& model) { model.meshes[0].vertices[3].uv[1].y = infinity; },
      [](ModelAsset& model) { model.meshes[0].primitives[0].first_index = 3; },
      [](ModelAsset& model) { model.meshes[0].primitives[0].index_count = 4; },
      [](ModelAsset& model) { model.meshes[0].primitives[0].material = 1; },
      [](ModelAsset& model) { model.materials[0].normal_texture.texture = 1; },
      [](ModelAsset& model) { model.materials[0].normal_texture.uv_set = 2; },
      [](ModelAsset& model) { model.textures[0].levels.pop_back(); },
      [](ModelAsset& model) { model.textures[0].levels[1].pop_back(); },
  };
  for (std::size_t i = 0; i < faults.size(); ++i) {
    ModelAsset cooked = sample();
    faults[i](cooked);
    EXPECT_TRUE(fails(decode_cooked<ModelAsset>(must(encode_cooked(cooked))),
                      "invalid_cooked_asset", {"out of range"}))
        << i;
  }
}

TEST(Cooked, TexturesAndSoundsKeepTheirPromisesToo) {
  const auto passes = []<class Asset>(const Asset& asset) {
    return decode_cooked<Asset>(must(encode_cooked(asset))).has_value();
  };
  using enum TextureFormat;
  EXPECT_TRUE(passes(TextureAsset{2, 1, rgba8, {{1, 2, 3, 4, 5, 6, 7, 8}}}));
  EXPECT_FALSE(passes(TextureAsset{2, 1, rgba16_float, {{1, 2, 3, 4, 5, 6, 7, 8}}}));
  EXPECT_FALSE(passes(TextureAsset{1, 1, rgba16_float, {{0, 0x7c, 0, 0, 0, 0, 0, 0}}}));
  EXPECT_TRUE(passes(SoundAsset{8000, 2, {1, 2}}));
  EXPECT_FALSE(passes(SoundAsset{8000, 2, {1, 2, 3}}));
  EXPECT_FALSE(passes(SoundAsset{8000, 0, {}}));
  EXPECT_FALSE(decode_cooked<SoundAsset>(must(encode_cooked(sample()))));
}

TEST(Cooked, DamageBehindAGoodChecksumIsRefusedOrHarmless) {
  const SealedFormat format{"ORRYMODL", "cooked model", cooked_format_version};
  const std::string plain = must(unseal(format, must(encode_cooked(sample()))));
  Random random{1};
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string changed = plain;
    changed[random.below(changed.size())] = static_cast<char>(random.next());
    const std::string bytes = must(seal(format, changed));
    if (const Result<ModelAsset> cooked = decode_cooked<ModelAsset>(bytes)) {
      std::ignore = model_bounds(*cooked);
    } else {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_LT(refused, 3000);
}

}  // namespace
}  // namespace orrery
