#include <orrery/world/assets/blocks.hpp>
#include <orrery/world/terrain/height_map.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

/// For one that is finite.
float from_half(std::uint32_t bits) {
  const auto exponent = static_cast<int>(bits >> 10 & 31);
  const auto digits = static_cast<float>((bits & 1023) + (exponent > 0 ? 1024 : 0));
  return std::ldexp(bits >> 15 != 0 ? -digits : digits, std::max(exponent, 1) - 25);
}

}  // namespace

std::vector<float> image_heights(const TextureAsset& image) {
  if (!image.greys.empty()) {
    return image.greys;
  }
  const std::vector<std::uint8_t> bytes =
      image.compressed ? decompress(image.levels[0], image.width, image.height) : image.levels[0];
  std::vector<float> heights;
  for (std::size_t i = 0; i < bytes.size(); i += bytes_per_pixel(image.format)) {
    heights.push_back(image.format == TextureFormat::rgba16_float
                          ? from_half(bytes[i] | std::uint32_t{bytes[i + 1]} << 8)
                          : static_cast<float>(bytes[i]) / 255);
  }
  return heights;
}

}  // namespace orrery
