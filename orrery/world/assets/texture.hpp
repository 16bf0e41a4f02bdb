#pragma once

#include <cstdint>
#include <vector>

namespace orrery {

enum class TextureFormat : std::uint8_t {
  rgba8,         ///< Data, or colours that are linear.
  rgba8_srgb,    ///< Colours; alpha is linear.
  rgba16_float,  ///< Linear light with no upper bound, in half floats that are all finite.
};

constexpr std::uint32_t bytes_per_pixel(TextureFormat format) {
  return format == TextureFormat::rgba16_float ? 8 : 4;
}

/// A cooked image that belongs to no model. Rows run from the top.
struct TextureAsset {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  TextureFormat format = TextureFormat::rgba8_srgb;
  /// The full size, and then either no mipmaps or all of them, down to 1 by 1.
  std::vector<std::vector<std::uint8_t>> levels;
  bool compressed = false;  ///< The levels hold what blocks.hpp describes.
  /// For height maps: the values of a grey image with more than 8 bits, in full. Otherwise empty.
  std::vector<float> greys;
};

}  // namespace orrery
