#include <orrery/sim/gameplay/cameras.hpp>
#include <orrery/sim/gameplay/detail/parts.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/physics/queries.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/visual/components.hpp>

#include <cmath>

namespace orrery {
namespace {

constexpr float steepest_pitch = 1.55F;
constexpr float wall_clearance = 0.25F;
/// The part of the picture, at each side, in which the pointer pans.
constexpr float panning_edge = 0.01F;

/// Cameras go on in a pause, so this is by real time.
float catching_up(const WorldView& world, float lag) {
  return lag > 0 ? 1 - math::exp(-world.resource<Clock>().step() / lag) : 1;
}

Vec3 ease_focus(const WorldView& world, Vec3 from, Vec3 to, float lag) {
  return length(to - from) < 1e-3F ? to : lerp(from, to, catching_up(world, lag));
}

Quat camera_rotation(float yaw, float pitch) {
  return Quat::from_axis_angle({0, 1, 0}, yaw) * Quat::from_axis_angle({1, 0, 0}, -pitch);
}

void place_camera(World& world, Entity camera, Vec3 focus, Quat rotation, float distance) {
  const Transform& now = *world.get<Transform>(camera);
  if (const Vec3 position = focus + rotation * Vec3{0, 0, distance};
      position != now.position || rotation != now.rotation) {
    set_world_position(world, camera, position);
    set_world_rotation(world, camera, rotation);
  }
}

Result<> move_chase_camera(World& world, Entity entity) {
  const ChaseCamera& own = *world.get<ChaseCamera>(entity);
  if (!world.alive(own.target)) {
    return {};
  }
  const Affine target = world_matrix(world, own.target);
  const Vec2 look = world.resource<Input>().state(own.look.view(), own.player).value;
  float yaw = own.yaw - look.x;
  if (own.swing > 0 && look == Vec2()) {
    const float behind = math::atan2(target.z.x, target.z.z);
    yaw += std::remainder(behind - yaw, 2 * math::pi_f) * catching_up(world, own.swing);
  }
  yaw = std::remainder(yaw, 2 * math::pi_f);
  const float pitch = std::clamp(own.pitch - look.y, -steepest_pitch, steepest_pitch);
  const Vec3 goal = target.origin + Vec3{0, own.height, 0};
  const Vec3 focus = ease_focus(world, own.focus.value_or(goal), goal, own.lag);
  const Quat rotation = camera_rotation(yaw, pitch);
  float distance = own.distance;
  if (own.walls && distance > 0) {
    ORRERY_TRY_ASSIGN(
        const std::vector<PhysicsHit> hits,
        query_physics(world, PhysicsQuery{.position = focus,
                                          .direction = rotation * Vec3{0, 0, 1},
                                          .distance = distance + wall_clearance,
                                          .filter = {.ignore = subtree_of(world, own.target)}}));
    distance = hits.empty() ? distance : std::max(hits[0].distance - wall_clearance, 0.0F);
  }
  if (const ChaseCamera& old = *world.get<ChaseCamera>(entity);
      old.yaw != yaw || old.pitch != pitch || old.focus != focus) {
    ChaseCamera& camera = *world.edit<ChaseCamera>(entity);
    camera.yaw = yaw;
    camera.pitch = pitch;
    camera.focus = focus;
  }
  place_camera(world, entity, focus, rotation, distance);
  return {};
}

void move_top_down_camera(World& world, Entity entity) {
  const TopDownCamera& own = *world.get<TopDownCamera>(entity);
  const auto value = [&](const SharedString& action) {
    return world.resource<Input>().state(action.view(), own.player).value;
  };
  Vec3 focus = own.focus;
  if (world.alive(own.target)) {
    focus =
        ease_focus(world, focus, world_position(world, own.target), world.tick() > 0 ? own.lag : 0);
  } else {
    Vec2 pan = value(own.pan);
    if (const Vec2 pointer = value(own.pointer); pointer != Vec2()) {
      const auto push = [](float at) {
        return at < panning_edge ? -1.0F : at > 1 - panning_edge ? 1.0F : 0.0F;
      };
      pan = pan + Vec2{push(pointer.x), -push(pointer.y)};
    }
    focus += camera_rotation(own.yaw, 0) * Vec3{pan.x, 0, -pan.y} *
             (own.pan_speed * world.resource<Clock>().step());
  }
  if (own.limits != Vec2()) {
    focus.x = std::clamp(focus.x, -own.limits.x, own.limits.x);
    focus.z = std::clamp(focus.z, -own.limits.y, own.limits.y);
  }
  float distance = own.distance;
  if (const float zoom = value(own.zoom).x; zoom != 0) {
    distance = std::min(
        std::max(distance * math::exp(-0.1F * std::clamp(zoom, -50.0F, 50.0F)), own.zoom_range.x),
        own.zoom_range.y);
  }
  const Quat rotation = camera_rotation(own.yaw, own.pitch);
  if (focus != own.focus || distance != own.distance) {
    TopDownCamera& camera = *world.edit<TopDownCamera>(entity);
    camera.focus = focus;
    camera.distance = distance;
  }
  place_camera(world, entity, focus, rotation, distance);
}

Result<> move_game_cameras(World& world, Query<With<ChaseCamera>>& chasing,
                           Query<With<TopDownCamera>>& overhead) {
  for (const Entity entity : chasing.entities()) {
    ORRERY_TRY(move_chase_camera(world, entity));
  }
  for (const Entity entity : overhead.entities()) {
    move_top_down_camera(world, entity);
  }
  return {};
}

}  // namespace

void describe(Describer<ChaseCamera>& type) {
  using Self = ChaseCamera;
  type.name("ChaseCamera", "Follows an entity in 3D.");
  type.field("target", &Self::target, "Whom.");
  type.field("height", &Self::height, "Of what it looks at, above that origin.").unit("m");
  type.field("distance", &Self::distance, "With 0, it is the target's eyes.")
      .unit("m")
      .range(0, 1e4);
  type.field("yaw", &Self::yaw, "At 0 it looks along -Z.").unit("rad");
  type.field("pitch", &Self::pitch, "Down from level.").unit("rad").range(-1.56, 1.56);
  type.field("lag", &Self::lag, "How slowly it follows.").unit("s").at_least(0);
  type.field("swing", &Self::swing, "How slowly it comes round behind; with 0, never.")
      .unit("s")
      .at_least(0);
  type.field("walls", &Self::walls, "It stays in front of colliders.");
  type.field("look", &Self::look, "A vector that turns it, in radians a tick.").names("action");
  type.field("player", &Self::player, "Whose action.").range(1, max_players);
  type.field("focus", &Self::focus, "What it looks at now.");
}

void describe(Describer<TopDownCamera>& type) {
  using Self = TopDownCamera;
  type.name("TopDownCamera", "Looks down at an entity, or at a point that the player moves.");
  type.field("target", &Self::target, "With none, it can be panned.");
  type.field("focus", &Self::focus, "What it looks at now.");
  type.field("distance", &Self::distance, "From that.").unit("m").range(0, 1e4);
  type.field("yaw", &Self::yaw, "At 0, up is -Z.").unit("rad");
  type.field("pitch", &Self::pitch, "Down from level.").unit("rad").range(0, 1.5708);
  type.field("lag", &Self::lag, "How slowly it follows.").unit("s").at_least(0);
  type.field("pan", &Self::pan, "A vector.").names("action");
  type.field("pointer", &Self::pointer, "mouse:position, which pans at the edges.").names("action");
  type.field("pan_speed", &Self::pan_speed, "For both.").unit("m/s").range(0, 1e4);
  type.field("zoom", &Self::zoom, "An axis. Each 1 comes a tenth nearer.").names("action");
  type.field("zoom_range", &Self::zoom_range, "Nearest and furthest.").unit("m").range(0, 1e4);
  type.field("limits", &Self::limits, "Of the focus's X and Z, either way; with 0, none.")
      .unit("m")
      .at_least(0);
  type.field("player", &Self::player, "Whose actions.").range(1, max_players);
}

void gameplay::register_game_cameras(Registry& registry) {
  logic::add_checked<ChaseCamera>(registry).needs<Camera>().needs<Transform>();
  logic::add_checked<TopDownCamera>(registry).needs<Camera>().needs<Transform>();
  registry.add_system("gameplay.cameras", Stage::transforms, move_game_cameras)
      .after("camera.follow")
      .before("transform.loners")
      .only_for<ChaseCamera, TopDownCamera>();
}

}  // namespace orrery
