#pragma once

#include <orrery/sim/nav/agent.hpp>
#include <orrery/sim/nav/components.hpp>

// Asking the way. Each bakes what it needs, so only a command, or a system that takes the World,
// may ask. `who` gives the surface and the costs. With no surface, all the ground is open.

namespace orrery {

struct Overlay;

struct NavPath {
  bool reachable = false;    ///< If not, it ends as near as it can.
  std::vector<Vec3> points;  ///< Lines between them follow the ground. Empty with no floor near.
  std::vector<Entity> links;
  float length = 0;
  float cost = 0;
};

/// Without `smooth`, a path on a grid has the middle of each cell that it passes.
Result<NavPath> find_path(World& world, Vec3 from, Vec3 to, const NavAgent& who = {},
                          bool smooth = true);

Result<std::optional<Vec3>> nearest_floor(World& world, Vec3 point, float reach,
                                          const NavAgent& who = {});

struct NavSight {
  bool clear = false;
  Vec3 end;
};

/// How far one gets by walking straight.
Result<NavSight> walk_straight(World& world, Vec3 from, Vec3 to, const NavAgent& who = {});

/// Where one gets by walking straight from `center`, in any direction, for up to `radius`.
Result<Vec3> stroll(World& world, Vec3 center, float radius, std::uint64_t luck,
                    const NavAgent& who = {});

struct NavDoubt {
  Entity entity;
  Error error;
};

/// What is probably not as it was meant: a surface with no floor, an agent or a link that is on
/// none, an agent that is too wide for its mesh.
std::vector<NavDoubt> navigation_doubts(World& world);

/// Adds lines for what `wanted` asks for, up to a limit. It changes no state.
Result<> draw_navigation(World& world, const NavDebug& wanted, Overlay& overlay);

}  // namespace orrery
