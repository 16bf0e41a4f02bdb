#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/math/vector.hpp>

#include <span>
#include <vector>

namespace orrery::physics {

/// It must enclose an area, and not cross or touch itself.
Result<> check_polygon(std::span<const Vec2> corners);
Result<> check_chain(std::span<const Vec2> corners);

/// Convex polygons that together make one that has passed check_polygon.
std::vector<std::vector<Vec2>> convex_pieces(std::span<const Vec2> corners);

}  // namespace orrery::physics
