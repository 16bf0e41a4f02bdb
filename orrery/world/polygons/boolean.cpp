// All faces are cut where they meet, and a fragment stays if it has the result on one side of it
// and not on the other. Faces in one plane are no special case: they lie in one place, the sides of
// that place decide, and the first face there stands for it.

#include <orrery/world/polygons/boolean.hpp>
#include <orrery/world/polygons/detail/flush.hpp>
#include <orrery/world/polygons/detail/stitch.hpp>
#include <orrery/world/polygons/faults.hpp>
#include <orrery/world/polygons/shading.hpp>

namespace orrery::polygons {
namespace {

bool is_inside(Winding winding, Operation operation) {
  const bool first = winding[0] > 0;
  const bool second = winding[1] > 0;
  return operation == Operation::unite ? first || second
                                       : first && second == (operation == Operation::intersect);
}

}  // namespace

Result<PolygonMesh> combine(std::vector<PolygonMesh> solids, Operation operation) {
  PolygonMesh all{.smooth_angle = solids.front().smooth_angle};
  Shell shell;
  for (Index part = 0; part < solids.size(); ++part) {
    PolygonMesh& solid = solids[part];
    ORRERY_TRY(check_closed(solid));
    if (volume_of(solid) < 0) {
      std::ranges::for_each(solid.faces, flip);
    }
    shade(solid);
    append(all, solid);
    shell.parts.resize(all.faces.size(), part);
  }
  ORRERY_TRY(check_structure(all));
  const Index first_of_second = size_of(solids.front().faces);
  clear_flush_faces(all, first_of_second, operation);
  shell.is_cut.resize(all.faces.size());
  Arrangement arrangement(all, first_of_second);
  for (Index facet = 0; facet < arrangement.facets().size(); ++facet) {
    ORRERY_TRY_ASSIGN(std::vector<Fragment> fragments, arrangement.cut(facet));
    for (Fragment& fragment : fragments) {
      const auto [front, back, is_hidden] = arrangement.surroundings_of(fragment);
      const bool flipped = is_inside(front, operation);
      const bool stays = !is_hidden && flipped != is_inside(back, operation);
      if (!stays || flipped) {
        shell.is_cut[arrangement.facets()[facet].face] = true;
      }
      if (stays) {
        shell.pieces.push_back({std::move(fragment), flipped});
      }
    }
  }
  return stitch(all, arrangement, shell);
}

}  // namespace orrery::polygons
