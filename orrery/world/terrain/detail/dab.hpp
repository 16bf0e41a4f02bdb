#pragma once

#include <orrery/world/terrain/ground.hpp>

namespace orrery::detail {

/// One touch of a round brush, or its sweep along a line, on a terrain's grid.
class Dab {
 public:
  /// `from` and `to` are X and Z in the world.
  Dab(const PlacedTerrain& terrain, Vec2 from, Vec2 to, float radius, float hardness);

  /// The points of the grid that it may touch. Both ends are included.
  struct Area {
    std::int32_t left = 0;
    std::int32_t top = 0;
    std::int32_t right = -1;
    std::int32_t bottom = -1;
  };
  [[nodiscard]] const Area& area() const { return area_; }
  /// In cells.
  [[nodiscard]] float radius() const { return radius_; }

  /// A point's numbers, one for each channel, and how hard the brush presses on it, up to 1.
  using Change = FunctionRef<void(std::int32_t x, std::int32_t z, float weight,
                                  std::span<std::int32_t> numbers)>;
  /// Gives how many chunks have changed.
  std::size_t apply(TerrainChunks& chunks, std::size_t channels, Change change) const;

 private:
  [[nodiscard]] float distance_to(float x, float z) const;
  void apply_to_chunk(std::int32_t chunk_x, std::int32_t chunk_z, std::span<std::int32_t> planes,
                      Change change) const;

  Vec2 from_;
  Vec2 way_;
  float radius_;
  float hardness_;
  Area area_;
};

}  // namespace orrery::detail
