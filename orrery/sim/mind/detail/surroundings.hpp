#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/sim/mind/components.hpp>
#include <orrery/sim/mind/detail/facts.hpp>
#include <orrery/sim/physics/sight_lines.hpp>

namespace orrery::mind {

/// What there is to perceive in one tick. It is all that a mind is shown of the world, and any
/// number of threads may read it.
class Surroundings {
 public:
  struct Shown {
    logic::Word fact = 0;
    float value = 0;
  };

  struct Thing {
    Vec3 position;
    float height = 0;
    Entity entity;
    float visibility = 1;
    float draw = 1;  ///< Its salience, and the interest of what it shows.
    std::uint32_t first_shown = 0;
    std::uint32_t shown_count = 0;
  };

  struct Area {
    Entity entity;
    Vec3 center;
    Venue venue;
  };

  /// With `flat`, things are sorted by X and Y, and otherwise by X and Z. That decides only the
  /// cost.
  Surroundings(const WorldView& world, const Facts& facts, SightLines sight_lines, bool flat);

  const SightLines lines;
  const std::span<const Signal> signals;

  [[nodiscard]] std::span<const Thing> things() const { return things_; }
  /// Visits runs that hold at least the things within `radius`, and none twice.
  void near(Vec3 center, float radius, FunctionRef<void(std::span<const Thing>)> visit) const;
  [[nodiscard]] std::span<const Shown> shown_by(const Thing& thing) const {
    return std::span(shown_).subspan(thing.first_shown, thing.shown_count);
  }
  /// The smallest that holds the point.
  [[nodiscard]] const Area* area_at(Vec3 point) const;

 private:
  [[nodiscard]] Vec2 on_ground(Vec3 point) const { return {point.x, flat_ ? point.y : point.z}; }
  [[nodiscard]] std::array<std::uint32_t, 2> cell_of(Vec2 point) const;
  void sort_into_cells();

  bool flat_;
  std::vector<Thing> things_;  ///< By cell, row by row.
  std::vector<Shown> shown_;
  std::vector<Area> areas_;  ///< The smallest first.
  Vec2 low_;
  float cells_per_metre_ = 1;
  std::array<std::uint32_t, 2> size_{1, 1};
  std::vector<std::uint32_t> starts_;
};

}  // namespace orrery::mind
