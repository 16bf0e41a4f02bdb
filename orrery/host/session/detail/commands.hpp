#pragma once

#include <orrery/host/session/session.hpp>

namespace orrery::detail {

void register_time_commands(Registry& registry);
void register_scene_commands(Registry& registry);
void register_world_commands(Registry& registry);
void register_profile_commands(Registry& registry);

struct NoParameters {};

void describe(Describer<NoParameters>& type);

/// {"tick", "hash"}
Value moment_of(World& world);

}  // namespace orrery::detail
