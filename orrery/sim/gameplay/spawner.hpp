#pragma once

#include <orrery/world/reflect/describe.hpp>

namespace orrery {

class World;

/// Makes instances of a prefab around itself. They get its Team, if it has one.
struct Spawner {
  AssetRef prefab;
  float every = 1;
  std::uint32_t count = 1;
  std::uint32_t limit = 10;
  std::optional<std::uint32_t> supply;
  float radius = 0;
  bool enabled = true;
  float wait = 0;
  SharedArray<Entity> living;
};

struct Spawned {
  Entity spawner;
  Entity entity;
};

void describe(Describer<Spawner>& type);
void describe(Describer<Spawned>& type);

/// A new root with the prefab's own scale. With no prefab, it has only a Transform.
Result<Entity> spawn_prefab(World& world, const SharedString& prefab, Vec3 position,
                            Quat rotation = {});

}  // namespace orrery
