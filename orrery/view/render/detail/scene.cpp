#include <orrery/view/render/detail/scene.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>

#include <algorithm>

namespace orrery::detail {

namespace {

/// The entities that a query finds, by rising index. Unlike a query's order, this one does not
/// change when they gain or lose other components.
template <class... Terms>
std::vector<Entity> entities_of(const Snapshot& world) {
  std::vector<Entity> entities = Query<Terms...>(world).entities();
  std::ranges::sort(entities);
  return entities;
}

Affine placement(const Extract& extract, Entity entity) {
  return extract.blended(entity, *extract.ticks.current().get<WorldTransform>(entity));
}

/// The first entity with a component that a scene should have one of.
template <class Component, class... Terms>
std::optional<Entity> the_one(const Snapshot& world, Warnings& warnings) {
  const std::vector<Entity> entities = entities_of<With<Component>, Terms...>(world);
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

template <class Light>
void gather_lights(std::vector<PlacedLight>& lights, const Extract& extract) {
  Query<const Light, const WorldTransform>(extract.ticks.current())
      .each([&](Entity entity, const Light& light, const WorldTransform& place) {
        const Affine map = extract.blended(entity, place);
        PlacedLight& added = lights.emplace_back(map.origin, normalize(-map.z, {0, 0, -1}),
                                                 rgb(light.color) * light.intensity, light.range);
        added.shadows = light.shadows;
        added.radius = light.radius;
        if constexpr (std::is_same_v<Light, SpotLight>) {
          added.angle = light.angle;
          added.softness = light.softness;
          added.caustics = light.caustics;
        }
      });
}

template <class Component>
void gather_placed(std::vector<Placed<Component>>& all, const Extract& extract) {
  const Snapshot& world = extract.ticks.current();
  for (const Entity entity : entities_of<With<Component>, With<WorldTransform>>(world)) {
    all.push_back({entity, placement(extract, entity), *world.get<Component>(entity)});
  }
}

void gather_effects(Scene& scene, const Extract& extract, Warnings& warnings) {
  const Snapshot& world = extract.ticks.current();
  if (const std::optional<Entity> one = the_one<Rendering>(world, warnings)) {
    scene.rendering = *world.get<Rendering>(*one);
  }
  if (const std::optional<Entity> one = the_one<ScreenReflections>(world, warnings)) {
    scene.reflections = *world.get<ScreenReflections>(*one);
  }
  gather_placed(scene.reflection_probes, extract);
  gather_placed(scene.volumes, extract);
  gather_placed(scene.fogs, extract);
  gather_placed(scene.decals, extract);
  gather_placed(scene.cutters, extract);
}

template <class T>
std::optional<T> copy_of(const T* value, const std::optional<T>& otherwise = {}) {
  return value != nullptr ? *value : otherwise;
}

}  // namespace

Scene gather_scene(const Extract& extract, Warnings& warnings) {
  const Snapshot& world = extract.ticks.current();
  Scene scene;
  const auto earlier = static_cast<double>(extract.ticks.previous().tick());
  scene.ticks = earlier + (static_cast<double>(world.tick()) - earlier) * extract.fraction;
  const double started = game_seconds(extract.ticks.previous());
  scene.seconds = static_cast<float>(started + (game_seconds(world) - started) * extract.fraction);
  if (const std::optional<Entity> sun = the_one<Sun, With<WorldTransform>>(world, warnings)) {
    scene.sun = {normalize(placement(extract, *sun).z, {0, 1, 0}), *world.get<Sun>(*sun)};
  }
  if (const std::optional<Entity> environment = the_one<Environment>(world, warnings)) {
    scene.environment = *world.get<Environment>(*environment);
  }
  if (const std::optional<Entity> post = the_one<PostProcess, Without<Camera>>(world, warnings)) {
    scene.post = *world.get<PostProcess>(*post);
  }
  scene.shows_stats = Query<With<StatsOverlay>>(world).count() > 0;
  gather_lights<PointLight>(scene.lights, extract);
  gather_lights<SpotLight>(scene.lights, extract);
  gather_effects(scene, extract, warnings);

  for (const Entity entity : entities_of<With<Line>, With<WorldTransform>>(world)) {
    const Affine map = placement(extract, entity);
    const Line& line = *world.get<Line>(entity);
    scene.lines.push_back({map.point(line.from), map.point(line.to), line.color});
  }
  for (const Overlay::Line& line : extract.overlay.lines) {
    scene.lines.push_back({line.from, line.to, line.color, line.on_top ? 1U : 0U});
  }

  for (const Entity entity : entities_of<With<Text>>(world)) {
    scene.texts.push_back(*world.get<Text>(entity));
  }
  for (const Overlay::Text& text : extract.overlay.texts) {
    scene.texts.push_back(
        {.text = text.text, .anchor = text.anchor, .size = text.size, .color = text.color});
  }
  return scene;
}

std::vector<Shot> gather_shots(const Extract& extract, const Scene& scene,
                               const std::optional<Viewpoint>& viewpoint, Entity camera,
                               Warnings& warnings) {
  const Snapshot& world = extract.ticks.current();
  std::vector<Shot> shots;
  const auto add = [&](Entity entity) {
    const Affine map = placement(extract, entity);
    shots.push_back({entity,
                     {map.origin, map.rotation(), *world.get<Camera>(entity)},
                     copy_of(world.get<PostProcess>(entity), scene.post),
                     copy_of(world.get<Viewport>(entity)).value_or(Viewport()),
                     copy_of(world.get<RenderTexture>(entity)),
                     entity});
  };
  using HasPlace = With<WorldTransform>;
  for (const Entity entity : entities_of<With<RenderTexture>, With<Camera>, HasPlace>(world)) {
    const SharedString& name = world.get<RenderTexture>(entity)->name;
    if (std::ranges::none_of(shots, [&](const Shot& it) { return it.texture->name == name; })) {
      add(entity);
    } else {
      warnings.once(
          fail("ambiguous_view", "two cameras draw '{}', so the first one does", name.view())
              .hint("Give each RenderTexture its own name.")
              .error(),
          name.view());
    }
  }
  if (viewpoint) {
    shots.push_back({.viewpoint = *viewpoint,
                     .post = copy_of(world.get<PostProcess>(camera), scene.post),
                     .lens = camera});
    return shots;
  }
  using Whole = Without<Viewport>;
  using Shown = Without<RenderTexture>;
  std::optional<Entity> main =
      the_one<ActiveCamera, With<Camera>, HasPlace, Whole, Shown>(world, warnings);
  main = main ? main : the_one<Camera, HasPlace, Whole, Shown>(world, warnings);
  if (main) {
    add(*main);
  }
  std::vector<Entity> parts = entities_of<With<Viewport>, With<Camera>, HasPlace, Shown>(world);
  std::ranges::stable_sort(parts, {}, [&](Entity it) { return world.get<Viewport>(it)->order; });
  std::ranges::for_each(parts, add);
  return shots;
}

}  // namespace orrery::detail
