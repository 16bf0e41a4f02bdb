#include <orrery/sim/streaming/components.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/query.hpp>

namespace orrery {
namespace {

Result<> check_radii(const CellGrid& grid) {
  if (grid.unload_radius < grid.load_radius) {
    return fail("out_of_range", "CellGrid.unload_radius is {}, which is within load_radius, {}",
                grid.unload_radius, grid.load_radius)
        .hint("Make it the larger, so that a cell does not come and go at the border.");
  }
  return {};
}

}  // namespace

std::uint64_t CellRecord::kept_bytes() const {
  std::uint64_t bytes = 0;
  for (const auto* texts : {&gone, &kept}) {
    for (const SharedString& text : *texts) {
      bytes += text.view().size();
    }
  }
  return bytes;
}

const CellRecord* GridState::find(CellPlace place) const {
  const auto* found = std::ranges::lower_bound(cells, place, {}, &CellRecord::place);
  return found != cells.end() && found->place == place ? found : nullptr;
}

std::uint64_t GridState::used_bytes() const {
  std::uint64_t bytes = 0;
  for (const CellRecord& cell : cells) {
    bytes += cell.state == CellState::loaded ? cell.cost : 0;
  }
  return bytes;
}

void describe(Describer<CellGrid>& type) {
  type.name("CellGrid", "Loads the cells of a large world around each CellAnchor.");
  type.field("source", &CellGrid::source, "A .cells file. cells.split makes one.")
      .asset(AssetKind::text);
  type.field("load_radius", &CellGrid::load_radius, "A cell loads once any of it is this near.")
      .unit("m")
      .range(0, 1e6);
  type.field("unload_radius", &CellGrid::unload_radius, "It stays until none of it is this near.")
      .unit("m")
      .range(0, 1e6);
  type.field("budget", &CellGrid::budget, "What the loaded cells may cost. The nearest come first.")
      .unit("MB")
      .range(0, 1e6);
  type.field("loads_per_tick", &CellGrid::loads_per_tick, "The most that load, and that unload.")
      .range(1, 1024);
  type.check<check_radii>();
}

void describe(Describer<CellAnchor>& type) {
  type.name("CellAnchor", "Cells load around this entity. The one that it stands in always does.");
  type.field("reach", &CellAnchor::reach, "Multiplies the grid's radii.").range(0.001, 1000);
}

void describe(Describer<Streamed>& type) {
  type.name("Streamed",
            "While it has no parent, this entity and all below it load and unload with the cell "
            "that it stands in.");
}

void describe(Describer<CellPlace>& type) {
  type.name("CellPlace", "Where a cell is in its grid.");
  type.field("column", &CellPlace::column, "Along X.");
  type.field("row", &CellPlace::row, "Along the plane's other axis.");
}

void describe(Describer<CellState>& type) {
  type.name("CellState", "Whether a cell's entities are in the world, or why not.");
  type.values({"unloaded", "waiting", "over_budget", "loaded", "failed"});
}

void describe(Describer<CellRecord::Original>& type) {
  using Original = CellRecord::Original;
  type.name("CellOriginal", "A tree of entities that a cell's file gave.");
  type.field("id", &Original::id, "Of its root.");
  type.field("root", &Original::root, "Its handle.");
  type.field("fingerprint", &Original::fingerprint, "A hash of the tree, as it was made.");
}

void describe(Describer<CellRecord>& type) {
  type.name("CellRecord", "What a world knows of a cell beside its file.");
  type.field("place", &CellRecord::place, "Which cell.");
  type.field("state", &CellRecord::state, "Whether it is loaded.");
  type.field("pinned", &CellRecord::pinned, "Whether it is wanted wherever the anchors are.");
  type.field("cost", &CellRecord::cost, "Against the budget, in bytes. 0 while it is not wanted.");
  type.field("originals", &CellRecord::originals, "While it is loaded: what its file gave.");
  type.field("gone", &CellRecord::gone,
             "The ids of the file's roots that are not to be made again.");
  type.field("kept", &CellRecord::kept, "While it is not loaded: trees that differ from any file.");
}

void describe(Describer<GridState>& type) {
  type.name("GridState", "Which cells are loaded, and what has changed in the others.");
  type.field("started", &GridState::started, "Whether the grid has had its first tick.");
  type.field("cells", &GridState::cells, "Sorted by place.");
}

void describe(Describer<CellChanged>& type) {
  type.name("CellChanged", "A cell has been loaded or unloaded, or has failed to load.");
  type.field("column", &CellChanged::column, "Along X.");
  type.field("row", &CellChanged::row, "Along the plane's other axis.");
  type.field("state", &CellChanged::state, "loaded, unloaded or failed.");
}

Result<ActiveGrid> find_grid(const WorldView& world) {
  ActiveGrid grid;
  Query<const CellGrid, const GridState>(world).each(
      [&](Entity entity, const CellGrid& settings, const GridState& state) {
        if (!settings.source.path.empty() && (!grid.entity || entity < grid.entity)) {
          grid = {entity, settings, state};
        }
      });
  if (!grid.entity) {
    return fail("no_grid", "the world has no cells")
        .hint("Give an entity a CellGrid with a source. cells.split does.");
  }
  ORRERY_TRY_ASSIGN(grid.index, load_cell_index(world.services().get<Assets>(),
                                                grid.settings.source.path.view()));
  return grid;
}

}  // namespace orrery
