#pragma once

#include <orrery/view/render/detail/instances.hpp>
#include <orrery/view/render/detail/scene.hpp>

namespace orrery::detail {

/// Wants the material of every mesh, with as much detail as its nearest instance can show. Which
/// way a camera looks counts for nothing, so that turning loads nothing.
void want_materials(MaterialCache& materials, const Assets& assets, const Instances& instances,
                    std::span<const Shot> shots, rhi::Size picture);

}  // namespace orrery::detail
