#pragma once

#include <orrery/world/assets/model.hpp>

namespace orrery::detail {

/// Gives a mesh its coarser versions, each with about a third of the triangles of the one before.
/// A small mesh gets none, nor one that cannot lose triangles and keep its shape.
void make_lods(Mesh& mesh);

}  // namespace orrery::detail
