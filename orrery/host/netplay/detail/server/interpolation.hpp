#pragma once

#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/transform.hpp>

#include <deque>
#include <map>

namespace orrery::netplay {

/// Shows a client's world a little in the past, so that there is nearly always a later pose to move
/// towards. It never guesses beyond the last one.
class Interpolation {
 public:
  /// After an update has been applied. `moved` are those whose Transforms it wrote.
  void add(World& mirror, std::span<const Entity> moved);
  /// Makes `view` the world as it was at `tick`, which never goes back. False if there is no world
  /// yet.
  bool show(World& view, std::uint64_t tick);

 private:
  struct Pose {
    std::uint64_t tick = 0;
    Transform transform;
    std::uint32_t teleports = 0;
  };

  static Transform pose_at(const std::deque<Pose>& poses, std::uint64_t tick);
  void blend_animations(World& view, std::uint64_t tick) const;

  std::deque<Snapshot> worlds_;
  std::map<Entity, std::deque<Pose>> poses_;  ///< Of those that are on their way.
  std::uint64_t shown_ = 0;
};

}  // namespace orrery::netplay
