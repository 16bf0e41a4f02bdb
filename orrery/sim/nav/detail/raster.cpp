// From triangles to the cells of one tile.
//
// What a column gets depends on that column alone, and never on the tile that asks or on the order
// of the triangles. So tiles agree along their edges, and any one can be baked again by itself.

#include <orrery/sim/nav/detail/bake.hpp>

#include <tuple>

namespace orrery::nav {
namespace {

/// Of a column: what only touches it does not count.
constexpr float touch = 0.01F;

/// Something solid in a column.
struct Slab {
  std::uint32_t column = 0;
  float low = endless;
  float high = -endless;
  float floor = -endless;  ///< The highest place in it that is level enough to stand on.

  void take(const Slab& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
    floor = std::max(floor, other.floor);
  }
};

struct Outline {
  std::array<Vec3, 10> points;
  std::size_t count = 0;

  /// The part where `sign` times the coordinate is at least `sign` times `limit`.
  [[nodiscard]] Outline cut(float Vec3::* axis, float limit, float sign) const {
    Outline kept;
    for (std::size_t at = 0, last = count - 1; at < count && kept.count < 9; last = at++) {
      const float before = (points[last].*axis - limit) * sign;
      const float now = (points[at].*axis - limit) * sign;
      if ((before >= 0) != (now >= 0)) {
        kept.points[kept.count++] = lerp(points[last], points[at], before / (before - now));
      }
      if (now >= 0) {
        kept.points[kept.count++] = points[at];
      }
    }
    return kept;
  }

  [[nodiscard]] Bounds bounds() const {
    Bounds all;
    for (const Vec3 point : std::span(points).first(count)) {
      all.include(point);
    }
    return all;
  }
};

class Raster {
 public:
  Raster(const Surface& surface, int tile_x, int tile_z, float least_up)
      : border(border_of(surface)),
        side(tile_side + 2 * border),
        low_x(tile_x * tile_side - border),
        low_z(tile_z * tile_side - border),
        surface_(surface),
        least_up_(least_up) {}

  /// By column, and then from the bottom up.
  std::vector<Slab> slabs(const Solids& solids, std::span<const std::uint32_t> pieces) {
    for (const std::uint32_t number : pieces) {
      const auto [first, count, convex] = solids.pieces[number];
      const std::size_t start = slabs_.size();
      for (std::uint32_t corner = first; corner < first + count; corner += 3) {
        add({{solids.corners[corner], solids.corners[corner + 1], solids.corners[corner + 2]}, 3},
            convex);
      }
      for (const Slab& slab : std::span(slabs_).subspan(start)) {
        own_slab_[slab.column] = no_index;
      }
    }
    std::ranges::sort(slabs_, {},
                      [](const Slab& slab) { return std::pair(slab.column, slab.low); });
    return std::move(slabs_);
  }

  const int border;
  const int side;
  const int low_x;
  const int low_z;

 private:
  void add(Outline triangle, bool convex) {
    const auto& points = triangle.points;
    const Vec3 normal = normalize(cross(points[1] - points[0], points[2] - points[0]));
    const float inset = touch * surface_.cell_size;
    const bool stands = normal.y >= least_up_;
    // A wall of a mesh may lie just between two columns. It belongs to the one behind it.
    for (std::size_t corner = 0; corner < 3 && !convex && !stands; ++corner) {
      triangle.points[corner] -= level(normal) * (3 * inset);
    }
    const Bounds all = triangle.bounds();
    const int last_z = std::min(surface_.column_z(all.high.z), low_z + side - 1);
    for (int z = std::max(surface_.column_z(all.low.z), low_z); z <= last_z; ++z) {
      const Outline row = triangle.cut(&Vec3::z, surface_.edge_z(z) + inset, 1)
                              .cut(&Vec3::z, surface_.edge_z(z + 1) - inset, -1);
      const Bounds strip = row.bounds();
      const int last_x = std::min(surface_.column_x(strip.high.x), low_x + side - 1);
      for (int x = std::max(surface_.column_x(strip.low.x), low_x); x <= last_x; ++x) {
        const float left = surface_.edge_x(x) + inset;
        const float right = surface_.edge_x(x + 1) - inset;
        if (strip.high.x < left || strip.low.x > right) {
          continue;
        }
        const Bounds part = strip.low.y == strip.high.y
                                ? strip
                                : row.cut(&Vec3::x, left, 1).cut(&Vec3::x, right, -1).bounds();
        Slab slab{static_cast<std::uint32_t>((z - low_z) * side + x - low_x), part.low.y,
                  part.high.y};
        if (stands && !part.empty()) {
          const Vec3 off = level(surface_.center(x, z, 0) - points[0]);
          slab.floor = std::clamp(points[0].y - dot(off, normal) / normal.y, slab.low, slab.high);
        }
        if (!part.empty()) {
          keep(slab);
        }
      }
    }
  }

  /// One piece has one slab in a column, which fills a convex solid.
  void keep(const Slab& slab) {
    std::uint32_t& own = own_slab_[slab.column];
    if (own == no_index) {
      own = static_cast<std::uint32_t>(slabs_.size());
      slabs_.push_back(slab);
    } else {
      slabs_[own].take(slab);
    }
  }

  const Surface& surface_;
  float least_up_;
  std::vector<Slab> slabs_;
  std::vector<std::uint32_t> own_slab_ =
      std::vector<std::uint32_t>(static_cast<std::size_t>(side) * side, no_index);
};

/// A floor with enough room above it.
struct Room {
  std::uint32_t column = 0;
  float floor = 0;
  float ceiling = endless;
  int clearance = 1000;  ///< In half columns, from the nearest room at an edge.
  std::array<std::uint32_t, 4> next{no_index, no_index, no_index, no_index};
};

std::vector<Room> find_rooms(const Surface& surface, std::span<const Slab> slabs) {
  std::vector<Room> rooms;
  for (std::size_t at = 0; at < slabs.size();) {
    Slab solid = slabs[at];
    const auto more = [&] { return at < slabs.size() && slabs[at].column == solid.column; };
    while (more() && slabs[at].low < solid.high + surface.height) {
      solid.take(slabs[at++]);
    }
    if (solid.high - solid.floor <= surface.climb) {
      rooms.push_back({solid.column, solid.floor, more() ? slabs[at].low : endless});
    }
  }
  return rooms;
}

void join_rooms(const Surface& surface, std::vector<Room>& rooms, int side) {
  std::vector<std::uint32_t> first(static_cast<std::size_t>(side) * side + 1);
  for (const Room& room : rooms) {
    ++first[room.column + 1];
  }
  for (std::size_t column = 1; column < first.size(); ++column) {
    first[column] += first[column - 1];
  }
  for (Room& room : rooms) {
    for (int way = 0; way < 4; ++way) {
      const int x = static_cast<int>(room.column) % side + side_x[way];
      const int z = static_cast<int>(room.column) / side + side_z[way];
      const bool inside = x >= 0 && z >= 0 && x < side && z < side;
      const int column = inside ? z * side + x : 0;
      for (std::uint32_t at = first[column]; inside && at < first[column + 1]; ++at) {
        const Room& other = rooms[at];
        if (math::abs(other.floor - room.floor) <= surface.climb &&
            std::min(other.ceiling, room.ceiling) - std::max(other.floor, room.floor) >=
                surface.height) {
          room.next[way] = at;
        }
      }
      room.clearance = room.next[way] == no_index ? 0 : room.clearance;
    }
  }
}

void measure_clearance(std::vector<Room>& rooms, int needed) {
  const auto lower = [&](std::uint32_t room, int clearance) {
    if (room != no_index) {
      rooms[room].clearance = std::min(rooms[room].clearance, clearance);
    }
  };
  for (int reached = 0; reached + 2 < needed; ++reached) {
    for (const Room& room : rooms) {
      for (int way = 0; way < 4 && room.clearance == reached; ++way) {
        if (const std::uint32_t next = room.next[way]; next != no_index) {
          lower(next, reached + 2);
          lower(rooms[next].next[(way + 1) % 4], reached + 3);
          lower(rooms[next].next[(way + 3) % 4], reached + 3);
        }
      }
    }
  }
}

/// `first` holds how many cells each column has, one place on.
std::shared_ptr<const FloorTile> closed(std::shared_ptr<FloorTile> tile) {
  for (std::size_t column = 1; column <= tile_columns; ++column) {
    tile->first[column] += tile->first[column - 1];
  }
  return tile->cells.empty() ? nullptr : std::move(tile);
}

}  // namespace

int border_of(const Surface& surface) {
  return surface.is_grid ? 0
                         : std::max(1, -whole_below(0.01F - surface.radius * surface.per_metre));
}

std::shared_ptr<const FloorTile> bake_mesh_tile(const Surface& surface, float max_slope,
                                                const Bounds& limits, const Solids& solids,
                                                std::span<const std::uint32_t> pieces, int x,
                                                int z) {
  constexpr std::uint16_t most_floors = 60;
  Raster raster(surface, x, z, math::cos(max_slope) - 1e-4F);
  std::vector<Room> rooms = find_rooms(surface, raster.slabs(solids, pieces));
  join_rooms(surface, rooms, raster.side);
  measure_clearance(rooms, 2 * raster.border);
  auto tile = std::make_shared<FloorTile>();
  for (const Room& room : rooms) {
    const int across = static_cast<int>(room.column) % raster.side - raster.border;
    const int along = static_cast<int>(room.column) / raster.side - raster.border;
    const Vec3 place = surface.center(x * tile_side + across, z * tile_side + along, room.floor);
    if (room.clearance >= 2 * raster.border &&
        CellBox{0, 0, tile_side - 1, tile_side - 1}.has(across, along) &&
        min(max(place, limits.low), limits.high) == place &&
        tile->first[along * tile_side + across + 1] < most_floors) {
      ++tile->first[along * tile_side + across + 1];
      // Adding 0 makes -0 and 0 one height, whichever triangle came first.
      tile->cells.push_back({room.floor + 0.0F});
    }
  }
  return closed(std::move(tile));
}

std::shared_ptr<const FloorTile> bake_grid_tile(const Surface& surface, const NavGrid& grid,
                                                const CellBox& cells, const Solids& solids,
                                                std::span<const std::uint32_t> pieces, int x,
                                                int z) {
  std::array<bool, tile_columns> blocked{};
  for (const Slab& slab : Raster(surface, x, z, 2).slabs(solids, pieces)) {
    blocked[slab.column] |= surface.upright || (slab.high > surface.origin.y + surface.climb &&
                                                slab.low < surface.origin.y + surface.height);
  }
  auto tile = std::make_shared<FloorTile>();
  for (int column = 0; column < tile_side * tile_side; ++column) {
    const int across = x * tile_side + column % tile_side;
    const int along = z * tile_side + column / tile_side;
    const std::string_view row =
        std::cmp_less(along, grid.rows.size()) ? grid.rows[along].view() : "";
    const char mark = std::cmp_less(across, row.size()) ? row[across] : '.';
    if (cells.has(across, along) && mark != '#' && !blocked[column]) {
      const int area = mark >= '1' && mark <= '9' ? mark - '1' : 0;
      tile->first[column + 1] = 1;
      tile->cells.push_back({surface.origin.y, 0, static_cast<std::uint16_t>(area)});
    }
  }
  return closed(std::move(tile));
}

}  // namespace orrery::nav
