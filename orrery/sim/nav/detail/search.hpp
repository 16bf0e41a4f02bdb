#pragma once

#include <orrery/sim/nav/detail/surface.hpp>

// A* and Dijkstra's search. Their nodes are the patches of a mesh, and the cells of a grid.

namespace orrery::nav {

/// One step of a way: through a portal, across a link, or to a grid's next cell.
struct Hop {
  std::uint32_t to = no_index;
  std::uint32_t portal = no_index;
  std::uint32_t link_end = no_index;  ///< As in Surface::link_ends: where it sets out.
};

struct Corridor {
  std::vector<Hop> hops;
  Spot end;  ///< The goal, or the nearest place to it that can be reached.
};

/// The first step from each node of the cheapest way to one goal.
struct FlowField {
  std::uint64_t key = 0;
  std::vector<Hop> next;
};

/// The middle of a grid's node.
Spot grid_spot(const Surface& surface, std::uint32_t node);

/// With `flow`, it follows the goal's field, which is made on first use. Any thread may ask.
Corridor find_corridor(const Surface& surface, AreaCosts costs, const Spot& start, const Spot& goal,
                       bool flow);

}  // namespace orrery::nav
