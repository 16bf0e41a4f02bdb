#include <orrery/sim/nav/detail/surface.hpp>

namespace orrery::nav {
namespace {

/// Of a cell: how far inside it a place is put, so that rounding does not carry it out.
constexpr float cell_inset = 0.02F;

}  // namespace

std::uint32_t Surface::patch_across(const Spot& spot, int side) const {
  const int along = side % 2 == 0 ? spot.z : spot.x;
  for (const Portal& portal : portals_of(spot.patch)) {
    if (portal.side == side && along >= portal.low && along <= portal.high) {
      return portal.to;
    }
  }
  return no_index;
}

Spot Surface::cell_near(int x, int z, float y, float reach) const {
  const Slot* slot = slot_at(x >> tile_shift, z >> tile_shift);
  Spot found;
  if (slot != nullptr && slot->tile != nullptr) {
    for (const FloorCell& cell : column_of(*slot->tile, x, z)) {
      if (const float apart = math::abs(cell.height - y); apart <= reach) {
        reach = apart;
        found = {center(x, z, cell.height), x, z, slot->first_patch + cell.patch};
      }
    }
  }
  return found;
}

float Surface::cell_height(std::uint32_t patch, int x, int z) const {
  if (!patches[patch].flat) {
    const Slot& slot = slots[slot_number(x >> tile_shift, z >> tile_shift)];
    for (const FloorCell& cell : column_of(*slot.tile, x, z)) {
      if (slot.first_patch + cell.patch == patch) {
        return cell.height;
      }
    }
  }
  return patches[patch].height;
}

Spot Surface::beside(const Spot& spot, int side) const {
  return cell_near(spot.x + side_x[side], spot.z + side_z[side],
                   cell_height(spot.patch, spot.x, spot.z), climb);
}

Spot Surface::spot_in(std::uint32_t patch, Vec3 point) const {
  const CellBox& box = patches[patch].box;
  const float inset = cell_inset * cell_size;
  const int x = std::clamp(column_x(point.x), box.low_x, box.high_x);
  const int z = std::clamp(column_z(point.z), box.low_z, box.high_z);
  return {{std::min(std::max(point.x, edge_x(box.low_x) + inset), edge_x(box.high_x + 1) - inset),
           cell_height(patch, x, z),
           std::min(std::max(point.z, edge_z(box.low_z) + inset), edge_z(box.high_z + 1) - inset)},
          x,
          z,
          patch};
}

Spot Surface::under(Vec3 point, std::uint32_t guess) const {
  const int x = column_x(point.x);
  const int z = column_z(point.z);
  if (guess < patches.size() && patches[guess].flat && patches[guess].box.has(x, z) &&
      math::abs(patches[guess].height - point.y) <= climb) {
    return {{point.x, patches[guess].height, point.z}, x, z, guess};
  }
  const float reach = upright ? endless : (height + climb) / 2 + 0.01F;
  Spot spot = cell_near(x, z, point.y, climb);
  spot = spot ? spot : cell_near(x, z, point.y - (height - climb) / 2, reach);
  spot.position = {point.x, spot.position.y, point.z};
  return spot;
}

float Surface::gap(Vec3 floor, Vec3 goal) const {
  const float rise = upright ? 0 : floor.y - goal.y;
  const float apart = std::max({(rise - climb) * 3, -rise - height, 0.0F});
  return length(Vec3{floor.x - goal.x, apart, floor.z - goal.z});
}

Spot Surface::nearest(Vec3 point, float reach, std::uint32_t region) const {
  Spot best = under(point);
  if (slots.empty() || (best && (region == no_index || patches[best.patch].region == region))) {
    return best;
  }
  best = {};
  const auto try_tile = [&](int x, int z) {
    const Slot* slot = slot_at(x, z);
    const std::size_t count = slot != nullptr && slot->tile ? slot->tile->patches.size() : 0;
    for (std::uint32_t own = 0; own < count; ++own) {
      const std::uint32_t patch = slot->first_patch + own;
      if (region == no_index || patches[patch].region == region) {
        const Spot spot = spot_in(patch, point);
        if (const float apart = gap(spot.position, point); apart < reach) {
          reach = apart;
          best = spot;
        }
      }
    }
  };
  const int x = std::clamp(column_x(point.x) >> tile_shift, tiles.low_x, tiles.high_x);
  const int z = std::clamp(column_z(point.z) >> tile_shift, tiles.low_z, tiles.high_z);
  const int rings =
      std::max({x - tiles.low_x, tiles.high_x - x, z - tiles.low_z, tiles.high_z - z});
  try_tile(x, z);
  for (int ring = 1;
       ring <= rings && static_cast<float>((ring - 1) * tile_side) * cell_size < reach; ++ring) {
    for (int along = -ring; along < ring; ++along) {
      try_tile(x + along, z - ring);
      try_tile(x + ring, z + along);
      try_tile(x - along, z + ring);
      try_tile(x - ring, z - along);
    }
  }
  return best;
}

float Surface::ground(const Spot& spot) const {
  const Patch& patch = patches[spot.patch];
  if (patch.even) {
    return patch.height;
  }
  const float own = cell_height(spot.patch, spot.x, spot.z);
  const Vec3 off = (spot.position - center(spot.x, spot.z, 0)) * per_metre;
  float sum = own;
  for (const auto& [side, weight] :
       {std::pair(off.x > 0 ? 0 : 2, off.x), std::pair(off.z > 0 ? 1 : 3, off.z)}) {
    if (!patch.flat || !patch.box.has(spot.x + side_x[side], spot.z + side_z[side])) {
      const Spot next = beside(spot, side);
      sum += next ? (next.position.y - own) * math::abs(weight) : 0;
    }
  }
  return sum;
}

Trace Surface::trace(const Spot& from, Vec3 to, AreaCosts area_costs) const {
  const int goal_x = column_x(to.x);
  const int goal_z = column_z(to.z);
  const Vec3 start = from.position;
  const Vec3 way = level(to - start);
  const float metres = area_costs.empty() ? 0 : length(way);
  Trace trace{from};
  Spot& at = trace.end;
  for (float done = 0;;) {
    const Patch& patch = patches[at.patch];
    const CellBox& box = patch.box;
    const float rate = area_costs.empty() ? 0 : metres * cost_within(area_costs, patch.area);
    if (box.has(goal_x, goal_z)) {
      at = {{to.x, cell_height(at.patch, goal_x, goal_z), to.z}, goal_x, goal_z, at.patch};
      trace.cost += (1 - done) * rate;
      return trace;
    }
    const auto reached = [](float left, float all) { return all != 0 ? left / all : 0; };
    const float by_x = goal_x > box.high_x  ? reached(edge_x(box.high_x + 1) - start.x, way.x)
                       : goal_x < box.low_x ? reached(edge_x(box.low_x) - start.x, way.x)
                                            : endless;
    const float by_z = goal_z > box.high_z  ? reached(edge_z(box.high_z + 1) - start.z, way.z)
                       : goal_z < box.low_z ? reached(edge_z(box.low_z) - start.z, way.z)
                                            : endless;
    const float until = std::clamp(std::min(by_x, by_z), done, 1.0F);
    const Vec3 point = start + way * until;
    trace.cost += (until - done) * rate;
    done = until;
    // It never steps away from the goal's column, so it ends whatever the rounding.
    const auto towards = [](int wanted, int now, int goal, int low, int high) {
      return std::clamp(std::clamp(wanted, std::min(now, goal), std::max(now, goal)), low, high);
    };
    const bool along_x = goal_z >= box.low_z && goal_z <= box.high_z ? true : by_x <= by_z;
    at.x = towards(along_x ? goal_x : column_x(point.x), at.x, goal_x, box.low_x, box.high_x);
    at.z = towards(along_x ? column_z(point.z) : goal_z, at.z, goal_z, box.low_z, box.high_z);
    const int side = along_x ? (goal_x > at.x ? 0 : 2) : (goal_z > at.z ? 1 : 3);
    const std::uint32_t next = patch_across(at, side);
    if (next == no_index || (!area_costs.empty() && area_costs[patches[next].area] == 0 &&
                             area_costs[patch.area] > 0)) {
      at = spot_in(at.patch, point);
      trace.wall = side;
      return trace;
    }
    at = {{}, at.x + side_x[side], at.z + side_z[side], next};
  }
}

Spot Surface::slide(const Spot& from, Vec3 to) const {
  const Trace first = trace(from, to);
  if (first.wall < 0) {
    return first.end;
  }
  const Vec3 at = first.end.position;
  return trace(first.end, first.wall % 2 == 0 ? Vec3{at.x, 0, to.z} : Vec3{to.x, 0, at.z}).end;
}

float Surface::straight_cost(const Spot& from, const Spot& to, AreaCosts area_costs) const {
  const Trace middle = trace(from, to.position, area_costs);
  if (middle.wall >= 0 || math::abs(middle.end.position.y - to.position.y) > climb) {
    return endless;
  }
  if (is_grid) {
    const Vec3 way = normalize(level(to.position - from.position)) * (0.3F * cell_size);
    for (const Vec3 aside : {Vec3{-way.z, 0, way.x}, Vec3{way.z, 0, -way.x}}) {
      if (trace(slide(from, from.position + aside), slide(to, to.position + aside).position).wall >=
          0) {
        return endless;
      }
    }
  }
  return middle.cost;
}

Spot Surface::keep_clear(Spot spot, float margin) const {
  const Vec3 middle = center(spot.x, spot.z, spot.position.y);
  const float room = cell_size / 2 - margin;
  Vec3 off = spot.position - middle;
  const int across = off.x > 0 ? 0 : 2;
  const int along = off.z > 0 ? 1 : 3;
  if (math::abs(off.x) > room && !beside(spot, across)) {
    off.x = std::clamp(off.x, -room, room);
  }
  if (math::abs(off.z) > room && !beside(spot, along)) {
    off.z = std::clamp(off.z, -room, room);
  }
  const Vec3 corner = Vec3{off.x > 0 ? 1.0F : -1.0F, 0, off.z > 0 ? 1.0F : -1.0F} * (cell_size / 2);
  if (length(off - corner) < margin &&
      !cell_near(spot.x + side_x[across], spot.z + side_z[along], middle.y, climb)) {
    off = corner + normalize(off - corner, normalize(-corner)) * margin;
  }
  spot.position = middle + off;
  return spot;
}

}  // namespace orrery::nav
