#pragma once

#include <orrery/sim/physics/detail/body_record.hpp>
#include <orrery/world/terrain/terrain.hpp>

// A Terrain is a static body. Its record has a Collider that stands for it, and the hash of its
// heights as `source_hash`.

namespace orrery {
class Services;
}

namespace orrery::physics {

Collider collider_for(const Terrain& terrain);
/// 0 if its heights cannot be made.
std::uint64_t heights_hash(const Services& services, const Terrain& terrain);

struct SavedTerrain {
  Entity entity;
  Terrain form;
};

/// Beside SavedState: the heights that its terrains had, which a brush may have changed since.
struct SavedTerrains {
  SharedArray<SavedTerrain> terrains;
};

void describe(Describer<SavedTerrain>& type);
void describe(Describer<SavedTerrains>& type);

}  // namespace orrery::physics
