#pragma once

#include <orrery/world/polygons/polygon_mesh.hpp>

namespace orrery::polygons {

/// Gives a normal to each corner that has none.
void shade(PolygonMesh& mesh);

/// Gives UVs to a face that is not mapped: one unit to the metre, and upright on a wall. Faces in
/// one plane continue each other.
void map_by_place(const PolygonMesh& mesh, Face& face);

}  // namespace orrery::polygons
