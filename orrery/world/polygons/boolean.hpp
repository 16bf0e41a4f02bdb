#pragma once

#include <orrery/world/polygons/polygon_mesh.hpp>

namespace orrery::polygons {

enum class Operation : std::uint8_t { unite, subtract, intersect };

/// The first solid with, without, or within all the others. One by itself is united with itself.
///
/// Each must be closed, and may cross itself: its inside is all that it wraps at least once. The
/// result is closed, whatever faces, edges or vertices they share, and keeps their UVs and normals.
/// It is exact for vertices on a grid of about 2^-22 of the furthest coordinate, onto which the
/// result is rounded too.
Result<PolygonMesh> combine(std::vector<PolygonMesh> solids, Operation operation);

}  // namespace orrery::polygons
