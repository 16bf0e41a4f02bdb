#pragma once

#include <orrery/world/polygons/detail/measure.hpp>

// Ways to clear up a mesh. None of them opens one that is closed, or renumbers its vertices.

namespace orrery::polygons {

/// Those that have no corners, which is how a face is removed while numbers must last.
void drop_empty_faces(PolygonMesh& mesh);

/// Of the two triangles on an edge. Its first and third corners are that edge's ends.
Face quad_of(const PolygonMesh& mesh, const Sides::Side& one, const Sides::Side& other);

/// Adds a face that may have a vertex twice, as the loops between those that have three corners.
void add_loops(std::vector<Face>& faces, const Face& face);

/// Has faces use `targets[v]` in place of each vertex v.
void redirect(PolygonMesh& mesh, std::span<const Index> targets);

/// For each vertex, the first that is within `distance` of it and is its own target. Only those
/// that are `chosen` take part; all do if that is empty.
std::vector<Index> weld_targets(const PolygonMesh& mesh, double distance,
                                std::span<const Index> chosen = {});

/// Drops each two faces that have the same vertices and face opposite ways.
void drop_twin_faces(PolygonMesh& mesh);

/// Gives each face that is no wider than `width` to the neighbour along its longest side.
void absorb_slivers(PolygonMesh& mesh, double width);

/// Drops each vertex that only two faces have, and that is within `slack` of a straight side.
void drop_straight_corners(PolygonMesh& mesh, double slack);

}  // namespace orrery::polygons
