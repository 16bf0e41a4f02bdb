#pragma once

#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/overlay/overlay.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {

/// All that the view gets of a simulation, for one frame. It shares pages with the world and cannot
/// change it, so it may be drawn on any thread, at any later time.
struct Extract {
  Snapshot previous;  ///< The tick before `current`. If there is none, nothing is blended.
  Snapshot current;
  float fraction = 1;  ///< 0 shows things where `previous` has them, and 1 where `current` does.
  Overlay overlay;

  /// Makes the world's state `current`. Call it after each tick.
  void advance(World& world);
  /// Likewise with nothing to blend from: at the start, and after a load, an edit or a rewind.
  void reset(World& world);

  /// Where an entity that is now at `now` blends from. That is `now` itself if the entity is new,
  /// has teleported, or has turned into its mirror image.
  [[nodiscard]] const Affine& blend_start(Entity entity, const WorldTransform& now) const;
  /// Where it is at `fraction`.
  [[nodiscard]] Affine blended(Entity entity, const WorldTransform& now) const;
};

/// A snapshot of only the columns that the view reads.
Snapshot snapshot_visuals(World& world);

}  // namespace orrery
