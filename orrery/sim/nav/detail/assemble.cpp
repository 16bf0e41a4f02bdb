// From bare cells to patches, portals, links and regions.

#include <orrery/base/core/hash.hpp>
#include <orrery/sim/nav/detail/bake.hpp>

#include <bit>
#include <numeric>

namespace orrery::nav {
namespace {

constexpr std::uint16_t no_patch = UINT16_MAX;

/// How far beyond its shape a stamp takes the middles of cells.
float reach_of(const Surface& surface, const FloorStamp& stamp) {
  if (stamp.area != no_index) {
    return stamp.rounding;
  }
  return stamp.rounding + (surface.is_grid ? 0.49F * surface.cell_size : surface.radius);
}

bool covers(const Surface& surface, const FloorStamp& stamp, Vec3 floor) {
  const Vec3 off = floor - stamp.center;
  const float above = stamp.area == no_index ? surface.height : surface.climb;
  const float below = stamp.area == no_index ? 0 : surface.climb;
  if (!surface.upright && (off.y >= stamp.half.y + below || off.y + above <= -stamp.half.y)) {
    return false;
  }
  const Vec2 outside{
      std::max(math::abs(off.x * stamp.axis.x + off.z * stamp.axis.y) - stamp.half.x, 0.0F),
      std::max(math::abs(off.z * stamp.axis.x - off.x * stamp.axis.y) - stamp.half.z, 0.0F)};
  return length(outside) <= reach_of(surface, stamp);
}

/// A cell that is in no patch yet, and that can be in one with `from`.
FloorCell* free_cell(const Surface& surface, FloorTile& tile, int x, int z, const FloorCell& from) {
  const int column = z * tile_side + x;
  for (int at = tile.first[column]; at < tile.first[column + 1]; ++at) {
    FloorCell& cell = tile.cells[at];
    if (cell.patch == no_patch && cell.area == from.area &&
        math::abs(cell.height - from.height) <= surface.climb) {
      return &cell;
    }
  }
  return nullptr;
}

Patch grow_patch(const Surface& surface, FloorTile& tile, int x, int z, FloorCell& seed) {
  Patch patch{{x, z, x, z - 1}, seed.height, seed.area};
  std::array<FloorCell*, tile_side> row{&seed};
  int width = 1;
  while (x + width < tile_side) {
    row[width] = free_cell(surface, tile, x + width, z, *row[width - 1]);
    if (row[width] == nullptr) {
      break;
    }
    ++width;
  }
  patch.box.high_x = x + width - 1;
  for (bool whole = true; whole;) {
    for (FloorCell* cell : std::span(row).first(width)) {
      cell->patch = static_cast<std::uint16_t>(tile.patches.size());
      patch.flat &= cell->height == patch.height;
    }
    whole = ++patch.box.high_z + 1 < tile_side;
    for (int at = 0; at < width && whole; ++at) {
      row[at] = free_cell(surface, tile, x + at, patch.box.high_z + 1, *row[at]);
      whole = row[at] != nullptr &&
              (at == 0 || math::abs(row[at]->height - row[at - 1]->height) <= surface.climb);
    }
  }
  return patch;
}

std::shared_ptr<const FloorTile> finish_tile(const Surface& surface, const FloorTile& bare,
                                             std::span<const FloorStamp* const> stamps, int low_x,
                                             int low_z) {
  auto tile = std::make_shared<FloorTile>();
  tile->cells.reserve(bare.cells.size());
  for (int column = 0; column < tile_side * tile_side; ++column) {
    const int x = low_x + column % tile_side;
    const int z = low_z + column / tile_side;
    for (const FloorCell& cell : column_of(bare, x, z)) {
      std::uint32_t area = cell.area;
      for (const FloorStamp* stamp : stamps) {
        if (area != no_index && covers(surface, *stamp, surface.center(x, z, cell.height))) {
          area = stamp->area;
        }
      }
      if (area != no_index) {
        tile->cells.push_back({cell.height, no_patch, static_cast<std::uint16_t>(area)});
      }
    }
    tile->first[column + 1] = static_cast<std::uint16_t>(tile->cells.size());
  }
  for (int column = 0; column < tile_side * tile_side; ++column) {
    for (int at = tile->first[column]; at < tile->first[column + 1]; ++at) {
      if (tile->cells[at].patch == no_patch) {
        Patch patch =
            grow_patch(surface, *tile, column % tile_side, column / tile_side, tile->cells[at]);
        const CellBox own = patch.box;
        patch.box = {own.low_x + low_x, own.low_z + low_z, own.high_x + low_x, own.high_z + low_z};
        tile->patches.push_back(patch);
      }
    }
  }
  tile->hash = hash_bytes(std::as_bytes(std::span(tile->cells)),
                          hash_bytes(std::as_bytes(std::span(tile->first))));
  return tile;
}

void stamp_tiles(Surface& surface, std::span<const FloorStamp> stamps, const Surface* before) {
  std::vector<std::vector<const FloorStamp*>> by_tile(surface.slots.size());
  const CellBox& tiles = surface.tiles;
  for (const FloorStamp& stamp : stamps) {
    const Vec2 turn{math::abs(stamp.axis.x), math::abs(stamp.axis.y)};
    const float wide = turn.x * stamp.half.x + turn.y * stamp.half.z + reach_of(surface, stamp);
    const float deep = turn.y * stamp.half.x + turn.x * stamp.half.z + reach_of(surface, stamp);
    const int low_x = std::max(surface.column_x(stamp.center.x - wide) >> tile_shift, tiles.low_x);
    const int low_z = std::max(surface.column_z(stamp.center.z - deep) >> tile_shift, tiles.low_z);
    const int high_x = surface.column_x(stamp.center.x + wide) >> tile_shift;
    const int high_z = surface.column_z(stamp.center.z + deep) >> tile_shift;
    for (int z = low_z; z <= std::min(high_z, tiles.high_z); ++z) {
      for (int x = low_x; x <= std::min(high_x, tiles.high_x); ++x) {
        by_tile[surface.slot_number(x, z)].push_back(&stamp);
      }
    }
  }
  for (int z = tiles.low_z; z <= tiles.high_z; ++z) {
    for (int x = tiles.low_x; x <= tiles.high_x; ++x) {
      Surface::Slot& slot = surface.slots[surface.slot_number(x, z)];
      const auto& own = by_tile[surface.slot_number(x, z)];
      for (const FloorStamp* stamp : own) {
        slot.stamp_hash = hash_bytes(std::as_bytes(std::span(stamp, 1)), slot.stamp_hash);
      }
      const Surface::Slot* old = before != nullptr ? before->slot_at(x, z) : nullptr;
      if (old != nullptr && old->bare == slot.bare && old->stamp_hash == slot.stamp_hash) {
        slot.tile = old->tile;
      } else if (slot.bare != nullptr) {
        slot.tile = finish_tile(surface, *slot.bare, own, x * tile_side, z * tile_side);
      }
      slot.first_patch = static_cast<std::uint32_t>(surface.patches.size());
      if (slot.tile != nullptr) {
        surface.patches.append_range(slot.tile->patches);
      }
    }
  }
}

void find_portals(const Surface& surface, const Surface::Slot& slot, std::uint16_t own, int side,
                  std::vector<Portal>& portals) {
  const CellBox& box = surface.patches[slot.first_patch + own].box;
  const bool faces_x = side % 2 == 0;
  const int edge = std::array{box.high_x, box.high_z, box.low_x, box.low_z}[side];
  std::uint32_t last = no_index;
  for (int at = faces_x ? box.low_z : box.low_x; at <= (faces_x ? box.high_z : box.high_x); ++at) {
    const Spot next = surface.beside(
        {{}, faces_x ? edge : at, faces_x ? at : edge, slot.first_patch + own}, side);
    if (next && next.patch == last) {
      portals.back().high = at;
    } else if (next) {
      const Surface::Slot* other = surface.slot_at(next.x >> tile_shift, next.z >> tile_shift);
      portals.push_back({next.patch - other->first_patch, own, static_cast<std::uint8_t>(side),
                         other != &slot, side < 2 ? edge + 1 : edge, at, at});
    }
    last = next.patch;
  }
}

bool has_same_tiles(const Surface& surface, const Surface& before, int x, int z) {
  const auto same = [&](int across, int along) {
    const Surface::Slot* now = surface.slot_at(across, along);
    const Surface::Slot* then = before.slot_at(across, along);
    return (now != nullptr ? now->tile.get() : nullptr) ==
           (then != nullptr ? then->tile.get() : nullptr);
  };
  return same(x, z) && same(x + 1, z) && same(x - 1, z) && same(x, z + 1) && same(x, z - 1);
}

void join_tile(Surface& surface, const Surface* before, int x, int z) {
  Surface::Slot& slot = surface.slots[surface.slot_number(x, z)];
  if (slot.tile == nullptr) {
    return;
  }
  if (before != nullptr && has_same_tiles(surface, *before, x, z)) {
    slot.portals = before->slot_at(x, z)->portals;
  } else {
    std::vector<Portal> portals;
    for (std::size_t edge = 0; edge < slot.tile->patches.size() * 4; ++edge) {
      find_portals(surface, slot, static_cast<std::uint16_t>(edge / 4), static_cast<int>(edge % 4),
                   portals);
    }
    slot.portals = std::make_shared<const std::vector<Portal>>(std::move(portals));
  }
  auto next = slot.portals->begin();
  for (std::size_t own = 0; own < slot.tile->patches.size(); ++own) {
    surface.patches[slot.first_patch + own].first_portal =
        static_cast<std::uint32_t>(surface.portals.size());
    for (; next != slot.portals->end() && next->from == own; ++next) {
      const Surface::Slot* other =
          next->leaves_tile ? surface.slot_at(x + side_x[next->side], z + side_z[next->side])
                            : &slot;
      surface.portals.emplace_back(*next).to += other->first_patch;
    }
    Patch& patch = surface.patches[slot.first_patch + own];
    patch.end_portal = static_cast<std::uint32_t>(surface.portals.size());
    patch.even =
        patch.flat && std::ranges::all_of(std::span(surface.portals).subspan(patch.first_portal),
                                          [&](const Portal& portal) {
                                            const Patch& other = surface.patches[portal.to];
                                            return other.flat && other.height == patch.height;
                                          });
  }
}

void place_links(Surface& surface, std::vector<BakedLink>& links) {
  for (BakedLink& link : links) {
    for (Spot& end : link.ends) {
      end = surface.nearest(end.position, surface.snap + surface.cell_size);
      end.position = surface.is_grid ? surface.center(end.x, end.z, end.position.y) : end.position;
    }
    if (link.ends[0] && link.ends[1]) {
      for (std::uint32_t end = 0; end < 2; ++end) {
        surface.patches[link.ends[end].patch].has_links = true;
        surface.link_ends.emplace_back(link.ends[end].patch, surface.links.size() * 2 + end);
      }
      surface.links.push_back(link);
    }
  }
  std::ranges::sort(surface.link_ends);
}

void find_regions(Surface& surface) {
  std::vector<std::uint32_t> above(surface.patches.size());
  std::iota(above.begin(), above.end(), 0);
  const auto top = [&](std::uint32_t patch) {
    while (above[patch] != patch) {
      patch = above[patch] = above[above[patch]];
    }
    return patch;
  };
  const auto join = [&](std::uint32_t one, std::uint32_t other) {
    one = top(one);
    other = top(other);
    above[std::max(one, other)] = std::min(one, other);
  };
  for (std::uint32_t patch = 0; patch < above.size(); ++patch) {
    for (const Portal& portal : surface.portals_of(patch)) {
      join(patch, portal.to);
    }
  }
  for (const BakedLink& link : surface.links) {
    join(link.ends[0].patch, link.ends[1].patch);
  }
  for (std::uint32_t patch = 0; patch < above.size(); ++patch) {
    surface.patches[patch].region =
        top(patch) == patch ? surface.region_count++ : surface.patches[top(patch)].region;
  }
}

}  // namespace

void assemble(Surface& surface, std::span<const FloorStamp> stamps, std::vector<BakedLink> links,
              const Surface* before) {
  stamp_tiles(surface, stamps, before);
  std::uint64_t hash = hash_bytes(std::as_bytes(std::span(&surface.origin, 1)),
                                  hash_bytes(std::as_bytes(std::span(surface.costs))));
  for (int z = surface.tiles.low_z; z <= surface.tiles.high_z; ++z) {
    for (int x = surface.tiles.low_x; x <= surface.tiles.high_x; ++x) {
      join_tile(surface, before, x, z);
      const auto& tile = surface.slot_at(x, z)->tile;
      hash = hash_combine(hash, tile != nullptr ? tile->hash : 0);
    }
  }
  place_links(surface, links);
  find_regions(surface);
  for (const BakedLink& link : surface.links) {
    hash = hash_combine(hash, link.entity.bits() * 2 + (link.link.both_ways ? 1 : 0));
    hash = hash_bytes(std::as_bytes(std::span(link.ends)), hash);
  }
  surface.signature = static_cast<std::uint32_t>(hash) | 1U;
}

}  // namespace orrery::nav
