#include <orrery/world/ecs/game_time.hpp>

namespace orrery {

void describe(Describer<GameTime>& type) {
  type.name("GameTime", "The game's own time, which can be paused and scaled.");
  type.field("paused", &GameTime::paused, "Whether it stands still.");
  type.field("scale", &GameTime::scale, "Seconds of it in a real second.")
      .range(slowest_time_scale, fastest_time_scale);
  type.field("speed", &GameTime::speed, "Of the last tick: the scale, or 0 while paused.");
  type.field("lag", &GameTime::lag, "How many ticks it is behind the clock.");
}

void describe(Describer<RealTime>& type) {
  type.name("RealTime", "Its script and tweens go on through a pause, and ignore the time scale.");
}

double speed_of(const WorldView& world, Entity entity) {
  const float speed = world.resource<GameTime>().speed;
  return speed == 1 || world.has<RealTime>(entity) ? 1 : speed;
}

float game_step(const WorldView& world) {
  return world.resource<Clock>().step() * world.resource<GameTime>().speed;
}

double game_ticks(const WorldView& world) {
  return static_cast<double>(world.tick()) - world.resource<GameTime>().lag;
}

double game_seconds(const WorldView& world) {
  return game_ticks(world) / world.resource<Clock>().rate;
}

}  // namespace orrery
