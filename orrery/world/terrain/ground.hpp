#pragma once

#include <orrery/world/terrain/height_field.hpp>

// Questions about a world's terrains, in the world's own space.

namespace orrery {

class WorldView;

struct PlacedTerrain {
  Entity entity;
  Vec3 origin;
  std::shared_ptr<const HeightField> field;

  static Result<PlacedTerrain> of(const WorldView& world, Entity entity);
  [[nodiscard]] Bounds bounds() const {
    return {field->bounds().low + origin, field->bounds().high + origin};
  }
};

/// By rising index, or just `only` if that is not null.
Result<std::vector<PlacedTerrain>> placed_terrains(const WorldView& world, Entity only = {});

struct TerrainPoint {
  Entity entity;
  Vec3 point;
  Vec3 normal;
};

/// The highest ground at that place, if there is any.
std::optional<TerrainPoint> ground_at(std::span<const PlacedTerrain> terrains, float x, float z);
/// The first ground, seen from above, from `origin` to `origin + way`.
std::optional<TerrainPoint> ground_along(std::span<const PlacedTerrain> terrains, Vec3 origin,
                                         Vec3 way);

/// How much of each layer lies at a point. What is drawn has more ragged edges.
std::array<float, terrain_layer_count> layers_at(const Terrain& terrain, const HeightField& field,
                                                 const GroundPoint& local);

}  // namespace orrery
