#pragma once

#include <orrery/world/polygons/polygon_mesh.hpp>

namespace orrery::polygons {

/// The mesh and its copies at each of `places`, as one. Solids that touch are united. Copies of an
/// open mesh are joined where their rims meet, so that two halves make a whole.
Result<PolygonMesh> repeat(const PolygonMesh& mesh, std::span<const Affine> places);

/// Splits each face into a quad for each corner. With `rounds` it is Catmull and Clark's scheme,
/// and the faces become smooth; without, nothing moves.
Result<PolygonMesh> subdivide(const PolygonMesh& mesh, bool rounds);

}  // namespace orrery::polygons
