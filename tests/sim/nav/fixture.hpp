#pragma once

#include <orrery/sim/input/input.hpp>
#include <orrery/sim/logic/actions.hpp>
#include <orrery/sim/nav/module.hpp>
#include <orrery/sim/nav/queries.hpp>
#include <orrery/sim/physics/components_2d.hpp>
#include <orrery/sim/physics/module.hpp>
#include <tests/support/game.hpp>

namespace orrery::test {

class Navigation : public Game {
 protected:
  explicit Navigation(Assets::Cook cook = {})
      : Game({register_input, register_physics, logic::register_logic, register_navigation},
             std::move(cook)) {}

  template <class... Components>
  Entity put(const Transform& place, const Components&... components) {
    const Entity entity = world.spawn(place, components...);
    refresh_world_transform(world, entity);
    return entity;
  }
  Entity box(Vec3 center, Vec3 half, Quat rotation = {}) {
    return put({center, rotation}, Collider{.half_extents = half});
  }
  /// 24 m across, with its top at a height of 0, and a NavMesh.
  Entity yard(const NavMesh& mesh = {}) {
    box({0, -0.5F, 0}, {12, 0.5F, 12});
    return put({}, mesh);
  }
  /// Across the yard along Z, with a door of this width in the middle.
  void wall(float door) {
    for (const float side : {-1.0F, 1.0F}) {
      box({0, 1.5F, side * (6 + door / 2)}, {0.25F, 1.5F, 6});
    }
  }
  Entity walker(Vec3 from, Vec3 to, NavAgent agent = {}) {
    agent.order = NavOrder::go;
    agent.destination = to;
    return put({from}, agent);
  }

  NavPath path(Vec3 from, Vec3 to, const NavAgent& who = {}) {
    return must(find_path(world, from, to, who));
  }
  [[nodiscard]] Vec3 at(Entity entity) const { return world_position(world, entity); }
  [[nodiscard]] NavStatus status(Entity entity) const { return nav_status(world, entity); }

  /// Steps until none of them has a path left, and says whether that was in time.
  bool settle(
      const std::vector<Entity>& agents, int ticks,
      const std::function<void()>& each_tick = [] {}) {
    for (int tick = 0; tick < ticks; ++tick) {
      step();
      each_tick();
      if (std::ranges::all_of(
              agents, [&](Entity one) { return world.get<NavProgress>(one)->path.empty(); })) {
        return true;
      }
    }
    return false;
  }
};

}  // namespace orrery::test
