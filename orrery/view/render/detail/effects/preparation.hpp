#pragma once

#include <orrery/view/render/detail/mesh_draws.hpp>

namespace orrery::detail {

/// Compiles all that the scene's meshes and the frame's effects may need, wherever the camera goes.
Result<> compile_ahead(const MeshDrawer& drawer, Scheduler* scheduler);

}  // namespace orrery::detail
