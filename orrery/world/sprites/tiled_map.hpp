#pragma once

#include <orrery/world/sprites/tiled_file.hpp>

namespace orrery {

struct TiledPrefab {
  SharedString type;
  AssetRef source;

  bool operator==(const TiledPrefab&) const = default;
};

/// Setting this spawns an entity below its owner for each layer and each object of the map, as a
/// Model does for its nodes.
struct TiledMap {
  AssetRef source;
  float pixels_per_meter = 0;
  std::int32_t first_layer = 0;
  bool smooth = false;
  SharedArray<TiledPrefab> prefabs;

  bool operator==(const TiledMap&) const = default;
};

struct TiledProperties {
  SharedString type;
  Value values = Value::object();
  Vec2 size;
  SharedArray<Vec2> points;
};

void describe(Describer<TiledPrefab>& type);
void describe(Describer<TiledMap>& type);
void describe(Describer<TiledProperties>& type);

}  // namespace orrery
