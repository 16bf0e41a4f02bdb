#pragma once

#include <orrery/view/render/detail/instances.hpp>
#include <orrery/view/render/detail/scene.hpp>

namespace orrery::detail {

/// Wants the material of every mesh.
void want_materials(MaterialCache& materials, const Assets& assets, const Instances& instances,
                    std::span<const Shot> shots, rhi::Size picture);

}  // namespace orrery::detail
