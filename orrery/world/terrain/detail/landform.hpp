#pragma once

#include <orrery/world/assets/texture.hpp>
#include <orrery/world/terrain/height_field.hpp>

#include <atomic>

namespace orrery::detail {

/// A terrain's heights before any brush: its height map and its noise. Any thread may read it.
class Landform {
 public:
  /// `image` is null if it has no source.
  Landform(const Terrain& form, const TextureAsset* image);
  Landform(const Landform&) = delete;
  Landform& operator=(const Landform&) = delete;
  ~Landform();

  [[nodiscard]] std::int32_t chunks_a_side() const { return chunks_a_side_; }
  [[nodiscard]] const HeightChunk& chunk(std::int32_t x, std::int32_t z) const;
  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  /// No height is outside it.
  [[nodiscard]] Vec2 range() const;

 private:
  struct MapPoint {
    float height = 0;
    float slope = 0;  ///< Rise over run.
  };

  [[nodiscard]] MapPoint map_at(std::int32_t x, std::int32_t z) const;
  [[nodiscard]] float height_at(std::int32_t x, std::int32_t z) const;

  Terrain form_;
  std::vector<float> map_;  ///< In metres.
  std::int32_t map_columns_ = 0;
  std::int32_t map_rows_ = 0;
  Vec2 map_range_;
  std::uint64_t hash_ = 0;
  std::int32_t chunks_a_side_;
  mutable std::vector<std::atomic<const HeightChunk*>> chunks_;
};

/// The nearest whole number of steps within highest_terrain.
float to_height_steps(float height);
/// Sets its `low` and `high`.
void measure(HeightChunk& chunk);

}  // namespace orrery::detail
