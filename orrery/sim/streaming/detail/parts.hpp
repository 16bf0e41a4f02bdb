#pragma once

#include <orrery/sim/streaming/components.hpp>

namespace orrery {
class Registry;
class World;
}  // namespace orrery

namespace orrery::detail {

/// The system: loads and unloads the cells that this tick calls for.
void stream_cells(World& world);

/// Gives a CellGrid a part for each cell that has a proxy.
Result<> make_proxies(World& world, Entity grid);
/// Shows those of the cells that are not loaded, and hides the rest.
void show_proxies(World& world, Entity grid, const GridState& state);

void register_streaming_commands(Registry& registry);

}  // namespace orrery::detail
