#pragma once

#include <orrery/base/time/two_state.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/overlay/overlay.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {

/// All that the view gets of a simulation, for one frame. It shares pages with the world and cannot
/// change it, so it may be drawn on any thread, at any later time.
struct Extract {
  TwoState<Snapshot> ticks;
  float fraction = 1;  ///< 0 shows things where the previous tick has them, and 1 the current one.
  Overlay overlay;

  /// Makes the world's state the current one. Call it after each tick.
  void advance(World& world);
  /// Likewise with nothing to blend from: at the start, and after a load, an edit or a rewind.
  void reset(World& world);

  /// Where an entity that is now at `now` blends from. That is `now` itself if the entity is new,
  /// has teleported, or has turned into its mirror image.
  [[nodiscard]] const Affine& blend_start(Entity entity, const WorldTransform& now) const;
  /// Where it is at `fraction`.
  [[nodiscard]] Affine blended(Entity entity, const WorldTransform& now) const;
};

/// Extract::blend_start, for an entity that was at `before`.
inline const Affine& blend_start(const WorldTransform& before, const WorldTransform& now) {
  const bool continuous = before.teleports == now.teleports &&
                          (before.matrix.determinant() < 0) == (now.matrix.determinant() < 0);
  return continuous ? before.matrix : now.matrix;
}

/// A snapshot of only the columns that the view reads.
Snapshot snapshot_visuals(World& world);

}  // namespace orrery
