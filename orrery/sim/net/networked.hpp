#pragma once

#include <orrery/sim/fog/fog.hpp>
#include <orrery/world/ecs/schema.hpp>

namespace orrery {

/// How an entity, and all below it, reach the players. networked.cpp documents each field.
struct Networked {
  Audience to = Audience::everyone;
  Audience predicted_by = Audience::owner;
  float priority = 1;
  float range = 0;
  bool everywhere = false;
  bool rewound = false;
};

void describe(Describer<Networked>& type);

}  // namespace orrery

namespace orrery::net {

/// A player, or with the number 0 a spectator.
struct Onlooker {
  std::uint32_t player = 0;
  SharedString team;
};

Onlooker onlooker_of(const WorldView& world, std::uint32_t player);

/// Whether it is among that audience of the entity's.
bool is_among(const WorldView& world, const Onlooker& who, Audience audience, Entity entity);
/// Whether its client runs the entity ahead of the server.
bool is_predicted(const WorldView& world, const Onlooker& who, Entity entity);

/// What its Networked or the fog keeps from a player, with all below that, by rising handle.
std::vector<Entity> kept_from(const WorldView& world, const Onlooker& who);

/// Makes the copies of a world that one player is shown. Each is good until the next.
class PlayerView {
 public:
  /// With no network: what the first player sees, under the fog of the team that that names. It is
  /// `world` itself if nothing is hidden.
  World& alone(World& world);
  /// Always a copy. The fog is that of the player's team.
  World& of(World& world, std::uint32_t player);

 private:
  Veil veil_;
};

}  // namespace orrery::net
