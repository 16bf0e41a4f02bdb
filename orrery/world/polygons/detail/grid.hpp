#pragma once

#include <orrery/world/polygons/detail/exact.hpp>

namespace orrery::polygons {

/// Between a mesh's vertices and the nodes that exact arithmetic needs.
///
/// A face that is square to an axis makes a level, and a vertex within the slack of a level goes
/// onto it. So a door that was meant to be flush with its wall is, though 0.1 + 0.2 is not 0.3.
class Grid {
 public:
  explicit Grid(const PolygonMesh& mesh);

  [[nodiscard]] const Precision& precision() const { return precision_; }
  [[nodiscard]] const Node& node_of(Index vertex) const { return nodes_[vertex]; }
  /// A coordinate that some vertex had comes back as it was.
  [[nodiscard]] Vec3 position_of(const Node& node) const;

 private:
  Precision precision_;
  std::vector<Node> nodes_;
  std::array<std::vector<std::pair<std::int32_t, float>>, 3> originals_;  ///< Sorted.
};

}  // namespace orrery::polygons
