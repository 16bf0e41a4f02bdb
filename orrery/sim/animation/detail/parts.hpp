#pragma once

#include <orrery/world/ecs/world.hpp>
#include <orrery/world/pose/pose.hpp>

namespace orrery::animation {

/// Empty if it has no Model.
SharedString model_path(const WorldView& world, Entity entity);

/// Writes the fields that the clips drive. Gives why any could not be written.
std::vector<Error> drive_fields(World& world, Entity entity, const pose::Repertoire& repertoire);

/// Why any field that a clip drives is not there.
std::vector<Error> missing_fields(const WorldView& world, Entity entity,
                                  const pose::Repertoire& repertoire);

/// Moves the ground under each foot towards where it now is.
Result<> feel_ground(World& world, Entity entity, const pose::Repertoire& repertoire, float step,
                     pose::Pose& scratch);

Result<> set_attachment(World& world, Entity entity, const void* old);

void register_systems(Registry& registry);
void register_commands(Registry& registry);

}  // namespace orrery::animation
