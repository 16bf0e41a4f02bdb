#pragma once

#include <orrery/sim/nav/detail/surface.hpp>

namespace orrery::nav {

struct Waypoint {
  Spot spot;
  Entity link;  ///< The one that leads here.
};

struct RouteWish {
  AreaCosts costs;
  float within = 0;
  bool flow = false;
  bool smooth = true;
};

struct Route {
  std::vector<Waypoint> points;  ///< The first is the start.
  bool complete = false;
};

/// Where someone who is at `point`, or near it, gets on to the surface.
Spot footing(const Surface& surface, Vec3 point);

/// If it is not complete, it ends as near as it can. Any thread may ask.
Route find_route(const Surface& surface, const Spot& start, Vec3 goal, const RouteWish& wish);

/// Adds points after `from`, ending with `to`, between which straight lines follow the ground.
void drape(const Surface& surface, const Spot& from, const Spot& to, std::vector<Vec3>& points);

}  // namespace orrery::nav
