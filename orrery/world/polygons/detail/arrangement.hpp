#pragma once

#include <orrery/world/polygons/detail/box_tree.hpp>
#include <orrery/world/polygons/detail/grid.hpp>

namespace orrery::polygons {

/// A triangle of a face, on the grid. It has some area.
struct Facet {
  Index face = 0;
  Triangle corners{};  ///< Of the face.
  std::array<Node, 3> nodes{};
  Plane plane;
  std::size_t axis = 0;  ///< That its normal is nearest to.
  NodeBox box;

  /// Through one side, with the facet behind it. The facet must not be parallel to the axis.
  [[nodiscard]] Plane wall(std::size_t side, std::size_t along_axis) const;
};

/// A convex part of a facet that no other facet passes through, or covers in part.
struct Fragment {
  struct Rim {
    Index point = 0;
    Plane plane;  ///< Through the side that starts there.
  };

  Index facet = 0;
  std::vector<Rim> rim;
  NodeBox box;
};

/// How many times each of two operands wraps a place: 1 inside a solid, and 0 outside it.
using Winding = std::array<int, 2>;

struct Surroundings {
  Winding front{};
  Winding back{};
  bool is_hidden = false;  ///< An earlier facet lies in the same place.
};

/// The faces of closed meshes, cut wherever they meet one another.
class Arrangement {
 public:
  /// The faces from `first_of_second` on are the second operand's.
  Arrangement(const PolygonMesh& mesh, Index first_of_second);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] std::span<const Facet> facets() const { return facets_; }
  /// Those of the fragments so far. One place may be there several times.
  [[nodiscard]] std::span<const Point> points() const { return points_; }

  /// It fails once the mesh has been cut into more than can be worked with.
  Result<std::vector<Fragment>> cut(Index facet);
  Surroundings surroundings_of(const Fragment& fragment);

 private:
  void cut_across(std::vector<Fragment>& fragments, const Facet& other);
  void cut_around(std::vector<Fragment>& fragments, const Facet& other);
  /// False if the plane does not part it. The front half comes first; `chord` is the cut's ends.
  bool split(const Fragment& whole, const Plane& plane, std::array<Fragment, 2>& halves,
             std::vector<Index>& chord);
  [[nodiscard]] bool has_corner_behind(const Fragment& fragment, const Plane& plane) const;

  Grid grid_;
  Index first_of_second_;
  std::vector<Facet> facets_;
  BoxTree tree_;
  std::vector<Point> points_;       ///< The mesh's vertices come first.
  std::vector<Triangle> vertices_;  ///< Of each facet.
  std::size_t work_ = 0;
  std::vector<Index> found_;
  std::vector<int> sides_;
};

}  // namespace orrery::polygons
