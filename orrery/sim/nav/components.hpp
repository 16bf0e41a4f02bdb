#pragma once

#include <orrery/world/reflect/describe.hpp>

// What says where agents can walk. Nothing that is baked from these is stored: docs/navigation.md
// has the rules.

namespace orrery {

/// The floors that the static colliders give an agent of one size.
struct NavMesh {
  float agent_radius = 0.4F;
  float agent_height = 1.8F;
  float max_slope = 0.8F;
  float step_height = 0.3F;
  float cell_size = 0;
  std::optional<Vec3> half_extents;
  SharedArray<SharedString> mask;
  float snap = 2;
};

enum class NavPlane : std::uint8_t { xz, xy };

/// Square cells, from the entity's origin along +X, and along +Z or -Y.
struct NavGrid {
  float cell_size = 1;
  SharedArray<SharedString> rows;
  Vec2 size;
  NavPlane plane = NavPlane::xz;
  bool diagonals = true;
  bool colliders = false;
  SharedArray<SharedString> mask;
  float snap = 2;
};

struct NavArea {
  Vec3 half_extents{1, 1, 1};
  SharedString name;
  float cost = 1;
};

struct NavObstacle {
  Vec3 half_extents{0.5F, 0.5F, 0.5F};
  float radius = 0;
  bool enabled = true;
};

enum class NavLinkKind : std::uint8_t { walk, jump };

struct NavLink {
  Vec3 end{0, 0, -2};
  bool both_ways = true;
  NavLinkKind kind = NavLinkKind::walk;
  float cost = 1;
  bool open = true;
};

/// While any entity has one, the window and screenshots show these as lines.
struct NavDebug {
  bool surfaces = true;
  bool paths = true;
};

void describe(Describer<NavMesh>& type);
void describe(Describer<NavPlane>& type);
void describe(Describer<NavGrid>& type);
void describe(Describer<NavArea>& type);
void describe(Describer<NavObstacle>& type);
void describe(Describer<NavLinkKind>& type);
void describe(Describer<NavLink>& type);
void describe(Describer<NavDebug>& type);

}  // namespace orrery
