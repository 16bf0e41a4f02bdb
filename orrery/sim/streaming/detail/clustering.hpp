#pragma once

#include <orrery/sim/streaming/proxy.hpp>

#include <array>

namespace orrery::detail {

struct ProxyTriangle {
  std::array<Vec3, 3> corners;
  Vec3 color;
};

/// Merges the corners that lie in one cube of a grid with this step. Unlike collapsing edges, that
/// joins separate things, and drops those that are small.
ProxyMesh cluster_triangles(std::span<const ProxyTriangle> triangles, float step,
                            std::uint32_t most_triangles);

}  // namespace orrery::detail
