#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/prefab.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/sprites/detail/parts.hpp>
#include <orrery/world/sprites/detail/tiled_entities.hpp>

#include <map>

namespace orrery {
namespace {

/// A prefab's own sprites take the place in the drawing that its object has in Tiled.
void place_sprites(World& world, Entity entity, const detail::TiledEntity& plan) {
  if (world.has<Prefab>(entity) && world.has<Sprite>(entity) &&
      plan.settings["Sprite"]["layer"].is_null()) {
    world.edit<Sprite>(entity)->layer = plan.layer;
    world.edit<Sprite>(entity)->order = plan.order;
  }
}

Result<> spawn_tiled(World& world, Entity owner) {
  const TiledMap settings = *world.get<TiledMap>(owner);
  const std::string_view path = settings.source.path.view();
  ORRERY_TRY_ASSIGN(const auto file, load_tiled(world.services().get<Assets>(), path));
  if (!file->is_map) {
    return fail("wrong_kind", "'{}' is a tile set, not a map", path)
        .hint("Name it in a TileMap's tile_sets, or as a Sprite's source.");
  }
  ORRERY_TRY_ASSIGN(const std::vector<detail::TiledEntity> plans,
                    detail::plan_tiled_entities(*file, settings));
  // All are spawned first, since a property may refer to any of them.
  std::vector<Expansion::Part> parts;
  std::map<std::string_view, Entity> by_key;
  for (const detail::TiledEntity& plan : plans) {
    const Entity entity =
        spawn_entity(world, {detail::id_below(world, owner, plan.key), plan.name});
    parts.push_back(
        {plan.key, entity, plan.name, plan.parent >= 0 ? parts[plan.parent].entity : owner});
    by_key[plan.key] = entity;
  }
  const auto find = [&](const Value& key) -> Result<Entity> {
    const auto found = by_key.find(key.as_string());
    return found != by_key.end() ? found->second : Entity();
  };
  Result<> made;
  for (std::size_t index = 0; made && index < parts.size(); ++index) {
    Expansion::Part& part = parts[index];
    const detail::TiledEntity& plan = plans[index];
    made = set_parent(world, part.entity, part.parent)
               .and_then([&] { return set_components(world, part.entity, plan.components, find); })
               .and_then([&] { return set_components(world, part.entity, plan.settings, find); });
    if (made) {
      place_sprites(world, part.entity, plan);
      part.name = world.get<Identity>(part.entity)->name;
      part.components = components_value(world, part.entity);
    } else {
      Error error = fail(made.error()).within(plan.label).error();
      error.line = error.file.empty() ? 0 : error.line;
      made = fail(std::move(error)).in_file(path);
    }
  }
  world.add(owner, Expansion{std::move(parts)});
  if (!made) {
    world.remove<Expansion>(owner);
  }
  return made;
}

Result<> expand_tiled(World& world, Entity owner, const void* old) {
  if (old != nullptr && *static_cast<const TiledMap*>(old) == *world.get<TiledMap>(owner) &&
      world.has<Expansion>(owner)) {
    return {};
  }
  if (world.has<TileMap>(owner)) {
    return fail("conflicting_components", "an entity cannot have both a TiledMap and a TileMap")
        .hint("Put one of them on another entity.");
  }
  const AssetRef source = world.get<TiledMap>(owner)->source;
  if (old != nullptr && static_cast<const TiledMap*>(old)->source == source &&
      world.has<Expansion>(owner)) {
    return expand_again(world, owner, [&] { return spawn_tiled(world, owner); });
  }
  world.remove<Expansion>(owner);
  // A hook of one of the old entities may have despawned the owner.
  return source.path.empty() || !world.alive(owner) ? Result<>() : spawn_tiled(world, owner);
}

}  // namespace

void describe(Describer<TiledPrefab>& type) {
  type.name("TiledPrefab", "The prefab for a class of Tiled's objects.");
  type.field("type", &TiledPrefab::type, "The class.");
  type.field("source", &TiledPrefab::source, "A .prefab file in the project.");
}

void describe(Describer<TiledMap>& type) {
  type.name("TiledMap",
            "A map from Tiled. Its layers and objects become entities below this one, which is at "
            "its top left corner.");
  type.field("source", &TiledMap::source, "A .tmx, .tmj or .json file in the project.");
  type.field("pixels_per_meter", &TiledMap::pixels_per_meter, "With 0, a cell is 1 m wide.")
      .range(0, 1e6);
  type.field("first_layer", &TiledMap::first_layer,
             "The Sprite layer of its rearmost layer. Each next one has one more.")
      .range(-1e9, 1e9);
  type.field("smooth", &TiledMap::smooth,
             "Blends the pixels of its images when they are enlarged.");
  type.field("prefabs", &TiledMap::prefabs, "Objects of these classes become instances.");
}

void describe(Describer<TiledProperties>& type) {
  type.name("TiledProperties", "What Tiled says of the map, layer or object that this entity is.");
  type.field("type", &TiledProperties::type, "Its class.");
  type.field("values", &TiledProperties::values, "Its custom properties, by name.");
  type.field("size", &TiledProperties::size, "The width and height of a map or an object.")
      .unit("m");
  type.field("points", &TiledProperties::points, "Of a polygon or a line, in the entity's space.")
      .unit("m");
}

Result<> detail::reload_tiled_maps(World& world, const Assets& old) {
  for (const Entity owner : Query<With<TiledMap>, With<Expansion>>(world).entities()) {
    if (!world.alive(owner)) {
      continue;
    }
    const SharedString path = world.get<TiledMap>(owner)->source.path;
    ORRERY_TRY_ASSIGN(const auto before, old.tiled(path.view()));
    ORRERY_TRY_ASSIGN(const auto now, world.services().get<Assets>().tiled(path.view()));
    if (before->hash != now->hash) {
      ORRERY_TRY(expand_again(world, owner, [&] { return spawn_tiled(world, owner); }));
    }
  }
  return {};
}

void detail::register_tiled_maps(Registry& registry) {
  registry.add_component<TiledProperties>();
  registry.add_component<TiledMap>()
      .needs<Transform>()
      .on_set(expand_tiled)
      .on_remove([](World& world, Entity owner) { world.remove<Expansion>(owner); });
}

}  // namespace orrery
