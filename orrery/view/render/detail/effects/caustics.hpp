#pragma once

#include <orrery/view/render/detail/local_lights.hpp>
#include <orrery/view/render/detail/terrain/landscape_shot.hpp>

namespace orrery::detail {

/// Makes maps for the pieces of glass that look largest, each under each light that asks for
/// caustics. It gives the inputs of caustics.wgsl.
Inputs add_caustics(const Scene& scene, const LocalLights& local, Lister& lister,
                    const MeshDrawer& drawer, const LandscapeShot& land);

}  // namespace orrery::detail
