#include <orrery/sim/streaming/detail/cell_trees.hpp>
#include <orrery/sim/streaming/detail/parts.hpp>
#include <orrery/sim/streaming/module.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery {
namespace {

/// Another file is another world, so the cells of the last one go, and are forgotten.
Result<> follow_grid_source(World& world, Entity grid, const void* old) {
  if (old != nullptr &&
      static_cast<const CellGrid*>(old)->source == world.get<CellGrid>(grid)->source &&
      world.has<Expansion>(grid)) {
    return {};
  }
  for (CellRecord cell : std::exchange(*world.edit<GridState>(grid), {}).cells) {
    if (cell.state == CellState::loaded) {
      detail::put_cell_to_sleep(world, cell);
    }
  }
  return detail::make_proxies(world, grid);
}

}  // namespace

void register_streaming(Registry& registry) {
  registry.add_file_kind(cell_index_kind());
  registry.add_component<GridState>().sent_to(Audience::nobody).is_derived();
  registry.add_component<CellGrid>()
      .sent_to(Audience::nobody)
      .needs<GridState>()
      .on_set(follow_grid_source)
      .on_remove([](World& world, Entity grid) { world.remove<Expansion>(grid); });
  registry.add_component<CellAnchor>().sent_to(Audience::nobody).needs<Transform>();
  registry.add_component<detail::CellMember>().sent_to(Audience::nobody).is_derived();
  registry.add_component<Streamed>().sent_to(Audience::nobody).needs<detail::CellMember>();
  registry.add_event<CellChanged>();
  registry.add_system("cells.stream", Stage::input, detail::stream_cells)
      .before("scene.change")
      .only_for<CellGrid>();
  detail::register_streaming_commands(registry);
}

}  // namespace orrery
