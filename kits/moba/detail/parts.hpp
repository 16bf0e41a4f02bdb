#pragma once

#include <orrery/sim/gameplay/health.hpp>
#include <orrery/sim/gameplay/targeting.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/sim/logic/language.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::moba {

/// Takes this tick's game time off, to the nearest tick. True if none is left.
inline bool count_down(const WorldView& world, float& left) {
  const float step = game_step(world);
  left = left < step * 1.5F ? 0 : left - step;
  return left == 0;
}

/// True in one tick of each few, which is often enough for looking around.
inline bool is_time_to_look(const WorldView& world) {
  return world.tick() % 5 == 0 && game_step(world) > 0;
}

/// A player's mistake is no fault of the game's.
inline Result<> unless_refused(const Result<>& result) {
  return result || result.error().code == "refused" ? Result<>() : result;
}

// Each adds its systems to Stage::gameplay, after those of the one before.
void register_lanes(Registry& registry);
void register_objectives(Registry& registry);
void register_aggro(Registry& registry);
void register_heroes(Registry& registry);
void register_controls(Registry& registry);
void register_hero_widgets(Registry& registry);
void register_orders(Registry& registry);
void register_team_colors(Registry& registry);
void register_minimap(Registry& registry);

void register_seats(Registry& registry);

}  // namespace orrery::moba
