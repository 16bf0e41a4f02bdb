#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/math/bounds.hpp>
#include <orrery/world/terrain/terrain.hpp>

#include <array>

// The one source of a terrain's shape, for physics, scripts, picking and drawing.
//
// - Its grid has `cells + 1` points a side, counted from the corner at -X and -Z. Each cell is two
//   triangles, split from that corner to the opposite one. Places are measured from its middle.
// - Heights are whole steps, so that sculpting adds to them exactly.
// - It never changes, and any thread may read it. A chunk is worked out when it is first read, so a
//   large terrain costs only what is visited. Versions of a terrain share what they have in common.

namespace orrery {

class Services;

namespace detail {
class Landform;
}

inline constexpr float height_step = 1.0F / 1024;

struct HeightChunk {
  std::array<float, terrain_chunk_samples> heights{};
  float low = 0;
  float high = 0;
};

struct GroundPoint {
  Vec3 point;
  Vec3 normal;  ///< Of its triangle.
};

/// One of the two of a cell.
struct GroundTriangle {
  std::int32_t x = 0;
  std::int32_t z = 0;
  std::int32_t half = 0;  ///< 0 for the one towards +Z, and 1 for the one towards +X.
};

struct GroundHit {
  GroundTriangle triangle;
  float fraction = 0;
};

class HeightField {
 public:
  /// From a cache in the Assets, which makes it cheap enough for each use.
  static Result<std::shared_ptr<const HeightField>> of(const Services& services,
                                                       const Terrain& terrain);

  /// `earlier` is null, or has the same landform and gives the chunks that are sculpted alike.
  HeightField(std::shared_ptr<const detail::Landform> landform, Terrain form,
              const HeightField* earlier);

  /// A Terrain with only the fields that this is made from.
  [[nodiscard]] const Terrain& form() const { return form_; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  /// Of all but what is sculpted.
  [[nodiscard]] std::uint64_t landform_hash() const;
  [[nodiscard]] std::int32_t cells() const { return static_cast<std::int32_t>(form_.resolution); }
  [[nodiscard]] float cell_size() const { return form_.size / static_cast<float>(cells()); }
  /// It may be taller than the ground.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

  /// Each index is at most cells() / terrain_chunk_side.
  [[nodiscard]] const HeightChunk& chunk(std::int32_t x, std::int32_t z) const;
  /// The least and the greatest height under the cells of a chunk, or a little beyond those.
  [[nodiscard]] Vec2 range_of_cells(std::int32_t chunk_x, std::int32_t chunk_z) const;
  /// Of a point of the grid, or of the nearest one on its edge.
  [[nodiscard]] float height(std::int32_t x, std::int32_t z) const;
  [[nodiscard]] Vec3 vertex(std::int32_t x, std::int32_t z) const;
  /// Anticlockwise from above.
  [[nodiscard]] std::array<Vec3, 3> corners(GroundTriangle triangle) const;
  [[nodiscard]] Vec3 normal(GroundTriangle triangle) const;
  /// From metres to cells, along either axis.
  [[nodiscard]] float to_grid(float place) const { return (place + form_.size / 2) / cell_size(); }

  /// Nothing beyond its edge.
  [[nodiscard]] std::optional<GroundPoint> under(float x, float z) const;
  /// Where `origin + way * fraction` first meets it, for a fraction up to 1.
  [[nodiscard]] std::optional<GroundHit> raycast(Vec3 origin, Vec3 way,
                                                 bool from_below = false) const;
  /// Visits each cell that `box` may touch as it moves by `way`, in an order that depends on
  /// nothing else. The visitor gives the fraction of the way that still matters.
  using CellVisitor = FunctionRef<float(std::int32_t x, std::int32_t z)>;
  void each_cell_along(const Bounds& box, Vec3 way, CellVisitor visit) const;

 private:
  std::shared_ptr<const detail::Landform> landform_;
  Terrain form_;
  /// Row by row, with null for those that are not sculpted. Empty if none is.
  std::vector<std::shared_ptr<const HeightChunk>> sculpted_;
  Bounds bounds_;
  std::uint64_t hash_ = 0;
};

}  // namespace orrery
