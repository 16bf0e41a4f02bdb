#include <orrery/sim/streaming/detail/parts.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <set>

namespace orrery::detail {
namespace {

Value cell_value(const ActiveGrid& grid, CellPlace place) {
  const CellRecord* known = grid.state.find(place);
  const CellRecord cell = known != nullptr ? *known : CellRecord();
  const CellEntry* entry = grid.index->find(place);
  return Value::object({{"column", place.column},
                        {"row", place.row},
                        {"state", to_value(cell.state)},
                        {"scene", entry != nullptr ? Value(entry->scene) : Value()},
                        {"pinned", cell.pinned},
                        {"cost", cell.cost},
                        {"kept_bytes", cell.kept_bytes()}});
}

struct CellStatus {
  bool all = false;
};

void describe(Describer<CellStatus>& type) {
  type.name("cells.status", "");
  type.field("all", &CellStatus::all, "List the cells that are unloaded and unchanged too.");
}

Result<Value> cell_status(World& world, const CellStatus& asked) {
  ORRERY_TRY_ASSIGN(const ActiveGrid grid, find_grid(world));
  std::set<CellPlace> places;
  std::uint64_t kept = 0;
  for (const CellRecord& cell : grid.state.cells) {
    places.insert(cell.place);
    kept += cell.kept_bytes();
  }
  for (const CellEntry& entry : asked.all ? grid.index->cells : SharedArray<CellEntry>()) {
    places.insert(entry.place());
  }
  Value cells = Value::array();
  for (const CellPlace place : places) {
    cells.push(cell_value(grid, place));
  }
  return Value::object(
      {{"grid", grid.entity},
       {"size", grid.index->size},
       {"total", grid.index->cells.size()},
       {"loaded", std::ranges::count(grid.state.cells, CellState::loaded, &CellRecord::state)},
       {"used_bytes", grid.state.used_bytes()},
       {"budget_bytes", grid.settings.budget_bytes()},
       {"kept_bytes", kept},
       {"cells", cells}});
}

struct CellAt {
  Vec3 position;
};

void describe(Describer<CellAt>& type) {
  type.name("cells.at", "");
  type.field("position", &CellAt::position, "In the world.").unit("m").required();
}

Result<Value> cell_at(World& world, const CellAt& asked) {
  ORRERY_TRY_ASSIGN(const ActiveGrid grid, find_grid(world));
  return cell_value(grid, grid.index->place_of(asked.position).value_or(CellPlace()));
}

struct PinCell {
  Vec3 position;
  bool pinned = true;
};

void describe(Describer<PinCell>& type) {
  type.name("cells.pin", "");
  type.field("position", &PinCell::position, "Any point of the cell.").unit("m").required();
  type.field("pinned", &PinCell::pinned, "False leaves it to the anchors again.");
}

Result<Value> pin_cell(World& world, const PinCell& asked) {
  ORRERY_TRY_ASSIGN(ActiveGrid grid, find_grid(world));
  const CellPlace place = grid.index->place_of(asked.position).value_or(CellPlace());
  if (asked.pinned || grid.state.find(place) != nullptr) {
    std::vector<CellRecord>& cells = grid.state.cells.edit();
    auto cell = std::ranges::lower_bound(cells, place, {}, &CellRecord::place);
    cell = cell != cells.end() && cell->place == place ? cell : cells.insert(cell, {place});
    cell->pinned = asked.pinned;
    if (asked.pinned && cell->state != CellState::loaded) {
      cell->state = CellState::waiting;
    }
    *world.edit<GridState>(grid.entity) = grid.state;
  }
  return cell_value(grid, place);
}

}  // namespace

void register_streaming_commands(Registry& registry) {
  registry.add_command(
      {"cells.status", Effect::reads,
       "Returns the budget, and each cell that is loaded, wanted or changed.", "{}"},
      cell_status);
  registry.add_command({"cells.at", Effect::reads, "Returns the cell that a point is in.",
                        R"({"position": [10, 0, 10]})"},
                       cell_at);
  registry.add_command({"cells.pin", Effect::inputs,
                        "Loads a cell as the next tick starts, and keeps it loaded. One that has "
                        "failed is tried again.",
                        R"({"position": [10, 0, 10]})"},
                       pin_cell);
}

}  // namespace orrery::detail
