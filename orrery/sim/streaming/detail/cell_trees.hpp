#pragma once

#include <orrery/sim/streaming/components.hpp>
#include <orrery/sim/streaming/detail/cell_reader.hpp>

// What streams is a tree: a Streamed root and all below it. At any time a tree is in just one of
// three places: in the world; in its file, if it is as that made it; or among the `kept` of the
// cell where it last stood. A file's tree that is anywhere else, or nowhere, is in its own cell's
// `gone`.

namespace orrery {
class World;
}

namespace orrery::detail {

struct CellMember {
  CellPlace cell;    ///< The one that it goes with.
  CellPlace square;  ///< The one that it stood in when that was decided. A file may differ.
  bool settled = false;
};

void describe(Describer<CellMember>& type);

/// Makes the cell's entities, whole or not at all. `content` is null for a cell with no file.
Result<> wake_cell(World& world, const CellIndex& index, CellRecord& cell,
                   const CellContent* content);
/// Takes them out of the world.
void put_cell_to_sleep(World& world, CellRecord& cell);
/// Likewise for trees that have come into a cell that is not loaded.
void put_trees_to_sleep(World& world, CellRecord& cell, std::span<const Entity> roots);

}  // namespace orrery::detail
