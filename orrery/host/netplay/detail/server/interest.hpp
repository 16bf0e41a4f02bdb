#pragma once

#include <orrery/host/netplay/detail/server/census.hpp>
#include <orrery/sim/net/networked.hpp>

namespace orrery::netplay {

/// A bit for each player, from the lowest for the first.
using PlayerSet = std::uint64_t;
static_assert(max_players <= 64);

/// The bit of the player 0 is none.
constexpr PlayerSet only(std::uint32_t player) {
  return player != 0 ? PlayerSet{1} << (player - 1) : 0;
}

/// Who may have one subject, worked out once for all clients.
struct Gate {
  std::uint32_t id = 0;
  bool spectated = true;
  PlayerSet admitted = UINT64_MAX;
  PlayerSet owners = 0;
  PlayerSet team = 0;
  PlayerSet predictors = 0;
  Vec3 place;
  float range = 0;      ///< With 0, no distance hides it.
  bool placed = false;  ///< It, or an ancestor, has decided those two.
  Audience predicted_by = Audience::owner;
  float priority = 1;

  [[nodiscard]] Clearance clearance_for(PlayerSet player) const;
};

/// Follows the subjects that a client may not have as the scene began with them. Most of a scene
/// never changes and is hidden from nobody, and so costs nothing.
class Interest {
 public:
  explicit Interest(float range) : range_(range) {}

  /// From now on.
  void follow(std::uint32_t id);
  void judge(const World& world, const Census& census, PlayerSet players);

  /// One keeps its place among them.
  [[nodiscard]] std::span<const Gate> gates() const { return gates_; }
  /// Null if it is not followed.
  [[nodiscard]] const Gate* gate_of(std::uint32_t id) const;
  /// Its cameras, or with none, the topmost of its entities; or where those last were.
  [[nodiscard]] std::span<const Vec3> viewpoints(std::uint32_t player) const {
    return viewpoints_[player];
  }
  [[nodiscard]] const SharedString& team_of(std::uint32_t player) const { return teams_[player]; }

 private:
  void find_viewpoints(const World& world);
  [[nodiscard]] PlayerSet allies_of(const World& world, const SharedString& team,
                                    PlayerSet players);
  Gate judge_entity(const World& world, Entity entity, PlayerSet players);

  float range_;
  std::vector<Gate> gates_;
  std::vector<std::uint32_t> places_;  ///< By id: its place among the gates, plus 1.
  std::array<std::vector<Vec3>, max_players + 1> viewpoints_;
  std::array<SharedString, max_players + 1> teams_;
  std::vector<std::pair<SharedString, PlayerSet>> allies_;  ///< Of this judgement.
};

}  // namespace orrery::netplay
