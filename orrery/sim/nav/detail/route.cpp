// From a goal to the corners of a path.

#include <orrery/sim/nav/detail/route.hpp>
#include <orrery/sim/nav/detail/search.hpp>

namespace orrery::nav {
namespace {

/// A portal, as one who goes through it sees it.
struct Gate {
  Vec3 left;
  Vec3 right;
  std::uint32_t near = no_index;
  std::uint32_t far = no_index;
};

Gate gate_of(const Surface& surface, const Portal& portal, std::uint32_t near, std::uint32_t far) {
  const bool faces_x = portal.side % 2 == 0;
  const auto end = [&](int column) {
    const Vec3 middle = surface.center(column, column, 0);
    return faces_x ? Vec3{surface.edge_x(portal.line), 0, middle.z}
                   : Vec3{middle.x, 0, surface.edge_z(portal.line)};
  };
  // A flow field's portals point the other way.
  const int side = portal.to == far ? portal.side : portal.side ^ 2;
  return side == 0 || side == 3 ? Gate{end(portal.low), end(portal.high), near, far}
                                : Gate{end(portal.high), end(portal.low), near, far};
}

/// Above 0 if `point` is to the right of the line from `from` through `through`.
float rightward(Vec3 from, Vec3 through, Vec3 point) {
  return (through.x - from.x) * (point.z - from.z) - (through.z - from.z) * (point.x - from.x);
}

/// Pulls a string from the last point through the gates to `end`. A corner is added on each side
/// of its gate, so that no leg runs along the edge of a patch.
void pull_string(const Surface& surface, std::vector<Gate>& gates, const Spot& end,
                 std::vector<Waypoint>& points) {
  gates.push_back({level(end.position), level(end.position)});
  Vec3 apex = level(points.back().spot.position);
  for (std::size_t first = 0; first + 1 < gates.size();) {
    std::size_t left = first;
    std::size_t right = first;
    std::size_t turn = gates.size();
    for (std::size_t at = first + 1; at < gates.size() && turn == gates.size(); ++at) {
      if (rightward(apex, gates[left].left, gates[at].right) < 0) {
        turn = left;
        apex = gates[left].left;
      } else if (rightward(apex, gates[right].right, gates[at].left) > 0) {
        turn = right;
        apex = gates[right].right;
      } else if (at == first + 1 && rightward(apex, gates[first].left, gates[first].right) == 0 &&
                 rightward(apex, gates[first].left, gates[at].left) == 0 &&
                 rightward(apex, gates[first].left, gates[at].right) == 0) {
        // All are in one line, so the sides say nothing of what is ahead and what behind.
        turn = first;
        apex = min(max(apex, min(gates[first].left, gates[first].right)),
                   max(gates[first].left, gates[first].right));
      } else {
        left = rightward(apex, gates[left].left, gates[at].left) >= 0 ? at : left;
        right = rightward(apex, gates[right].right, gates[at].right) <= 0 ? at : right;
      }
    }
    if (turn + 1 >= gates.size()) {
      break;
    }
    points.push_back({surface.spot_in(gates[turn].near, apex)});
    points.push_back({surface.spot_in(gates[turn].far, apex)});
    apex = level(points.back().spot.position);
    first = turn + 1;
  }
  points.push_back({end});
  gates.clear();
}

std::vector<Waypoint> walk_corridor(const Surface& surface, const Spot& start,
                                    const Corridor& corridor) {
  std::vector<Waypoint> points{{start}};
  std::vector<Gate> gates;
  std::uint32_t patch = start.patch;
  for (const Hop& hop : corridor.hops) {
    if (hop.link_end != no_index) {
      const BakedLink& link = surface.links[hop.link_end / 2];
      pull_string(surface, gates, link.ends[hop.link_end % 2], points);
      points.push_back({link.ends[1 - hop.link_end % 2], link.entity});
    } else if (surface.is_grid) {
      points.push_back({grid_spot(surface, hop.to)});
    } else {
      gates.push_back(gate_of(surface, surface.portals[hop.portal], patch, hop.to));
    }
    patch = hop.to;
  }
  if (!surface.is_grid || corridor.end.position != points.back().spot.position) {
    pull_string(surface, gates, corridor.end, points);
  }
  return points;
}

/// Leaves out each corner that a straight line passes at no more cost.
void take_shortcuts(const Surface& surface, AreaCosts costs, std::vector<Waypoint>& points) {
  if (points.size() < 3) {
    return;
  }
  const auto leg = [&](std::size_t from, std::size_t to) {
    return points[to].link ? 0
                           : surface.trace(points[from].spot, points[to].spot.position, costs).cost;
  };
  std::size_t kept = 0;
  float so_far = leg(0, 1);
  for (std::size_t at = 1; at + 1 < points.size(); ++at) {
    const float onward = leg(at, at + 1);
    const float direct = points[at].link || points[at + 1].link
                             ? endless
                             : surface.straight_cost(points[kept].spot, points[at + 1].spot, costs);
    if (direct <= (so_far + onward) * 1.0001F) {
      so_far = direct;
    } else {
      points[++kept] = points[at];
      so_far = onward;
    }
  }
  points[++kept] = points.back();
  points.resize(kept + 1);
}

}  // namespace

Spot footing(const Surface& surface, Vec3 point) {
  return surface.nearest(point, 2 * surface.snap + surface.radius + surface.cell_size);
}

Route find_route(const Surface& surface, const Spot& start, Vec3 goal, const RouteWish& wish) {
  const std::uint32_t region = surface.patches[start.patch].region;
  const Spot closest = surface.nearest(goal, endless);
  const Spot end = closest && surface.patches[closest.patch].region == region
                       ? closest
                       : surface.nearest(goal, endless, region);
  if (!end) {
    return {{{start}}};
  }
  Route route;
  float cheapest = 1;
  for (const float cost : wish.costs) {
    cheapest = cost > 0 ? std::min(cheapest, cost) : cheapest;
  }
  if (wish.smooth && surface.straight_cost(start, end, wish.costs) <=
                         length(level(end.position - start.position)) * cheapest * 1.0001F) {
    route.points = {{start}, {end}};
  } else {
    route.points =
        walk_corridor(surface, start, find_corridor(surface, wish.costs, start, end, wish.flow));
    for (int pass = 0; pass < 2 && wish.smooth; ++pass) {
      take_shortcuts(surface, wish.costs, route.points);
    }
  }
  // A goal that is on no floor stands for the nearest one, and for no other.
  const float short_by = surface.gap(route.points.back().spot.position, goal);
  const float least = surface.gap(closest.position, goal);
  route.complete = short_by <= wish.within + 1e-4F ||
                   (short_by <= surface.snap + wish.within &&
                    short_by <= least + (least > 0 ? surface.cell_size / 2 : 0));
  return route;
}

void drape(const Surface& surface, const Spot& from, const Spot& to, std::vector<Vec3>& points) {
  const Vec3 way = to.position - from.position;
  const int steps = std::clamp(whole_below(length(level(way)) * surface.per_metre) + 1, 1, 8192);
  std::vector<Vec3> ground{{from.position.x, surface.ground(from), from.position.z}};
  Spot at = from;
  for (int step = 1; step < steps && !surface.is_grid; ++step) {
    at = surface.slide(
        at, from.position + way * (static_cast<float>(step) / static_cast<float>(steps)));
    ground.push_back({at.position.x, surface.ground(at), at.position.z});
  }
  ground.push_back({to.position.x, surface.ground(to), to.position.z});
  // The slopes from the last point that was kept which pass all since closely enough.
  const float slack = surface.cell_size / 4;
  float lowest = -endless;
  float highest = endless;
  for (std::size_t kept = 0, next = 1; next < ground.size(); ++next) {
    const Vec3 off = ground[next] - ground[kept];
    const float run = std::max(length(level(off)), 1e-6F);
    if (off.y / run < lowest || off.y / run > highest) {
      kept = --next;
      points.push_back(ground[kept]);
      lowest = -endless;
      highest = endless;
    } else {
      lowest = std::max(lowest, (off.y - slack) / run);
      highest = std::min(highest, (off.y + slack) / run);
    }
  }
  points.push_back(ground.back());
}

}  // namespace orrery::nav
