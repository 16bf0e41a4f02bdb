#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class WorldView;

struct PlayerSeat {
  bool present = false;
  bool announced = false;  ///< What the game was last told of `present`.
  std::uint32_t joins = 0;
  std::uint32_t lag = 0;
};

/// Who is in the game. It is empty in one that nobody has joined or left.
struct PlayerSeats {
  SharedArray<PlayerSeat> seats;  ///< From the first player's.

  [[nodiscard]] PlayerSeat of(std::uint32_t player) const {
    return player >= 1 && player <= seats.size() ? seats[player - 1] : PlayerSeat();
  }
};

/// Gives a player who joins something to play.
struct PlayerStart {
  struct Made {
    std::uint32_t player = 0;
    Entity entity;
  };

  AssetRef prefab;
  std::uint32_t player = 0;
  bool stays = true;
  SharedArray<Made> made;
};

struct PlayerJoined {
  std::uint32_t player = 0;
  Entity entity;
  bool again = false;
};

struct PlayerLeft {
  std::uint32_t player = 0;
  Entity entity;
};

void describe(Describer<PlayerSeat>& type);
void describe(Describer<PlayerSeats>& type);
void describe(Describer<PlayerStart::Made>& type);
void describe(Describer<PlayerStart>& type);
void describe(Describer<PlayerJoined>& type);
void describe(Describer<PlayerLeft>& type);

}  // namespace orrery

namespace orrery::net {

/// "player2", which is what an Owner names.
std::string agent_of(std::uint32_t player);
/// The other way round. It is 0 for any other agent.
std::uint32_t player_named(std::string_view agent);
/// Whose the entity is, or 0.
std::uint32_t player_of(const WorldView& world, Entity entity);
/// That of the first of its entities to have one.
SharedString team_of_player(const WorldView& world, std::uint32_t player);

}  // namespace orrery::net
