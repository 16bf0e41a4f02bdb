// A proxy is a part of its grid, as a node is of a Model. So the editor shows the whole world
// before any cell is loaded, and a scene's file holds none of them. Only the view reads their
// meshes.

#include <orrery/sim/streaming/detail/parts.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/visual/components.hpp>

#include <set>

namespace orrery::detail {

Result<> make_proxies(World& world, Entity grid) {
  const AssetRef source = world.get<CellGrid>(grid)->source;
  world.remove<Expansion>(grid);
  if (source.path.empty() || !world.alive(grid)) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const auto index,
                    load_cell_index(world.services().get<Assets>(), source.path.view()));
  const auto* identity = world.get<Identity>(grid);
  const std::string owner =
      identity != nullptr ? std::string(identity->id.view()) : to_string(grid);
  std::vector<Expansion::Part> parts;
  Result<> linked;
  for (const CellEntry& cell : index->cells) {
    if (cell.proxy.empty() || !linked) {
      continue;
    }
    const std::string key = to_string(cell.place());
    const SharedString name = "Proxy " + key;
    const Entity proxy = spawn_entity(world, {format_text("{}/{}", owner, key), name},
                                      std::array{&type_of<Transform>(), &type_of<MeshRenderer>()});
    world.edit<Transform>(proxy)->position = index->corner_of(cell.place());
    world.edit<MeshRenderer>(proxy)->mesh = {cell.proxy};
    parts.push_back({key, proxy, name, grid, components_value(world, proxy)});
    linked = set_parent(world, proxy, grid);
  }
  world.add(grid, Expansion{std::move(parts)});
  return linked;
}

void show_proxies(World& world, Entity grid, const GridState& state) {
  const auto* expansion = world.get<Expansion>(grid);
  if (expansion == nullptr) {
    return;
  }
  std::set<std::string, std::less<>> loaded;
  for (const CellRecord& cell : state.cells) {
    if (cell.state == CellState::loaded) {
      loaded.insert(to_string(cell.place));
    }
  }
  for (const Expansion::Part& part : expansion->parts) {
    const auto* look = world.get<MeshRenderer>(part.entity);
    if (const bool shown = !loaded.contains(part.key.view());
        look != nullptr && look->visible != shown) {
      world.edit<MeshRenderer>(part.entity)->visible = shown;
    }
  }
}

}  // namespace orrery::detail
