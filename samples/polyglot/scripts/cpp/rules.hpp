// What the sky and the basket agree on. Positions are from the foot of the board.

#pragma once

#include <orrery.hpp>

namespace rules {

inline constexpr double half_width = 1.6;
inline constexpr double top = 7.0;
inline constexpr double reach = 0.55;

constexpr double inside(double x) {
  return orrery::sdk::math::clamp(x, -half_width, half_width);
}

}  // namespace rules
