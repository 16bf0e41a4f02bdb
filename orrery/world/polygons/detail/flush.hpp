#pragma once

#include <orrery/world/polygons/boolean.hpp>

namespace orrery::polygons {

/// Floats cannot put two slanting faces in one plane. Left a hair apart, they would leave a skin
/// over a cut, a crack in a union, or a sheet as the intersection of solids that only touch. So
/// this moves such faces, of those from `first_of_second` on, a little further the way that avoids
/// it.
void clear_flush_faces(PolygonMesh& mesh, Index first_of_second, Operation operation);

}  // namespace orrery::polygons
