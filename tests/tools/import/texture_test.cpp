#include <orrery/base/image/image.hpp>
#include <tests/tools/import/imported.hpp>

#include <openexr.h>
#include <webp/encode.h>

#include <cstring>

namespace orrery {
namespace {

using namespace std::string_literals;
using test::fails;
using test::must;

float half_at(const TextureAsset& texture, std::size_t level, std::size_t index) {
  _Float16 half{};
  std::memcpy(&half, &texture.levels.at(level).at(2 * index), sizeof half);
  return half;
}

class Textures : public Imported {
 protected:
  /// Two rows of two pixels, in one chunk, with a float for each of `channels`.
  std::string exr(std::string_view channels, const std::vector<float>& values, bool tiled) {
    const std::string path = folder.path() + "/made.exr";
    exr_context_t file = nullptr;
    int part = 0;
    exr_start_write(&file, path.c_str(), EXR_WRITE_FILE_DIRECTLY, nullptr);
    exr_add_part(file, nullptr, tiled ? EXR_STORAGE_TILED : EXR_STORAGE_SCANLINE, &part);
    exr_initialize_required_attr_simple(file, part, 2, 2, EXR_COMPRESSION_ZIP);
    for (const char name : channels) {
      exr_add_channel(file, part, std::string(1, name).c_str(), EXR_PIXEL_FLOAT,
                      EXR_PERCEPTUALLY_LINEAR, 1, 1);
    }
    exr_chunk_info_t chunk{};
    if (tiled) {
      exr_set_tile_descriptor(file, part, 16, 16, EXR_TILE_ONE_LEVEL, EXR_TILE_ROUND_DOWN);
    }
    exr_write_header(file);
    std::ignore = tiled ? exr_write_tile_chunk_info(file, part, 0, 0, 0, 0, &chunk)
                        : exr_write_scanline_chunk_info(file, part, 0, &chunk);
    exr_encode_pipeline_t pipeline = EXR_ENCODE_PIPELINE_INITIALIZER;
    exr_encoding_initialize(file, part, &chunk, &pipeline);
    for (auto& channel : std::span(pipeline.channels, pipeline.channel_count)) {
      const float* first = &values[channels.find(channel.channel_name)];
      channel.encode_from_ptr = reinterpret_cast<const std::uint8_t*>(first);
      channel.user_pixel_stride = static_cast<int>(channels.size() * sizeof(float));
      channel.user_line_stride = 2 * channel.user_pixel_stride;
    }
    exr_encoding_choose_default_routines(file, part, &pipeline);
    EXPECT_EQ(exr_encoding_run(file, part, &pipeline), EXR_ERR_SUCCESS);
    exr_encoding_destroy(file, &pipeline);
    exr_finish(&file);
    return must(root.read("made.exr"));
  }

  Image black_and_white{2, 1, {0, 0, 0, 255, 255, 255, 255, 255}};
};

TEST_F(Textures, SettingsChooseTheColourSpaceAndTheMipmaps) {
  const std::string png = must(encode_png(black_and_white));
  const TextureAsset color = must(cook<TextureAsset>("a.png", png));
  EXPECT_EQ(color.format, TextureFormat::rgba8_srgb);
  EXPECT_EQ(color.levels.at(1).at(0), 188);
  const TextureAsset data = must(cook<TextureAsset>("a.png", png, {.texture = {.srgb = false}}));
  EXPECT_EQ(data.format, TextureFormat::rgba8);
  EXPECT_NEAR(data.levels.at(1).at(0), 128, 1);
  EXPECT_EQ(must(cook<TextureAsset>("a.png", png, {.texture = {.mipmaps = false}})).levels.size(),
            1U);
}

TEST_F(Textures, ANormalMapsMipmapsAreOfUnitLength) {
  const std::string ridge = must(encode_png({2, 1, {37, 128, 218, 255, 218, 128, 218, 255}}));
  const TextureAsset map =
      must(cook<TextureAsset>("a.png", ridge, {.texture = {.normal_map = true}}));
  EXPECT_EQ(map.format, TextureFormat::rgba8);
  EXPECT_EQ(map.levels.at(1).at(2), 255);
}

TEST_F(Textures, WebP) {
  std::uint8_t* data = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(black_and_white.pixels.data(), 2, 1, 8, &data);
  const std::string webp(reinterpret_cast<const char*>(data), size);
  WebPFree(data);
  EXPECT_EQ(must(cook<TextureAsset>("a.webp", webp)).levels.at(0), black_and_white.pixels);
  EXPECT_TRUE(fails(cook<TextureAsset>("a.webp", webp.substr(0, 28)), "invalid_image", {"a.webp"}));
}

TEST_F(Textures, RadianceFlatOrInRuns) {
  const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n";
  const TextureAsset flat =
      must(cook<TextureAsset>("a.hdr", header + "+Y 2 +X 1\n\x80\x40\x20\x84\0\0\0\0"s));
  EXPECT_EQ(flat.format, TextureFormat::rgba16_float);
  EXPECT_EQ(half_at(flat, 0, 4), 8);
  EXPECT_EQ(half_at(flat, 1, 1), 2);

  const std::string runs = header + "-Y 1 +X 8\n\2\2\0\x08\x87\x80\1\x40\x88\0\x88\0\x88\x81"s;
  const TextureAsset row = must(cook<TextureAsset>("a.hdr", runs));
  EXPECT_EQ(half_at(row, 0, 24), 1);
  EXPECT_EQ(half_at(row, 0, 28), 0.5F);
  for (std::size_t length = 0; length < runs.size(); ++length) {
    EXPECT_FALSE(cook<TextureAsset>("a.hdr", runs.substr(0, length))) << length;
  }
  EXPECT_TRUE(fails(cook<TextureAsset>("a.hdr", header + "-Y 9 +X 99999999999\n"), "too_large"));
  EXPECT_TRUE(fails(cook<TextureAsset>("a.hdr", header + "-Y 16000 +X 16000\n"), "too_large"));
}

TEST_F(Textures, ExrInLinesOrTiles) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  for (const bool tiled : {false, true}) {
    const std::string bytes = exr("RGB", {1, 2, 3, 5, 6, 7, 9, 10, infinity, 13, 14, 0}, tiled);
    const TextureAsset texture = must(cook<TextureAsset>("a.exr", bytes));
    EXPECT_EQ(half_at(texture, 0, 0), 1);
    EXPECT_EQ(half_at(texture, 0, 3), 1);
    EXPECT_EQ(half_at(texture, 0, 6), 7);
    EXPECT_EQ(half_at(texture, 0, 10), 65504);
    EXPECT_EQ(half_at(texture, 1, 1), 8);
    for (std::size_t length = 4; length < bytes.size(); length += 13) {
      EXPECT_FALSE(cook<TextureAsset>("a.exr", bytes.substr(0, length))) << length;
    }
  }
  const std::string grey = exr("YZ", {1, 0, 2, 0, 3, 0, 4, 0}, false);
  EXPECT_EQ(half_at(must(cook<TextureAsset>("a.exr", grey)), 0, 6), 2);
  EXPECT_TRUE(
      fails(cook<TextureAsset>("a.exr", exr("Z", {1, 2, 3, 4}, false)), "unsupported_format"));
}

}  // namespace
}  // namespace orrery
