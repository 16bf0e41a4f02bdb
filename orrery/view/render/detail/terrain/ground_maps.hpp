#pragma once

#include <orrery/view/render/detail/fixtures.hpp>
#include <orrery/world/terrain/height_field.hpp>

namespace orrery {
class Scheduler;
}

namespace orrery::detail {

/// Painted chunks as a texture, with a texel for each point of the grid. Four channels are rgba8.
/// One is rg8, with what is above 0 in red and what is below in green.
class PaintMap {
 public:
  /// It sends only the chunks that differ from last time, and has no texture while there are none.
  Result<> update(rhi::Device& device, const TerrainChunks& chunks, std::size_t channels,
                  std::int32_t cells);
  [[nodiscard]] rhi::Texture texture() const { return texture_.texture(); }

 private:
  KeptTexture texture_;
  TerrainChunks shown_;
};

/// A terrain's heights and normals on the GPU, and the bounds of its parts.
class GroundMaps {
 public:
  /// It sends only what a brush has changed. True if it sent anything.
  Result<bool> update(rhi::Device& device, std::shared_ptr<const HeightField> field,
                      Scheduler* scheduler);

  [[nodiscard]] const HeightField& field() const { return *field_; }
  [[nodiscard]] rhi::Texture heights() const { return heights_.texture(); }
  [[nodiscard]] rhi::Texture normals() const { return normals_.texture(); }
  /// The least and the greatest height of a square of cells. Its side is a power of two, and
  /// divides `x` and `z`.
  [[nodiscard]] Vec2 range_of(std::int32_t x, std::int32_t z, std::int32_t side) const;
  /// Likewise for any rectangle, in metres from the terrain's corner.
  [[nodiscard]] Vec2 range_within(Vec2 low, Vec2 high) const;

 private:
  /// For a square of points of the grid.
  Result<> send(rhi::Device& device, std::int32_t x, std::int32_t z, std::int32_t side) const;
  void measure_ranges();

  std::shared_ptr<const HeightField> field_;
  KeptTexture heights_;
  KeptTexture normals_;  ///< A texel for each cell, with mipmaps.
  /// For each chunk of cells, row by row; then for each 2 by 2 of those, and so on.
  std::vector<std::vector<Vec2>> ranges_;
};

}  // namespace orrery::detail
