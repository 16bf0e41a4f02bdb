// Each outline of a tile map is an entity below it with a Collider2D, so physics needs to know
// nothing of tiles. They are the map's Expansion, and so are not saved in scenes. Collider2D
// belongs to a later layer, and is set by name, as a scene would.

#include <orrery/base/core/hash.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/sprites/detail/outlines.hpp>

#include <map>
#include <set>

namespace orrery::detail {
namespace {

constexpr std::string_view collider_name = "Collider2D";

Value collider_for(const TileMap& map, const Outline& outline) {
  return Value::object({{"shape", "chain"},
                        {"points", to_value(SharedArray<Vec2>(outline.points))},
                        {"one_way", outline.one_way},
                        {"friction", map.friction},
                        {"layer", map.physics_layer}});
}

std::uint64_t collider_hash(const Value& collider) {
  std::uint64_t hash = 0;
  for (const std::string_view field : {"points", "one_way", "friction", "layer"}) {
    hash = hash_combine(hash, collider[field].hash());
  }
  return hash;
}

Result<Expansion::Part> spawn_outline(World& world, Entity owner, const std::string& key) {
  const Entity entity = spawn_entity(world, {id_below(world, owner, key), "Tile collider"});
  ORRERY_TRY(set_parent(world, entity, owner));
  return Expansion::Part{key, entity, world.get<Identity>(entity)->name, owner};
}

}  // namespace

Result<> refresh_tile_colliders(World& world, Entity owner) {
  const TileMap map = *world.get<TileMap>(owner);
  const TileSets sets(world, map);
  std::vector<Value> wanted;
  if (map.collision && world.schema().component(collider_name)) {
    for (const Outline& outline : trace_outlines(map, sets)) {
      wanted.push_back(collider_for(map, outline));
    }
  }
  if (wanted.empty()) {
    world.remove<Expansion>(owner);
    return {};
  }

  // An outline that has not changed keeps its entity, so what rests on it stays asleep.
  std::multimap<std::uint64_t, Expansion::Part> spare;
  std::set<std::string, std::less<>> keys;
  if (const auto* expansion = world.get<Expansion>(owner)) {
    for (const Expansion::Part& part : expansion->parts) {
      if (world.alive(part.entity)) {
        spare.emplace(collider_hash(part.components[collider_name]), part);
        keys.emplace(part.key.view());
      }
    }
  }
  std::vector<Expansion::Part> parts(wanted.size());
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (auto same = spare.extract(collider_hash(wanted[index]))) {
      parts[index] = std::move(same.mapped());
    }
  }
  Result<> made;
  std::size_t number = 0;
  for (std::size_t index = 0; made && index < parts.size(); ++index) {
    Expansion::Part& part = parts[index];
    if (part.entity) {
      continue;
    }
    if (spare.empty()) {
      while (keys.contains(std::to_string(++number))) {
      }
      ORRERY_TRY_ASSIGN(part, spawn_outline(world, owner, std::to_string(number)));
    } else {
      part = std::move(spare.extract(spare.begin()).mapped());
    }
    made = set_components(world, part.entity, Value::object({{collider_name, wanted[index]}}));
    part.components = components_value(world, part.entity);
  }
  for (const auto& [hash, part] : spare) {
    world.despawn(part.entity);
  }
  std::erase_if(parts, [](const Expansion::Part& part) { return !part.entity; });
  world.add(owner, Expansion{std::move(parts)});
  return made ? made : fail(made.error()).within("TileMap");
}

}  // namespace orrery::detail
