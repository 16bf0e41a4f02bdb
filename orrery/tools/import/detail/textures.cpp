#include <orrery/tools/import/detail/compress.hpp>
#include <orrery/tools/import/detail/float_images.hpp>
#include <orrery/tools/import/detail/images.hpp>
#include <orrery/tools/import/detail/mipmaps.hpp>
#include <orrery/tools/import/detail/textures.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

namespace orrery::detail {
namespace {

/// One bad pixel would spread through every mipmap, and through all that it lights.
void make_finite(FloatImage& image) {
  constexpr float largest_half = 65504;
  for (float& value : image.pixels) {
    value = value >= -largest_half ? std::min(value, largest_half) : value < 0 ? -largest_half : 0;
  }
}

std::vector<std::uint8_t> to_half_floats(const FloatImage& image) {
  std::vector<std::uint8_t> bytes(image.pixels.size() * sizeof(_Float16));
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    const auto half = static_cast<_Float16>(image.pixels[i]);
    std::memcpy(&bytes[i * sizeof half], &half, sizeof half);
  }
  return bytes;
}

/// Its red, if it is grey or has no other colour.
std::vector<float> greys_of(const FloatImage& image) {
  bool grey = image.pixels.size() / 4 <= most_grey_pixels;
  bool red = grey;
  std::vector<float> greys;
  for (std::size_t at = 0; at < image.pixels.size() && (grey || red); at += 4) {
    const float* pixel = &image.pixels[at];
    grey &= pixel[1] == pixel[0] && pixel[2] == pixel[0];
    red &= pixel[1] == 0 && pixel[2] == 0;
    greys.push_back(pixel[0]);
  }
  return grey || red ? greys : std::vector<float>();
}

TextureAsset cook_floats(FloatImage image, bool mipmaps) {
  make_finite(image);
  TextureAsset texture{image.width, image.height, TextureFormat::rgba16_float};
  texture.greys = greys_of(image);
  texture.levels.push_back(to_half_floats(image));
  while (mipmaps && (image.width > 1 || image.height > 1)) {
    image = halve(image);
    texture.levels.push_back(to_half_floats(image));
  }
  return texture;
}

void normalize_directions(std::vector<std::uint8_t>& pixels) {
  const auto decode = [](std::uint8_t byte) { return static_cast<float>(byte) / 127.5F - 1; };
  const auto encode = [](float part) { return static_cast<std::uint8_t>(part * 127.5F + 128); };
  for (std::size_t i = 0; i < pixels.size(); i += 4) {
    const Vec3 unit =
        normalize(Vec3{decode(pixels[i]), decode(pixels[i + 1]), decode(pixels[i + 2])});
    pixels[i] = encode(unit.x);
    pixels[i + 1] = encode(unit.y);
    pixels[i + 2] = encode(unit.z);
  }
}

TextureAsset cook_bytes(Image image, const TextureSettings& settings) {
  const bool srgb = settings.srgb && !settings.normal_map;
  TextureAsset texture{image.width, image.height,
                       srgb ? TextureFormat::rgba8_srgb : TextureFormat::rgba8};
  if (!settings.mipmaps) {
    texture.levels.push_back(std::move(image.pixels));
    return texture;
  }
  const TextureUse use = srgb ? TextureUse::transparent_color : TextureUse::data;
  texture.levels = make_texture(std::move(image), use).levels;
  if (settings.normal_map) {
    std::ranges::for_each(std::span(texture.levels).subspan(1), normalize_directions);
  }
  return texture;
}

}  // namespace

Result<TextureAsset> cook_texture(Sources& sources, const TextureSettings& settings) {
  const std::string_view bytes = sources.main();
  if (is_radiance(bytes) || is_exr(bytes)) {
    ORRERY_TRY_ASSIGN(FloatImage image, is_exr(bytes) ? decode_exr(bytes) : decode_radiance(bytes));
    sources.report(0.4F);
    return cook_floats(std::move(image), settings.mipmaps);
  }
  ORRERY_TRY_ASSIGN(Image image, decode_image(bytes));
  sources.report(0.4F);
  TextureAsset texture = cook_bytes(std::move(image), settings);
  texture.greys = decode_deep_greys(bytes);
  texture.compressed =
      settings.compress && try_compress(texture.levels, texture.width, texture.height);
  return texture;
}

}  // namespace orrery::detail
