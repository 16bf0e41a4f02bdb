#pragma once

#include <orrery/base/core/result.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace orrery::detail {

struct FloatImage {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<float> pixels;  ///< RGBA in linear light, rows from the top.
};

/// Opaque and black, if it is within the limits.
Result<FloatImage> blank_float_image(std::uint64_t width, std::uint64_t height);

inline bool is_radiance(std::string_view bytes) {
  return bytes.starts_with("#?");
}
Result<FloatImage> decode_radiance(std::string_view bytes);

inline bool is_exr(std::string_view bytes) {
  return bytes.starts_with("v/1\x01");
}
/// The data window of the first part, from its channels R, G, B and A, or Y and A.
Result<FloatImage> decode_exr(std::string_view bytes);

}  // namespace orrery::detail
