#pragma once

#include <tests/sim/physics/fixture.hpp>

namespace orrery::test {

/// Towers, a heap, sleepers, a lift, triggers, bodies under a parent, and two characters.
void build_busy_scene(World& world);

/// Spawns, despawns, edits and steers as a game would. It depends only on the world's state.
void meddle(World& world);

/// meddle(), then a step.
void play_tick(World& world);

}  // namespace orrery::test
