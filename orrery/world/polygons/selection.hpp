#pragma once

#include <orrery/world/polygons/polygon_mesh.hpp>

#include <optional>

namespace orrery::polygons {

enum class Element : std::uint8_t { vertex, edge, face };

/// Some elements of one kind. Only that kind's list counts. It is sorted, and so is each edge.
struct Selection {
  Element element = Element::face;
  std::vector<Index> vertices;
  std::vector<Edge> edges;
  std::vector<Index> faces;

  bool operator==(const Selection&) const = default;
  [[nodiscard]] std::size_t size() const;
};

/// What an element must be like to stay selected.
struct Filter {
  /// Its normal is near this. An edge or a vertex needs one such face.
  std::optional<Vec3> facing;
  /// It is an edge that runs this way or the opposite, or it has or touches such an edge.
  std::optional<Vec3> along;
  float tolerance = 0.1F;  ///< For those two, in radians.
  /// Likewise for an edge whose faces turn by at least this.
  std::optional<float> sharper_than;
  /// Likewise for an edge that has a face on one side only.
  bool open = false;
  std::optional<Bounds> within;
};

Selection select_all(const PolygonMesh& mesh, Element element);
Selection select_marked(const PolygonMesh& mesh);
/// Sorts the list, and fails on an element that the mesh does not have.
Result<Selection> checked(const PolygonMesh& mesh, Selection selection);
Selection filtered(const PolygonMesh& mesh, Selection selection, const Filter& filter);
/// With all that is joined to it.
Selection linked(const PolygonMesh& mesh, const Selection& selection);
/// As elements of another kind: all the parts of what is selected, or all whose parts are.
Selection converted(const PolygonMesh& mesh, const Selection& selection, Element element);
/// The sets of faces that are joined to each other, by their first.
std::vector<Selection> loose_parts(const PolygonMesh& mesh);
/// The middle of the box round it.
Vec3 center_of(const PolygonMesh& mesh, const Selection& selection);

}  // namespace orrery::polygons
