#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/world/ecs/world_view.hpp>

// The references to assets in data that has not yet been read into components, or has been written
// from them.

namespace orrery::detail {

/// "ship.glb" of "ship.glb#2".
std::string_view file_of(std::string_view reference);

using AssetMapper = FunctionRef<Result<Value>(const Value& reference)>;

/// `value` with each reference replaced. What does not fit `type` is left for from_value to refuse.
Result<Value> map_assets(const Type& type, const Value& value, AssetMapper map);
/// Likewise for every component of a scene, overrides included.
Result<Value> map_scene_assets(const Schema& schema, const Value& scene, AssetMapper map);

/// Turns {"id", "path"}, in which either may be left out, into a path.
Result<Value> find_asset(const WorldView& world, const Value& reference);

bool has_moved_assets(const WorldView& world, const Value& scene);

/// The scene, with the paths that its "assets" have now. One whose id cannot be followed stays, and
/// is the error of whatever uses it, unless the path is still good.
Value follow_asset_ids(const WorldView& world, const Value& scene);

}  // namespace orrery::detail
