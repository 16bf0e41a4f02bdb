#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/cameras_2d.hpp>

namespace orrery {
namespace {

Result<> check_limits(const CameraLimits& limits) {
  if (limits.high.x < limits.low.x || limits.high.y < limits.low.y) {
    return fail("out_of_range", "CameraLimits.high is not to the right of and above its low")
        .hint("Give the bottom left corner as low, and the top right one as high.");
  }
  return {};
}

/// How far `gap` reaches past the dead zone.
float beyond(float gap, float zone) {
  return gap - std::clamp(gap, -zone / 2, zone / 2);
}

void follow(World& world, Entity camera) {
  const CameraFollow rules = *world.get<CameraFollow>(camera);
  if (!world.has<Transform>(rules.target)) {
    return;
  }
  const Vec3 now = world_matrix(world, camera).origin;
  const Vec3 target = world_matrix(world, rules.target).origin;
  Vec2 move{target.x + rules.offset.x - now.x, target.y + rules.offset.y - now.y};
  if (rules.snap) {
    world.edit<CameraFollow>(camera)->snap = false;
    mark_teleport(world, camera);
  } else {
    const float step = game_step(world);
    const float share = rules.smoothing > 0 ? 1 - math::exp(-step / rules.smoothing) : 1;
    move = Vec2{beyond(move.x, rules.dead_zone.x), beyond(move.y, rules.dead_zone.y)} *
           (step > 0 ? share : 0);
  }
  const Entity parent = parent_of(world, camera);
  const Affine frame = parent ? world_matrix(world, parent) : Affine();
  const Vec3 before = world.get<Transform>(camera)->position;
  if (const Vec3 after = before + inverse(frame).direction({move.x, move.y, 0});
      after != before && is_finite(after)) {
    world.edit<Transform>(camera)->position = after;
  }
}

void follow_targets(World& world, Query<With<CameraFollow>>& cameras) {
  for (const Entity camera : cameras.entities()) {
    follow(world, camera);
  }
}

}  // namespace

void describe(Describer<CameraFollow>& type) {
  type.name("CameraFollow", "Moves this entity along X and Y after another.");
  type.field("target", &CameraFollow::target, "What it follows. With none, it stays.");
  type.field("offset", &CameraFollow::offset, "From the target to where it aims.").unit("m");
  type.field("dead_zone", &CameraFollow::dead_zone,
             "The size of a box in which the target moves without it.")
      .unit("m")
      .at_least(0);
  type.field("smoothing", &CameraFollow::smoothing,
             "The time in which it closes 63% of the gap; 0 for at once.")
      .unit("s")
      .at_least(0);
  type.field("snap", &CameraFollow::snap, "Jumps to the target in this tick, which clears it.");
}

void describe(Describer<CameraLimits>& type) {
  type.name("CameraLimits", "Keeps an orthographic camera's picture inside a rectangle.");
  type.field("low", &CameraLimits::low, "Its bottom left corner.").unit("m");
  type.field("high", &CameraLimits::high, "Its top right corner.").unit("m");
  type.check<check_limits>();
}

void describe(Describer<PixelPerfect>& type) {
  type.name("PixelPerfect",
            "Draws each pixel of the art as a whole number of an orthographic camera's.");
  type.field("pixels_per_meter", &PixelPerfect::pixels_per_meter, "Of the art.").range(1e-3, 1e6);
  type.field("whole_pixels", &PixelPerfect::whole_pixels,
             "Whether things move by the art's pixels, and not by the screen's.");
}

void register_cameras_2d(Registry& registry) {
  registry.add_component<CameraFollow>().needs<Transform>();
  registry.add_component<CameraLimits>().needs<Camera>();
  registry.add_component<PixelPerfect>().needs<Camera>();
  registry.add_system("camera.follow", Stage::transforms, follow_targets)
      .before("transform.loners")
      .only_for<CameraFollow>();
}

}  // namespace orrery
