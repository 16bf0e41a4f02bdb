#pragma once

#include <orrery/base/core/result.hpp>

#include <vector>

namespace orrery {

class Assets;
class Registry;
class World;
class WorldView;

/// For a world whose Assets have just replaced `old`: makes the entities of changed Tiled maps
/// again, with their edits, and the colliders of every tile map.
Result<> reload_tile_maps(World& world, const Assets& old);

/// Why sprites and tile maps show stand-ins, as far as that can be told without reading an image.
std::vector<Error> stand_in_faults(const WorldView& world);

/// register_visual calls it.
void register_sprites(Registry& registry);

}  // namespace orrery
