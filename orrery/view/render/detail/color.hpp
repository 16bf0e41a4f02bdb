#pragma once

#include <algorithm>
#include <cmath>

namespace orrery::detail {

inline float encode_srgb(float linear) {
  const float value = std::clamp(linear, 0.0F, 1.0F);
  return value < 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
}

inline float decode_srgb(float encoded) {
  return encoded < 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

}  // namespace orrery::detail
