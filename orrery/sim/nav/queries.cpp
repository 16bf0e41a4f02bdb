#include <orrery/base/core/random.hpp>
#include <orrery/sim/nav/detail/atlas.hpp>
#include <orrery/sim/nav/detail/route.hpp>
#include <orrery/sim/nav/queries.hpp>

namespace orrery {
namespace {

using namespace nav;

Result<const Surface*> surface_for(World& world, const NavAgent& who, Vec3 position) {
  ORRERY_TRY_ASSIGN(const auto surfaces, surfaces_of(world));
  const PlacedSurface* placed = choose_surface(surfaces, who, position);
  return placed != nullptr ? placed->surface.get() : nullptr;
}

Vec3 on_ground(const Surface& surface, const Spot& spot) {
  return surface.outward({spot.position.x, surface.ground(spot), spot.position.z});
}

}  // namespace

Result<NavPath> find_path(World& world, Vec3 from, Vec3 to, const NavAgent& who, bool smooth) {
  ORRERY_TRY_ASSIGN(const Surface* surface, surface_for(world, who, from));
  if (surface == nullptr) {
    return NavPath{true, {from, to}, {}, length(to - from), length(to - from)};
  }
  NavPath path;
  const Spot start = footing(*surface, surface->inward(from));
  if (!start) {
    return path;
  }
  std::vector<float> storage;
  const AreaCosts costs = costs_for(*surface, who, storage);
  const Route route =
      find_route(*surface, start, surface->inward(to), {costs, who.within, who.flow, smooth});
  path.reachable = route.complete;
  path.points.push_back(surface->inward(on_ground(*surface, start)));
  for (std::size_t at = 1; at < route.points.size(); ++at) {
    const Spot& last = route.points[at - 1].spot;
    const auto& [spot, link] = route.points[at];
    if (link) {
      path.links.push_back(link);
      path.points.push_back(spot.position);
      path.cost += length(spot.position - last.position) *
                   std::ranges::find(surface->links, link, &BakedLink::entity)->link.cost;
    } else {
      drape(*surface, last, spot, path.points);
      path.cost += surface->trace(last, spot.position, costs).cost;
    }
  }
  for (std::size_t at = 0; at < path.points.size(); ++at) {
    path.points[at] = surface->outward(path.points[at]);
    path.length += at > 0 ? length(path.points[at] - path.points[at - 1]) : 0;
  }
  return path;
}

Result<std::optional<Vec3>> nearest_floor(World& world, Vec3 point, float reach,
                                          const NavAgent& who) {
  ORRERY_TRY_ASSIGN(const Surface* surface, surface_for(world, who, point));
  if (surface == nullptr) {
    return point;
  }
  const Spot spot = surface->nearest(surface->inward(point), reach);
  return spot ? std::optional(on_ground(*surface, spot)) : std::nullopt;
}

Result<NavSight> walk_straight(World& world, Vec3 from, Vec3 to, const NavAgent& who) {
  ORRERY_TRY_ASSIGN(const Surface* surface, surface_for(world, who, from));
  if (surface == nullptr) {
    return NavSight{true, to};
  }
  const Spot start = footing(*surface, surface->inward(from));
  if (!start) {
    return NavSight{false, from};
  }
  std::vector<float> storage;
  const Trace trace = surface->trace(start, surface->inward(to), costs_for(*surface, who, storage));
  return NavSight{surface->gap(trace.end.position, surface->inward(to)) == 0,
                  on_ground(*surface, trace.end)};
}

Result<Vec3> stroll(World& world, Vec3 center, float radius, std::uint64_t luck,
                    const NavAgent& who) {
  ORRERY_TRY_ASSIGN(const Surface* surface, surface_for(world, who, center));
  Random random{luck};
  const float angle = random.range(0, 2 * math::pi_f);
  const Vec3 way =
      Vec3{math::cos(angle), 0, math::sin(angle)} * (radius * math::sqrt(random.range(0, 1)));
  ORRERY_TRY_ASSIGN(
      const NavSight sight,
      walk_straight(world, center, center + (surface != nullptr ? surface->outward(way) : way),
                    who));
  return sight.end;
}

}  // namespace orrery
