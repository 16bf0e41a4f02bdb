#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/core/value.hpp>

namespace orrery {

class World;
class WorldView;

inline constexpr std::string_view scene_kind = "scene";
inline constexpr int scene_version = 1;

/// Spawns the entities of a scene, given the file's members other than its envelope. An error has a
/// line and names the entity, and leaves the world partly built: load into a new one.
Result<> load_scene(World& world, const Value& scene);

/// What load_scene takes. Every field is written, so a scene does not change with a default.
/// Loading it and saving again gives the same Value.
Value save_scene(const WorldView& world);

}  // namespace orrery
