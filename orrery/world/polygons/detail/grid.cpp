#include <orrery/world/polygons/detail/grid.hpp>

#include <set>

namespace orrery::polygons {
namespace {

const float* level_near(const std::set<float>& levels, float coordinate, double slack) {
  const auto found = levels.lower_bound(static_cast<float>(coordinate - slack));
  return found != levels.end() && *found <= coordinate + slack ? &*found : nullptr;
}

/// Earlier faces decide, so the first operand of a boolean stays as it is.
std::set<float> levels_of(const PolygonMesh& mesh, std::size_t axis, double slack) {
  std::set<float> levels;
  for (const Face& face : mesh.faces) {
    const float first = along(mesh.vertices[face.at(0)], axis);
    const auto is_level = [&](const Corner& corner) {
      return std::abs(along(mesh.vertices[corner.vertex], axis) - first) <= slack;
    };
    if (std::ranges::all_of(face.corners, is_level) && width_of(mesh, face) > 16 * slack &&
        level_near(levels, first, slack) == nullptr) {
      levels.insert(first);
    }
  }
  return levels;
}

}  // namespace

Grid::Grid(const PolygonMesh& mesh) : precision_(bounds_of(mesh)), nodes_(mesh.vertices.size()) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::set<float> levels = levels_of(mesh, axis, precision_.slack);
    for (Index vertex = 0; vertex < nodes_.size(); ++vertex) {
      const float own = along(mesh.vertices[vertex], axis);
      const float* level = level_near(levels, own, precision_.slack);
      const float coordinate = level != nullptr ? *level : own;
      nodes_[vertex][axis] =
          static_cast<std::int32_t>(std::floor(coordinate / precision_.cell + 0.5));
      originals_[axis].emplace_back(nodes_[vertex][axis], coordinate + 0.0F);
    }
    std::ranges::sort(originals_[axis]);
  }
}

Vec3 Grid::position_of(const Node& node) const {
  const auto coordinate = [&](std::size_t axis) {
    const auto& known = originals_[axis];
    const Index found = place_of(known, {node[axis], -Bounds::far});
    return found < known.size() && known[found].first == node[axis]
               ? known[found].second
               : static_cast<float>(node[axis] * precision_.cell);
  };
  return {coordinate(0), coordinate(1), coordinate(2)};
}

}  // namespace orrery::polygons
