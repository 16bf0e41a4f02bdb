#pragma once

#include <orrery/world/ecs/world_view.hpp>

namespace orrery {

inline constexpr double slowest_time_scale = 0.01;
inline constexpr double fastest_time_scale = 4;

/// The game's own time, which a pause menu stops and slow motion stretches. Ticks go on regardless,
/// so input and menus still work. A change takes effect as the next tick begins.
struct GameTime {
  bool paused = false;
  float scale = 1;
  float speed = 1;  ///< Of the tick in progress, or the last: `scale`, or 0 while paused.
  double lag = 0;   ///< How many ticks of game time it is behind the Clock.
};

/// On an entity whose script and tweens are neither paused nor scaled.
struct RealTime {};

void describe(Describer<GameTime>& type);
void describe(Describer<RealTime>& type);

/// How fast this tick runs for an entity: GameTime::speed, or 1 if it has RealTime.
double speed_of(const WorldView& world, Entity entity);
/// How much game time this tick takes, in seconds. It is 0 while the game is paused.
float game_step(const WorldView& world);
/// How much game time all the ticks that have ended took, in ticks.
double game_ticks(const WorldView& world);
/// The same, in seconds.
double game_seconds(const WorldView& world);

}  // namespace orrery
