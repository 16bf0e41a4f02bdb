#pragma once

#include <orrery/world/polygons/detail/measure.hpp>

namespace orrery::polygons {

/// Floats cannot put two slanting faces in one plane. Left a hair apart, they would leave a skin over
/// a cut, or a sheet where solids only touch. So this moves such faces, of those from
/// `first_of_second` on, clear of the earlier ones: outward where both face the same way, for a
/// `facing` of 1, or inward where they face each other, for -1.
void clear_flush_faces(PolygonMesh& mesh, Index first_of_second, float facing);

}  // namespace orrery::polygons
