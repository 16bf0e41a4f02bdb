#include <orrery/host/play/detail/aiming.hpp>
#include <orrery/host/play/detail/commands.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::detail {
namespace {

constexpr Vec3 first_position{0, 3, 8};

Value camera_value(const WorldView& world, Entity camera) {
  const Viewpoint viewpoint = camera_viewpoint(world, camera);
  Value value = viewpoint_value(viewpoint, camera);
  value.set("near", viewpoint.camera.near);
  value.set("far", viewpoint.camera.far);
  value.set("name", name_of(world, camera));
  value.set("in_use", scene_camera(world) == camera);
  return value;
}

Viewpoint viewpoint_or_default(const WorldView& world, Entity camera) {
  return camera ? camera_viewpoint(world, camera) : Viewpoint{.position = first_position};
}

/// Puts a camera at a viewpoint in the world, whatever its parent. A null one is made.
Result<Value> place(World& world, Entity camera, const Viewpoint& viewpoint) {
  const Entity parent = camera ? parent_of(world, camera) : Entity();
  const Affine above = parent ? world_matrix(world, parent) : Affine();
  const Value transform =
      Value::object({{"position", to_value(inverse(above).point(viewpoint.position))},
                     {"rotation", to_value(inverse(above.rotation()) * viewpoint.rotation)}});
  const Entity placed = camera ? camera : spawn_entity(world, {.name = "Camera"});
  const Result<> set = set_components(
      world, placed,
      Value::object({{"Transform", transform}, {"Camera", to_value(viewpoint.camera)}}));
  if (!set) {
    // A script may catch the error and carry on.
    world.despawn(camera ? Entity() : placed);
    return fail(set.error());
  }
  if (world.tick() > 0) {
    mark_teleport(world, placed);
  }
  Value reply = camera_value(world, placed);
  reply.set("created", !camera);
  return reply;
}

struct LookAt {
  Value target;
  std::optional<Vec3> position;
  std::optional<float> fov;
  Entity camera;
};

void describe(Describer<LookAt>& type) {
  type.name("camera.look_at", "");
  type.field("target", &LookAt::target, "A point [x, y, z], or an entity.").required();
  type.field("position", &LookAt::position, "In the world; by default, where it is.").unit("m");
  type.field("fov", &LookAt::fov, "The vertical field of view; by default, as it is.").unit("rad");
  type.field("camera", &LookAt::camera, camera_doc);
}

Result<Value> look_at(World& world, const LookAt& parameters) {
  ORRERY_TRY_ASSIGN(const Entity camera, choose_camera(world, parameters.camera));
  ORRERY_TRY_ASSIGN(const Vec3 target, read_target(world, parameters.target, "target"));
  Viewpoint viewpoint = viewpoint_or_default(world, camera);
  viewpoint.position = parameters.position.value_or(viewpoint.position);
  viewpoint.camera.fov = parameters.fov.value_or(viewpoint.camera.fov);
  ORRERY_TRY_ASSIGN(const Vec3 direction, direction_between(viewpoint.position, target));
  viewpoint.rotation = Quat::look_along(direction);
  return place(world, camera, viewpoint);
}

struct Frame {
  Entity entity;
  std::optional<Vec3> from;
  float aspect = Framing().aspect;
  Entity camera;
};

void describe(Describer<Frame>& type) {
  type.name("camera.frame", "");
  type.field("entity", &Frame::entity, "The subject, with all below it; by default, every mesh.");
  type.field("from", &Frame::from, format_text("{} By default, as it is.", from_doc));
  type.field("aspect", &Frame::aspect, "The picture's width over its height.").range(0.01, 100);
  type.field("camera", &Frame::camera, camera_doc);
}

Result<Value> frame(World& world, const Frame& parameters) {
  ORRERY_TRY_ASSIGN(const Entity camera, choose_camera(world, parameters.camera));
  ORRERY_TRY_ASSIGN(const Bounds bounds, subject_bounds(world, parameters.entity));
  if (bounds.empty()) {
    return fail("no_place", "the world has no mesh to frame")
        .hint("Spawn something with a MeshRenderer first, or use camera.look_at.");
  }
  const Viewpoint before = viewpoint_or_default(world, camera);
  const bool flat = camera ? before.camera.orthographic() : is_flat(world);
  const Vec3 back = camera || flat ? before.rotation * Vec3{0, 0, 1} : Framing().from;
  Viewpoint viewpoint = frame_bounds(bounds, {.aspect = parameters.aspect,
                                              .fov = before.camera.fov,
                                              .from = parameters.from.value_or(back),
                                              .orthographic = flat});
  // The camera will see more than this subject, so its range only ever grows.
  viewpoint.camera.near = std::min(viewpoint.camera.near, before.camera.near);
  viewpoint.camera.far = std::max(viewpoint.camera.far, before.camera.far);
  return place(world, camera, viewpoint);
}

struct Use {
  Entity camera;
};

void describe(Describer<Use>& type) {
  type.name("camera.use", "");
  type.field("camera", &Use::camera, "An entity that has a Camera.").required();
}

Result<Value> use(World& world, const Use& parameters) {
  ORRERY_TRY_ASSIGN(const Entity camera, choose_camera(world, parameters.camera));
  for (const Entity other : Query<With<ActiveCamera>>(world).entities()) {
    if (other != camera) {
      world.remove<ActiveCamera>(other);
    }
  }
  world.add<ActiveCamera>(camera);
  return camera_value(world, camera);
}

struct Get {
  Entity camera;
};

void describe(Describer<Get>& type) {
  type.name("camera.get", "");
  type.field("camera", &Get::camera, camera_doc);
}

Result<Value> get(World& world, const Get& parameters) {
  ORRERY_TRY_ASSIGN(const Entity camera, choose_camera(world, parameters.camera));
  if (!camera) {
    return fail("no_camera", "the world has no camera").hint("camera.frame makes one.");
  }
  return camera_value(world, camera);
}

}  // namespace

void register_camera_commands(Registry& registry) {
  registry.add_command({"camera.look_at", Effect::edits,
                        "Places and aims a camera. If the world has none, it makes one.",
                        R"({"position": [6, 4, 8], "target": "Crate"})"},
                       look_at);
  registry.add_command(
      {"camera.frame", Effect::edits,
       "Moves a camera so that an entity, or everything, fills its picture. If the "
       "world has none, it makes one.",
       R"({"entity": "Crate", "from": [1, 1, 2]})"},
      frame);
  registry.add_command(
      {"camera.use", Effect::edits, "Makes a camera the one that the world is drawn through.",
       R"({"camera": "Camera"})"},
      use);
  registry.add_command(
      {"camera.get", Effect::reads, "Returns a camera's place, direction and lens.", "{}"}, get);
}

}  // namespace orrery::detail
