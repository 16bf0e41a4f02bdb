#include <orrery/sim/physics/detail/terrain_bodies.hpp>
#include <orrery/world/terrain/height_field.hpp>

namespace orrery::physics {

Collider collider_for(const Terrain& terrain) {
  return {.shape = ColliderShape::height_field,
          .source = {terrain_source},
          .friction = terrain.friction,
          .layer = terrain.physics_layer};
}

std::uint64_t heights_hash(const Services& services, const Terrain& terrain) {
  const auto field = HeightField::of(services, terrain);
  return field ? (*field)->hash() : 0;
}

void describe(Describer<SavedTerrain>& type) {
  type.name("PhysicsTerrain", "A terrain as the last physics step had it.");
  type.field("entity", &SavedTerrain::entity, "It had the Terrain.");
  type.field("form", &SavedTerrain::form, "The fields that give its heights.");
}

void describe(Describer<SavedTerrains>& type) {
  type.name("PhysicsTerrains", "The terrains as the last physics step had them.");
  type.field("terrains", &SavedTerrains::terrains, "In the order of their bodies.");
}

}  // namespace orrery::physics
