#include <orrery/world/polygons/boolean.hpp>
#include <orrery/world/polygons/detail/edits/guard.hpp>
#include <orrery/world/polygons/faults.hpp>

namespace orrery::polygons {

Guard::Guard(PolygonMesh& mesh, Crossings crossings, std::string hint)
    : mesh_(mesh),
      crossings_(crossings),
      hint_(std::move(hint)),
      degenerate_(find_degenerate_faces(mesh).size()) {
  for (Face& face : mesh.faces) {
    face.marked = false;
  }
  if (crossings != Crossings::allowed) {
    const auto found = find_crossings(mesh);
    crossings_ = found && found->empty() ? crossings : Crossings::allowed;
  }
}

Result<> Guard::check() {
  ORRERY_TRY(check_structure(mesh_));
  if (crossings_ != Crossings::allowed) {
    ORRERY_TRY_ASSIGN(const std::vector<Fault> found, find_crossings(mesh_));
    if (!found.empty() && crossings_ == Crossings::refused) {
      return fail("self_crossing", "the mesh would cross itself at {}", text_of(found[0].place))
          .hint(hint_);
    }
    if (!found.empty()) {
      ORRERY_TRY_ASSIGN(mesh_, combine({mesh_}, Operation::unite));
      return {};
    }
  }
  const std::vector<Fault> found = find_degenerate_faces(mesh_);
  if (found.size() > degenerate_) {
    return refuse("a face would have no area, or sides that cross,", found.back().place);
  }
  return {};
}

Result<Selection> Guard::finish() {
  ORRERY_TRY(check());
  drop_unused_vertices(mesh_);
  return select_marked(mesh_);
}

Result<Selection> Guard::finish(const Selection& selection) {
  ORRERY_TRY(check());
  const std::vector<Index> numbers = drop_unused_vertices(mesh_);
  Selection result{selection.element};
  for (const Index vertex : selection.vertices) {
    if (numbers[vertex] != no_index) {
      result.vertices.push_back(numbers[vertex]);
    }
  }
  for (const Edge edge : selection.edges) {
    result.edges.push_back({numbers[edge.from], numbers[edge.to]});
  }
  return checked(mesh_, std::move(result));
}

Failure Guard::refuse(std::string_view what, Vec3 place) const {
  return fail("degenerate_mesh", "{} at {}", what, text_of(place)).hint(hint_);
}

}  // namespace orrery::polygons
