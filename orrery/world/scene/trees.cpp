#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/detail/instance.hpp>
#include <orrery/world/scene/detail/loader.hpp>
#include <orrery/world/scene/trees.hpp>

namespace orrery {

Result<std::vector<Entity>> spawn_trees(World& world, const Value& scene) {
  std::set<std::string, std::less<>> ids;
  for (const Value& entry : scene["entities"].items()) {
    ids.emplace(entry["id"].as_string());
  }
  detail::SceneLoader loader(world);
  loader.paste(std::move(ids));
  const Result<> loaded =
      loader.load(scene).and_then([&](const Value&) { return loader.first_grave_fault(); });
  if (!loaded) {
    world.despawn_many(loader.made());
    return fail(loaded.error());
  }
  return std::vector(std::from_range, loader.made());
}

std::vector<std::string> entry_keys(std::span<const Value> entries) {
  return detail::part_keys(entries);
}

}  // namespace orrery
