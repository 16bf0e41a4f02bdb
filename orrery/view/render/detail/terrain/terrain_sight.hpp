#pragma once

#include <orrery/view/render/detail/tracer.hpp>

// Terrain for picking and framing. Foliage counts for neither.

namespace orrery::detail {

/// The tracer's samples, with terrain wherever that is nearer.
std::vector<Tracer::Sample> with_terrain(const Tracer& tracer, const Tracer::Grid& grid,
                                         const WorldView& world, const Viewpoint& viewpoint,
                                         rhi::Size size);

/// Empty unless the entity has a Terrain that is visible.
Bounds terrain_box(const WorldView& world, Entity entity);
/// Around all of those.
Bounds terrain_box(const WorldView& world);

}  // namespace orrery::detail
