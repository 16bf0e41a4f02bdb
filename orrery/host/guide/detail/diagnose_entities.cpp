#include <orrery/host/guide/detail/diagnosis.hpp>
#include <orrery/view/render/sight.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/prefab.hpp>
#include <orrery/world/scene/transform.hpp>

#include <cmath>
#include <map>
#include <set>

namespace orrery::detail {
namespace {

template <class Component>
void check_only_one(const WorldView& world, Findings& findings, std::string fix) {
  const std::vector<Entity> entities = Query<With<Component>>(world).entities();
  if (entities.size() > 1) {
    const Entity used = std::ranges::min(entities);
    findings.warn(fail("ambiguous_view", "{} entities have {}, so the view uses that of {}",
                       entities.size(), type_of<Component>().name, entity_label(world, used))
                      .hint(std::move(fix)),
                  used);
  }
}

void check_sight(const WorldView& world, Entity camera, Findings& findings) {
  const Viewpoint viewpoint = camera_viewpoint(world, camera);
  // A first-person camera is meant to be inside its player.
  const Entity around = mesh_around(world, viewpoint.position);
  const Entity parent = parent_of(world, camera);
  if (around && !std::ranges::contains(subtree_of(world, parent ? parent : camera), around)) {
    findings.warn(fail("camera_inside_mesh", "{} is inside {}, which cannot be seen from there",
                       entity_label(world, camera), entity_label(world, around))
                      .hint("Move the camera out: camera.frame finds a place."),
                  camera);
  } else if (!mesh_bounds(world, world.entities()).empty() &&
             survey(world, viewpoint, {1280, 720}).empty()) {
    findings.warn(fail("sees_nothing", "{} has no mesh in view", entity_label(world, camera))
                      .hint("A camera looks along its -Z, from 'near' to 'far'. camera.frame or "
                            "camera.look_at aims it."),
                  camera);
  }
}

/// The path to the first number that is not finite, such as ".position[1]".
std::optional<std::string> find_unreal(const Value& value) {
  if (value.is_number() && !std::isfinite(value.as_number())) {
    return format_text(" is {}", value.as_number());
  }
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    if (const auto rest = find_unreal(value.items()[i])) {
      return format_text("[{}]{}", i, *rest);
    }
  }
  for (const Member& member : value.members()) {
    if (const auto rest = find_unreal(member.value)) {
      return format_text(".{}{}", member.key.view(), *rest);
    }
  }
  return {};
}

}  // namespace

void diagnose_view(const WorldView& world, Findings& findings) {
  const Entity camera = scene_camera(world);
  if (!camera) {
    findings.warn(fail("no_camera", "the world has no camera")
                      .hint("camera.frame or camera.look_at makes one."));
  } else if (world.has<ActiveCamera>(camera)) {
    check_only_one<ActiveCamera>(world, findings, "Choose one with camera.use.");
  } else {
    check_only_one<Camera>(world, findings, "Choose one with camera.use.");
  }
  check_only_one<Sun>(world, findings, "Remove Sun from all but one.");
  check_only_one<Environment>(world, findings, "Remove Environment from all but one.");
  if (camera) {
    check_sight(world, camera, findings);
  }
}

void diagnose_numbers(const WorldView& world, Findings& findings) {
  for (const Entity entity : world.entities()) {
    // One is enough: the rest of an entity's tend to follow from it.
    for (const Type* type : world.components_of(entity)) {
      if (const auto where = find_unreal(to_value(*type, world.get(entity, *type)))) {
        findings.error(
            fail("not_finite", "{}: {}{}", entity_label(world, entity), type->name, *where)
                .hint("Look for a division by zero, or a number that is far too large, "
                      "here or in an entity above it."),
            entity);
        break;
      }
    }
    const auto* transform = world.get<Transform>(entity);
    if (const Vec3 scale = transform != nullptr ? transform->scale : Vec3{1, 1, 1};
        scale.x == 0 || scale.y == 0 || scale.z == 0) {
      findings.warn(fail("zero_scale", "{} has the scale [{}, {}, {}], which flattens it",
                         entity_label(world, entity), scale.x, scale.y, scale.z)
                        .hint("Use 1 for an axis that is not scaled, and MeshRenderer.visible to "
                              "hide it."),
                    entity);
    }
  }
}

void diagnose_names(const WorldView& world, Findings& findings) {
  // Each instance of a model or a prefab has parts of the same names.
  const std::vector<Entity> parts = expanded_entities(world);
  std::map<std::string_view, std::vector<Entity>> by_name;
  for (const Entity entity : world.entities()) {
    const auto* identity = world.get<Identity>(entity);
    if (identity != nullptr && !identity->name.empty() &&
        !std::ranges::binary_search(parts, entity)) {
      by_name[identity->name.view()].push_back(entity);
    }
  }
  for (const auto& [name, entities] : by_name) {
    if (entities.size() > 1) {
      findings.warn(fail("duplicate_name", "{} entities are named '{}', so that name finds none",
                         entities.size(), name)
                        .hint("Give each its own name with entity.set, or leave them unnamed."),
                    entities[1]);
    }
  }
}

}  // namespace orrery::detail
