#include <orrery/sim/nav/components.hpp>

namespace orrery {
namespace {

constexpr std::size_t widest_grid = 1024;
constexpr std::string_view snap_doc = "A goal this near to a floor counts as on it.";

Result<> check_mesh(const NavMesh& mesh) {
  if (mesh.step_height * 2 >= mesh.agent_height) {
    return fail("out_of_range", "NavMesh.step_height must be less than half of agent_height")
        .hint("Lower it, and join higher ledges with a NavLink.");
  }
  if (mesh.cell_size > 0 && mesh.cell_size * 16 < mesh.agent_radius) {
    return fail("out_of_range", "NavMesh.cell_size must be at least a sixteenth of agent_radius")
        .hint("Raise it, or leave it at 0 for half the radius.");
  }
  return {};
}

Result<> check_grid(const NavGrid& grid) {
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    const std::string_view text = grid.rows[row].view();
    if (text.size() > widest_grid || row >= widest_grid) {
      return fail("too_large", "a NavGrid has at most {0} by {0} cells", widest_grid)
          .hint("Use larger cells, or a NavMesh.");
    }
    if (const std::size_t odd = text.find_first_not_of("#. 123456789"); odd != text.npos) {
      return fail("unknown_value", "NavGrid.rows[{}] has an unknown character at {}", row, odd)
          .hint("Use '#' for a blocked cell, '.' for an open one, or a cost from 1 to 9.");
    }
  }
  return {};
}

}  // namespace

void describe(Describer<NavMesh>& type) {
  type.name("NavMesh", "The floors that the static colliders give agents of one size.");
  type.field("agent_radius", &NavMesh::agent_radius, "How far they keep from walls and edges.")
      .unit("m")
      .range(0.02, 50);
  type.field("agent_height", &NavMesh::agent_height, "The headroom that they need.")
      .unit("m")
      .range(0.05, 200);
  type.field("max_slope", &NavMesh::max_slope, "The steepest floor.").unit("rad").range(0, 1.4);
  type.field("step_height", &NavMesh::step_height, "The highest step.").unit("m").at_least(0);
  type.field("cell_size", &NavMesh::cell_size, "Its precision. 0 is half the radius.")
      .unit("m")
      .range(0, 50);
  type.field("half_extents", &NavMesh::half_extents,
             "Of a box along the axes, round the entity, that it is kept to.")
      .unit("m")
      .range(0, 1e5);
  type.field("mask", &NavMesh::mask, "The physics layers that count. Empty is all.");
  type.field("snap", &NavMesh::snap, snap_doc).unit("m").range(0, 100);
  type.check<check_mesh>();
}

void describe(Describer<NavPlane>& type) {
  type.name("NavPlane", "Where a grid lies: on the ground, or as in a 2D game.");
  type.values({"xz", "xy"});
}

void describe(Describer<NavGrid>& type) {
  type.name("NavGrid", "Cells to walk on, from the entity's origin along +X, and +Z or -Y.");
  type.field("cell_size", &NavGrid::cell_size, "Of each.").unit("m").range(0.01, 1000);
  type.field("rows", &NavGrid::rows, "'#' is blocked, '.' is open, and a digit is a cost.");
  type.field("size", &NavGrid::size, "Columns and rows, if more than `rows` has. Those are open.")
      .range(0, widest_grid);
  type.field("plane", &NavGrid::plane, "Where it lies.");
  type.field("diagonals", &NavGrid::diagonals, "A path may go to a corner's cell.");
  type.field("colliders", &NavGrid::colliders, "Static colliders block the cells they are in.");
  type.field("mask", &NavGrid::mask, "The physics layers that do. Empty is all.");
  type.field("snap", &NavGrid::snap, snap_doc).unit("m").range(0, 1000);
  type.check<check_grid>();
}

void describe(Describer<NavArea>& type) {
  type.name("NavArea", "A box in which walking has another cost.");
  type.field("half_extents", &NavArea::half_extents, "Of the box.").unit("m").range(0, 1e5);
  type.field("name", &NavArea::name, "For NavAgent.costs.");
  type.field("cost", &NavArea::cost, "Of a metre. No path enters it at 0.").range(0, 1000);
}

void describe(Describer<NavObstacle>& type) {
  type.name("NavObstacle", "Cuts a hole in the floors, and may move.");
  type.field("half_extents", &NavObstacle::half_extents, "Of its box.").unit("m").range(0, 1e5);
  type.field("radius", &NavObstacle::radius, "Above 0, it is a cylinder as high as the box.")
      .unit("m")
      .range(0, 1e5);
  type.field("enabled", &NavObstacle::enabled, "False for a door that is open.");
}

void describe(Describer<NavLinkKind>& type) {
  type.name("NavLinkKind", "How an agent crosses a link: in a line, or in an arc.");
  type.values({"walk", "jump"});
}

void describe(Describer<NavLink>& type) {
  type.name("NavLink", "A way from the floor at this entity to another place.");
  type.field("end", &NavLink::end, "In the entity's space.").unit("m");
  type.field("both_ways", &NavLink::both_ways, "It also leads back.");
  type.field("kind", &NavLink::kind, "How it is crossed.");
  type.field("cost", &NavLink::cost, "Of a metre of it.").range(1, 1000);
  type.field("open", &NavLink::open, "Whether it may be taken.");
}

void describe(Describer<NavDebug>& type) {
  type.name("NavDebug", "While any entity has one, navigation is drawn as lines.");
  type.field("surfaces", &NavDebug::surfaces, "Floors, areas and links.");
  type.field("paths", &NavDebug::paths, "Where each agent is going.");
}

}  // namespace orrery
