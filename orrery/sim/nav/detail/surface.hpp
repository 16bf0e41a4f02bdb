#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/sim/nav/components.hpp>

#include <array>
#include <mutex>

// A baked NavMesh or NavGrid. It never changes, and is a pure function of the world.
//
// Space is cut into square columns, each with a cell for every floor that an agent's centre can be
// on. Cells in neighbouring columns are joined if their heights differ by no more than `climb`:
// walls need no record, since the cells beside them have been taken away. Joined cells of one area
// are merged into rectangles, the patches, and searches and rays go from patch to patch.
//
// Here +Y is always up. A grid in the XY plane is turned on its way in and out.

namespace orrery::nav {

inline constexpr int tile_shift = 5;
inline constexpr int tile_side = 1 << tile_shift;
inline constexpr std::size_t tile_columns = std::size_t{tile_side} * tile_side;
inline constexpr std::uint32_t no_index = UINT32_MAX;
inline constexpr float endless = 1e30F;
/// Along +X, +Z, -X and -Z.
inline constexpr std::array<int, 4> side_x{1, 0, -1, 0};
inline constexpr std::array<int, 4> side_z{0, 1, 0, -1};

inline Vec3 level(Vec3 v) {
  return {v.x, 0, v.z};
}

/// Rounds down. What is far outside any surface stays so, and does not overflow.
inline int whole_below(float number) {
  const float kept = number > -1e9F ? std::min(number, 1e9F) : -1e9F;
  const int cut = static_cast<int>(kept);
  return cut - (static_cast<float>(cut) > kept ? 1 : 0);
}

struct FloorCell {
  float height = 0;
  std::uint16_t patch = 0;  ///< Among its tile's.
  std::uint16_t area = 0;
};

/// Columns, with both ends included.
struct CellBox {
  int low_x = 0;
  int low_z = 0;
  int high_x = -1;
  int high_z = -1;

  [[nodiscard]] bool has(int x, int z) const {
    return x >= low_x && x <= high_x && z >= low_z && z <= high_z;
  }
};

struct Patch {
  CellBox box;
  float height = 0;  ///< Of its first cell.
  std::uint16_t area = 0;
  bool flat = true;
  bool even = false;  ///< It and all its neighbours are flat, at one height.
  bool has_links = false;
  std::uint32_t region = 0;  ///< No way leads from one region to another.
  std::uint32_t first_portal = 0;
  std::uint32_t end_portal = 0;
};

struct FloorTile {
  std::array<std::uint16_t, tile_columns + 1> first{};  ///< Each column's cells, the lowest first.
  std::vector<FloorCell> cells;
  std::vector<Patch> patches;
  std::uint64_t hash = 0;
};

/// Where two patches meet.
struct Portal {
  std::uint32_t to = 0;
  std::uint16_t from = 0;  ///< Among its tile's patches.
  std::uint8_t side = 0;
  bool leaves_tile = false;
  int line = 0;  ///< The first column on its higher side.
  int low = 0;   ///< Columns along it.
  int high = 0;
};

/// A place on a surface.
struct Spot {
  Vec3 position;
  int x = 0;
  int z = 0;
  std::uint32_t patch = no_index;

  explicit operator bool() const { return patch != no_index; }
};

struct BakedLink {
  Entity entity;
  std::array<Spot, 2> ends;
  NavLink link;
};

struct AreaKind {
  SharedString name;
  float cost = 1;
};

/// What a metre of each area costs someone. 0 is forbidden.
using AreaCosts = std::span<const float>;

struct Trace {
  Spot end;
  float cost = 0;
  int wall = -1;  ///< The side that stopped it.
};

struct FlowField;

struct Surface {
  struct Slot {
    std::shared_ptr<const FloorTile> bare;  ///< Before obstacles and areas.
    std::shared_ptr<const FloorTile> tile;
    std::shared_ptr<const std::vector<Portal>> portals;  ///< Their `to` is among its tile's.
    std::uint64_t source_hash = 0;
    std::uint64_t stamp_hash = 0;
    std::uint32_t first_patch = 0;
  };

  bool is_grid = false;
  bool diagonals = true;
  bool upright = false;  ///< In the XY plane.
  float cell_size = 1;
  float per_metre = 1;
  float radius = 0;
  float height = 1.8F;
  float climb = 0.3F;
  float snap = 2;
  Vec3 origin;
  CellBox tiles;
  std::vector<Slot> slots;
  std::vector<Patch> patches;
  std::vector<Portal> portals;
  std::vector<BakedLink> links;
  /// A patch, and twice a link's number plus that of its end there. Sorted.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> link_ends;
  std::vector<AreaKind> areas;
  std::vector<float> costs;
  std::uint32_t region_count = 0;
  std::uint64_t ground_key = 0;  ///< Of all that `bare` is made from.
  std::uint64_t stamps_key = 0;
  std::uint32_t signature = 0;  ///< Of the outcome. Agents keep it.

  mutable std::mutex flows_mutex;
  mutable std::vector<std::shared_ptr<const FlowField>> flows;

  [[nodiscard]] Vec3 inward(Vec3 v) const { return upright ? Vec3{v.x, v.z, -v.y} : v; }
  [[nodiscard]] Vec3 outward(Vec3 v) const { return upright ? Vec3{v.x, -v.z, v.y} : v; }
  [[nodiscard]] int column_x(float x) const { return whole_below((x - origin.x) * per_metre); }
  [[nodiscard]] int column_z(float z) const { return whole_below((z - origin.z) * per_metre); }
  [[nodiscard]] float edge_x(int x) const { return origin.x + static_cast<float>(x) * cell_size; }
  [[nodiscard]] float edge_z(int z) const { return origin.z + static_cast<float>(z) * cell_size; }
  [[nodiscard]] Vec3 center(int x, int z, float y) const {
    return {edge_x(x) + cell_size / 2, y, edge_z(z) + cell_size / 2};
  }
  [[nodiscard]] int tiles_across() const { return tiles.high_x - tiles.low_x + 1; }
  [[nodiscard]] std::size_t slot_number(int x, int z) const {
    return static_cast<std::size_t>(z - tiles.low_z) * tiles_across() + (x - tiles.low_x);
  }
  [[nodiscard]] const Slot* slot_at(int x, int z) const {
    return tiles.has(x, z) ? &slots[slot_number(x, z)] : nullptr;
  }
  [[nodiscard]] std::span<const Portal> portals_of(std::uint32_t patch) const {
    return {portals.data() + patches[patch].first_portal,
            portals.data() + patches[patch].end_portal};
  }
  /// The patch across one side of a spot's, which is at that side.
  [[nodiscard]] std::uint32_t patch_across(const Spot& spot, int side) const;

  /// The middle of the column's cell that is nearest to `y`, if that is within `reach`.
  [[nodiscard]] Spot cell_near(int x, int z, float y, float reach) const;
  /// The middle of the next cell on one side, if they are joined.
  [[nodiscard]] Spot beside(const Spot& spot, int side) const;
  [[nodiscard]] float cell_height(std::uint32_t patch, int x, int z) const;
  /// The nearest place in a patch.
  [[nodiscard]] Spot spot_in(std::uint32_t patch, Vec3 point) const;
  /// The floor that feet at `point` stand on. `guess` is a patch that only saves time.
  [[nodiscard]] Spot under(Vec3 point, std::uint32_t guess = no_index) const;
  /// How far a floor is from a goal. One a little below it is right there, and one above is far.
  [[nodiscard]] float gap(Vec3 floor, Vec3 goal) const;
  [[nodiscard]] Spot nearest(Vec3 point, float reach, std::uint32_t region = no_index) const;
  /// The height of the ground, which goes smoothly from cell to cell.
  [[nodiscard]] float ground(const Spot& spot) const;

  /// Walks straight towards `to`, whose height is ignored, as far as there is floor. With costs, it
  /// also stops at what is forbidden.
  [[nodiscard]] Trace trace(const Spot& from, Vec3 to, AreaCosts area_costs = {}) const;
  /// Likewise, but goes on along a wall.
  [[nodiscard]] Spot slide(const Spot& from, Vec3 to) const;
  /// What the straight way costs, or `endless`. On a grid it must keep clear of corners.
  [[nodiscard]] float straight_cost(const Spot& from, const Spot& to, AreaCosts area_costs) const;
  /// For a grid, whose cells reach the walls: moves a spot to `margin` from them.
  [[nodiscard]] Spot keep_clear(Spot spot, float margin) const;
};

inline std::span<const FloorCell> column_of(const FloorTile& tile, int x, int z) {
  const int column = (z & (tile_side - 1)) * tile_side + (x & (tile_side - 1));
  return {tile.cells.data() + tile.first[column], tile.cells.data() + tile.first[column + 1]};
}

/// What a metre costs one who is in that area, even if it is forbidden.
inline float cost_within(AreaCosts costs, std::uint16_t area) {
  return costs[area] > 0 ? costs[area] : 1000;
}

}  // namespace orrery::nav
