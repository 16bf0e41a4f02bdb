#pragma once

#include <orrery/sim/streaming/cell_index.hpp>

#include <map>

namespace orrery {

class WorldView;

struct SplitPlan {
  struct Stayer {
    Entity root;
    std::string reason;
  };

  std::map<CellPlace, std::vector<Entity>> cells;  ///< The roots that go to each.
  std::vector<Stayer> stayers;                     ///< Those that would have gone, but cannot.
};

/// Chooses which of a scene's trees go into cells: `roots`, or without any, all scenery. A tree
/// stays if a reference would lead from one file to another.
SplitPlan plan_split(const WorldView& world, const CellIndex& index, std::span<const Entity> roots);

}  // namespace orrery
