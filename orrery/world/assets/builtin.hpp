#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/world/assets/model.hpp>

#include <string_view>

namespace orrery {

inline constexpr std::string_view builtin_prefix = "builtin:";

/// A model of one node, one mesh and one white material, centred on the origin:
///
///     builtin:cube      1 m a side
///     builtin:sphere    diameter 1
///     builtin:cylinder  diameter 1, height 1, along Y
///     builtin:cone      likewise, with its tip at +Y
///     builtin:capsule   radius 0.5, height 2 in all
///     builtin:plane     1 by 1, facing +Y
///
/// The material is like satin paint: no metal, and a roughness of 0.6.
Result<ModelAsset> make_builtin_model(std::string_view name);

/// With their prefix.
std::vector<std::string_view> builtin_mesh_names();

}  // namespace orrery
