#pragma once

#include <orrery/world/polygons/polygon_mesh.hpp>

namespace orrery::polygons {

/// A reason why a mesh is not the surface of a solid.
struct Fault {
  enum class Kind : std::uint8_t {
    open,        ///< No face is on the other side of an edge.
    misturned,   ///< The face on the other side of an edge faces the other way.
    degenerate,  ///< A face has no area, or its sides cross.
    crossing,    ///< A face is inside the solid, lies on another, or faces inwards.
  };

  Kind kind = Kind::open;
  Index face = 0;
  Edge edge;  ///< For the first two kinds.
  Vec3 place;

  /// With the code open_mesh, degenerate_mesh or self_crossing.
  [[nodiscard]] Error error() const;
};

std::vector<Fault> find_openings(const PolygonMesh& mesh);
std::vector<Fault> find_degenerate_faces(const PolygonMesh& mesh);
/// At most one for each face. A mesh that is open has no inside, and so none of these.
Result<std::vector<Fault>> find_crossings(const PolygonMesh& mesh);

/// Fails with the first opening.
Result<> check_closed(const PolygonMesh& mesh);

/// What repair() did.
struct Repairs {
  std::size_t welded = 0;     ///< Vertices.
  std::size_t dropped = 0;    ///< Faces that were degenerate, or repeated.
  std::size_t turned = 0;     ///< Faces.
  std::size_t filled = 0;     ///< Holes.
  std::size_t uncrossed = 0;  ///< Faces.
};

/// Makes it the surface of a solid, or fails with the fault that it cannot mend. Vertices within
/// `distance` become one. After a failure the mesh is of no use.
Result<Repairs> repair(PolygonMesh& mesh, float distance);

/// Turns faces to agree with their neighbours, and each piece to face out. Gives how many turned.
std::size_t turn_outward(PolygonMesh& mesh);

/// Closes each hole whose whole rim is among these sorted vertices, and marks the new faces. Gives
/// how many holes there were.
std::size_t fill_holes(PolygonMesh& mesh, std::span<const Index> vertices);

}  // namespace orrery::polygons
