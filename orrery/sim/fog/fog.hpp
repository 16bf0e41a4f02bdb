#pragma once

#include <orrery/world/reflect/describe.hpp>

#include <memory>

// docs/fog.md is the manual.

namespace orrery {

class Registry;
class World;
class WorldView;

/// While any entity has one, a team sees only what its Visions do.
struct FogOfWar {
  SharedString shown;
  Vec2 half_extents{64, 64};
  float cell_size = 1;
  float darkness = 0.55F;
  bool flat = false;
};

struct Vision {
  float range = 12;
  bool over_cover = false;
};

struct Cover {
  Vec2 half_extents{0.5F, 0.5F};
  float radius = 0;
};

/// Every team sees it.
struct Landmark {};

void describe(Describer<FogOfWar>& type);
void describe(Describer<Vision>& type);
void describe(Describer<Cover>& type);
void describe(Describer<Landmark>& type);

bool has_fog(const WorldView& world);

/// The entities that a team cannot see, with all below them, by rising handle.
std::vector<Entity> hidden_from(const WorldView& world, const SharedString& team);

/// For each point, whether the team sees it. With no fog, it sees all.
std::vector<bool> points_seen(const WorldView& world, const SharedString& team,
                              std::span<const Vec3> points);

/// The one whose sight the view is to show, if there is fog and it names one.
SharedString shown_team(const WorldView& world);

/// Makes copies of a world that lack what a team cannot see. Whatever reads a world can be given
/// one, and so needs no code for the fog. Each copy is good until the next, and must not be
/// stepped.
class Veil {
 public:
  Veil();
  ~Veil();

  /// For a player: it also lacks the input, and what others can see. Without fog it is `world`.
  World& seen_by(World& world, const SharedString& team);
  /// `hidden` is sorted, and has all that is below each of them.
  World& without(World& world, std::span<const Entity> hidden);

 private:
  std::unique_ptr<World> copy_;
};

/// It needs register_gameplay.
void register_fog(Registry& registry);

}  // namespace orrery
