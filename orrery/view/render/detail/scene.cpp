#include <orrery/view/render/detail/scene.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>

#include <algorithm>

namespace orrery::detail {

namespace {

/// The entities that have all of `Components`, by rising index. Unlike a query's order, this one
/// does not change when they gain or lose other components.
template <class... Components>
std::vector<Entity> entities_with(const Snapshot& world) {
  std::vector<Entity> entities = Query<With<Components>...>(world).entities();
  std::ranges::sort(entities);
  return entities;
}

Affine placement(const Extract& extract, Entity entity) {
  return extract.blended(entity, *extract.ticks.current().get<WorldTransform>(entity));
}

/// The first entity with a component that a scene should have one of.
template <class Component, class... Others>
std::optional<Entity> the_one(const Snapshot& world, Warnings& warnings) {
  const std::vector<Entity> entities = entities_with<Component, Others...>(world);
  if (entities.empty()) {
    return {};
  }
  if (entities.size() > 1) {
    const std::string& name = type_of<Component>().name;
    warnings.once(fail("ambiguous_view", "{} entities have {}, so the view uses that of {}",
                       entities.size(), name, entity_label(world, entities.front()))
                      .hint(std::is_same_v<Component, Camera>
                                ? "Add ActiveCamera to the one to use."
                                : format_text("Remove {} from all but one.", name))
                      .error(),
                  name);
  }
  return entities.front();
}

}  // namespace

Scene gather_scene(const Extract& extract, Warnings& warnings) {
  const Snapshot& world = extract.ticks.current();
  Scene scene;
  if (const std::optional<Entity> sun = the_one<Sun, WorldTransform>(world, warnings)) {
    scene.sun = {normalize(placement(extract, *sun).z, {0, 1, 0}), *world.get<Sun>(*sun)};
  }
  if (const std::optional<Entity> environment = the_one<Environment>(world, warnings)) {
    scene.environment = *world.get<Environment>(*environment);
  }
  for (const Entity entity : entities_with<PointLight, WorldTransform>(world)) {
    scene.lights.push_back({placement(extract, entity).origin, *world.get<PointLight>(entity)});
  }

  for (const Entity entity : entities_with<Line, WorldTransform>(world)) {
    const Affine map = placement(extract, entity);
    const Line& line = *world.get<Line>(entity);
    scene.lines.push_back({map.point(line.from), map.point(line.to), line.color});
  }
  for (const Overlay::Line& line : extract.overlay.lines) {
    scene.lines.push_back({line.from, line.to, line.color, line.on_top ? 1U : 0U});
  }

  for (const Entity entity : entities_with<Text>(world)) {
    scene.texts.push_back(*world.get<Text>(entity));
  }
  for (const Overlay::Text& text : extract.overlay.texts) {
    scene.texts.push_back(
        {.text = text.text, .anchor = text.anchor, .size = text.size, .color = text.color});
  }
  return scene;
}

std::optional<Viewpoint> choose_camera(const Extract& extract, Warnings& warnings) {
  const Snapshot& world = extract.ticks.current();
  std::optional<Entity> chosen = the_one<ActiveCamera, Camera, WorldTransform>(world, warnings);
  if (!chosen) {
    chosen = the_one<Camera, WorldTransform>(world, warnings);
  }
  return chosen.transform([&](Entity entity) {
    const Affine map = placement(extract, entity);
    return Viewpoint{map.origin, map.rotation(), *world.get<Camera>(entity)};
  });
}

}  // namespace orrery::detail
