#pragma once

#include <orrery/sim/gameplay/catalogue.hpp>

namespace orrery {

/// Keeps a target: someone living, in range, seen, and not invulnerable.
struct Targeting {
  float range = 8;
  Whom whom = Whom::enemies;
  SharedString priority;
  bool automatic = true;
  Entity target;
};

void describe(Describer<Targeting>& type);

/// Judges entities as one of them would. It lasts until the world's assets change.
class Standpoint {
 public:
  Standpoint(const WorldView& world, Entity self);
  /// For one that may be gone, such as whoever fired a projectile.
  Standpoint(const WorldView& world, Entity self, SharedString team);

  [[nodiscard]] const SharedString& team() const { return team_; }
  /// Whoever is no ally is an enemy, also one with no team.
  [[nodiscard]] bool counts(Whom whom, Entity other) const;
  [[nodiscard]] bool sees(Entity other) const;
  /// Whether it counts, is seen and is not dead. An enemy must not be invulnerable either.
  [[nodiscard]] bool can_target(Whom whom, Entity other) const;

 private:
  const WorldView* world_;
  const GameplayFile* file_;
  Entity self_;
  SharedString team_;
};

/// From a point to the side of an entity, by its Health's radius. All ranges are measured so.
float gap_to(const WorldView& world, Vec3 from, Entity target);

/// Where each living entity with Health was when this was made.
class UnitGrid {
 public:
  struct Found {
    Entity entity;
    float gap = 0;
  };

  explicit UnitGrid(const WorldView& world);

  /// The nearest first, and then by handle.
  [[nodiscard]] std::vector<Found> within(Vec3 center, float radius) const;
  /// The greatest Health::height among them.
  [[nodiscard]] float tallest() const { return tallest_; }

 private:
  struct Unit {
    std::uint64_t cell = 0;
    Entity entity;
    Vec3 position;
    float radius = 0;
  };

  std::vector<Unit> units_;  ///< By cell.
  float widest_ = 0;
  float tallest_ = 0;
};

}  // namespace orrery
