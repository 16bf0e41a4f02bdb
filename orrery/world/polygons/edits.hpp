#pragma once

#include <orrery/world/polygons/selection.hpp>

// What a modeller does to a mesh. Each gives what is worth selecting next. One that would leave a
// face with no area, or cross a solid with itself and not mend that, fails and names the place;
// the mesh is then of no use, so edit a copy.

namespace orrery::polygons {

/// It may cross the mesh with itself, which repair() mends.
Result<Selection> move(PolygonMesh& mesh, const Selection& selection, const Affine& map);

struct Extrusion {
  float distance = 0;  ///< Along the normals. For edges, away from their faces.
  Vec3 offset;         ///< Added to that.
  bool individual = false;
};

/// Draws out faces, or edges on the rim of an open mesh. What is pushed into a solid cuts it, and a
/// whole sheet gets a back, so that it becomes a solid.
Result<Selection> extrude(PolygonMesh& mesh, const Selection& selection, const Extrusion& how);

/// Puts a border round faces, within their outline.
Result<Selection> inset(PolygonMesh& mesh, const Selection& selection, float width,
                        bool individual);

/// Cuts back edges, or vertices, by `width` along each face. More than one segment rounds an edge.
Result<Selection> bevel(PolygonMesh& mesh, const Selection& selection, float width,
                        std::uint32_t segments);

struct Cut {
  enum class Keep : std::uint8_t { both, front, back };

  Vec3 point;
  Vec3 normal{0, 1, 0};
  Keep keep = Keep::both;
  bool cap = true;  ///< Closes the side that is kept.
};

/// Splits the selected faces along a plane. To keep one side, all are split.
Result<Selection> slice(PolygonMesh& mesh, const Selection& selection, const Cut& cut);

/// Makes vertices one: those within `distance` of each other, or else all, at their middle.
Result<Selection> merge(PolygonMesh& mesh, const Selection& selection,
                        std::optional<float> distance);

/// Removes faces, or those that have one of the edges or vertices, and gives them as a mesh.
PolygonMesh take_faces(PolygonMesh& mesh, const Selection& selection);

/// Closes each hole whose whole rim is selected.
Result<Selection> fill(PolygonMesh& mesh, const Selection& selection);

/// For triangles from a file: joins vertices that are in one place, drops what has no area, and
/// makes one face of neighbours that are in one plane and continue each other's UVs.
void join_triangles(PolygonMesh& mesh);

struct Mapping {
  enum class Kind : std::uint8_t { automatic, box, plane, cylinder, sphere };

  Kind kind = Kind::box;
  /// That a plane faces, or that the others stand along. By default the faces' own, or Y.
  std::optional<Vec3> axis;
  bool fit = false;  ///< Stretches the faces over 0 to 1, before the rest.
  Vec2 scale{1, 1};
  Vec2 offset;
  float rotation = 0;
};

void project_uvs(PolygonMesh& mesh, const Selection& selection, const Mapping& mapping);

}  // namespace orrery::polygons
