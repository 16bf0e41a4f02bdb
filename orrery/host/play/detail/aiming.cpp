#include <orrery/host/play/detail/aiming.hpp>
#include <orrery/view/render/sight.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::detail {

Result<Entity> choose_camera(const WorldView& world, Entity given) {
  if (given && !world.has<Camera>(given)) {
    return fail("not_a_camera", "{} has no Camera", entity_label(world, given))
        .hint(R"(Name a camera, or give it one: entity.set with {"Camera": {}}.)");
  }
  return given ? given : scene_camera(world);
}

Result<Bounds> subject_bounds(const WorldView& world, Entity subject) {
  const Bounds bounds = mesh_bounds(world, subject ? subtree_of(world, subject) : world.entities());
  if (!subject || !bounds.empty()) {
    return bounds;
  }
  const auto* place = world.get<WorldTransform>(subject);
  if (place == nullptr || !is_finite(place->matrix.origin)) {
    return fail("no_place", "{} is nowhere in the world", entity_label(world, subject))
        .hint("Name an entity that has a Transform.");
  }
  constexpr Vec3 half{0.5F, 0.5F, 0.5F};
  return Bounds{place->matrix.origin - half, place->matrix.origin + half};
}

Result<Vec3> read_target(const WorldView& world, const Value& target, std::string_view field) {
  const Result<Vec3> point =
      target.is_string() || target.is_entity()
          ? find_entity(world, target)
                .and_then([&](Entity entity) { return subject_bounds(world, entity); })
                .transform(&Bounds::center)
          : from_value<Vec3>(target);
  return point ? point : fail(point.error()).within(field);
}

Result<Vec3> direction_between(Vec3 position, Vec3 target) {
  const float distance = length(target - position);
  if (!(distance > 0) || !math::is_finite(distance)) {
    return fail("out_of_range", "the camera is {} what it is to look at",
                distance > 0 ? "too far from" : "at the very place of")
        .hint("Give it a position a few metres away.");
  }
  return (target - position) / distance;
}

Value viewpoint_value(const Viewpoint& viewpoint, Entity camera) {
  Value value = Value::object({{"camera", camera},
                               {"position", to_value(viewpoint.position)},
                               {"forward", to_value(viewpoint.rotation * Vec3{0, 0, -1})}});
  value.set(viewpoint.camera.orthographic() ? "height" : "fov",
            viewpoint.camera.orthographic() ? viewpoint.camera.height : viewpoint.camera.fov);
  return value;
}

SharedString name_of(const WorldView& world, Entity entity) {
  const auto* identity = world.get<Identity>(entity);
  return identity != nullptr ? identity->name : SharedString();
}

}  // namespace orrery::detail
