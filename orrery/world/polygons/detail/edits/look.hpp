#pragma once

#include <orrery/world/polygons/polygon_mesh.hpp>

namespace orrery::polygons {

/// Makes a face look like the part of `original` that it covers: as smooth, and with its UVs.
void take_look(const PolygonMesh& mesh, Face& face, const Face& original);

}  // namespace orrery::polygons
