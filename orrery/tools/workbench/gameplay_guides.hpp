#pragma once

#include <orrery/world/overlay/overlay.hpp>

namespace orrery {
class WorldView;
}

namespace orrery::editor {

/// Draws an entity's ranges, its Region, and where its Spawner scatters.
void draw_gameplay_guides(const WorldView& world, Entity entity, Overlay& overlay);

}  // namespace orrery::editor
