// Coarser meshes and compressed textures.

#include <orrery/base/core/random.hpp>
#include <orrery/tools/import/detail/compress.hpp>
#include <orrery/tools/import/detail/lods.hpp>
#include <orrery/tools/import/detail/mipmaps.hpp>
#include <orrery/world/assets/blocks.hpp>
#include <orrery/world/assets/builtin.hpp>
#include <orrery/world/assets/cooked.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {
namespace {

TEST(Lods, HaveFewerTrianglesAndStrayAboutAsFarAsTheySay) {
  ModelAsset model = must(make_builtin_model("builtin:sphere"));
  Mesh& mesh = model.meshes[0];
  mesh.lods.clear();
  detail::make_lods(mesh);
  ASSERT_GE(mesh.lods.size(), 2U);
  std::size_t size = mesh.indices.size();
  for (const MeshLod& lod : mesh.lods) {
    EXPECT_LE(lod.indices.size(), size * 3 / 4);
    size = lod.indices.size();
    for (std::size_t first = 0; first < size; first += 3) {
      const auto corner = [&](std::size_t at) {
        return mesh.vertices[lod.indices[first + at]].position;
      };
      ASSERT_LE(0.5F - length(corner(0) + corner(1) + corner(2)) / 3, 2 * lod.error);
    }
  }
  const ModelAsset read = must(decode_cooked<ModelAsset>(must(encode_cooked(model))));
  EXPECT_EQ(read.meshes[0].lods.back().indices, mesh.lods.back().indices);
  mesh.lods[0].indices[0] = 1 << 20;
  EXPECT_TRUE(fails(decode_cooked<ModelAsset>(must(encode_cooked(model))), "invalid_cooked_asset"));
}

TEST(Lods, AFlatShadedMeshGetsThemToo) {
  const Mesh smooth = must(make_builtin_model("builtin:sphere")).meshes[0];
  Mesh mesh{.primitives = smooth.primitives, .bounds = smooth.bounds};
  for (std::size_t first = 0; first < smooth.indices.size(); first += 3) {
    const auto corner = [&](std::size_t at) { return smooth.vertices[smooth.indices[first + at]]; };
    for (std::size_t at = 0; at < 3; ++at) {
      mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
      mesh.vertices.push_back(
          {corner(at).position, normalize(corner(0).normal + corner(1).normal + corner(2).normal)});
    }
  }
  detail::make_lods(mesh);
  ASSERT_FALSE(mesh.lods.empty());
  EXPECT_LE(mesh.lods[0].indices.size(), mesh.indices.size() / 3);
  EXPECT_LT(mesh.lods[0].error, 0.05F);
}

TEST(Lods, ACubeGetsNone) {
  Mesh mesh = must(make_builtin_model("builtin:cube")).meshes[0];
  detail::make_lods(mesh);
  EXPECT_TRUE(mesh.lods.empty());
}

Texture ramp(std::uint32_t side, int noise) {
  Random random{5};
  Image image{side, side};
  for (std::uint32_t index = 0; index < side * side; ++index) {
    for (const std::uint32_t level : {index % side / 2, 127 - index / side / 2, 40U}) {
      image.pixels.push_back(static_cast<std::uint8_t>(
          level + static_cast<int>(random.unit() * static_cast<float>(noise))));
    }
    image.pixels.push_back(255);
  }
  return detail::make_texture(std::move(image), detail::TextureUse::data);
}

TEST(Compression, TakesAQuarterOfTheRoomAndKeepsASmoothPictureAndItsAlpha) {
  Texture texture = ramp(256, 0);
  const std::vector<std::uint8_t> original = texture.levels[0];
  ASSERT_TRUE(detail::try_compress(texture.levels, 256, 256));
  EXPECT_EQ(texture.levels[0].size(), original.size() / 4);
  EXPECT_EQ(texture.levels.back().size(), block_bytes);
  const std::vector<std::uint8_t> pixels = decompress(texture.levels[0], 256, 256);
  for (std::size_t index = 0; index < pixels.size(); ++index) {
    ASSERT_NEAR(pixels[index], original[index], index % 4 == 3 ? 0 : 2) << index;
  }
  EXPECT_EQ(compressed_pixel(texture.levels[0], 256, 201, 7)[0], pixels[(7 * 256 + 201) * 4]);
}

TEST(Compression, LeavesWhatIsSmallOrWouldSuffer) {
  for (Texture texture : {ramp(256, 100), ramp(128, 0)}) {
    const auto original = texture.levels;
    EXPECT_FALSE(detail::try_compress(texture.levels, texture.width, texture.height));
    EXPECT_EQ(texture.levels, original);
  }
}

}  // namespace
}  // namespace orrery::test
