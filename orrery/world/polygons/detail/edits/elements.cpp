// Edits that move, join or remove elements, and make no new shape.

#include <orrery/world/polygons/detail/edits/guard.hpp>
#include <orrery/world/polygons/detail/tidy.hpp>
#include <orrery/world/polygons/faults.hpp>

namespace orrery::polygons {
namespace {

/// The quad of two triangles, if nothing would show that they had been joined.
std::optional<Face> joined(const PolygonMesh& mesh, const Sides::Side& one,
                           const Sides::Side& other) {
  const Face& first = mesh.faces[one.face];
  const Face& second = mesh.faces[other.face];
  const auto of_first = [&](Index step) { return first.corners[(one.corner + step) % 3]; };
  const auto of_second = [&](Index step) { return second.corners[(other.corner + step) % 3]; };
  if (first.corners.size() != 3 || second.corners.size() != 3 || first.smooth != second.smooth ||
      of_first(0).uv != of_second(1).uv || of_first(1).uv != of_second(0).uv ||
      of_first(2).vertex == of_second(2).vertex ||
      dot(normal_of(mesh, first), normal_of(mesh, second)) < 0.99999F) {
    return std::nullopt;
  }
  return quad_of(mesh, one, other);
}

}  // namespace

Result<Selection> move(PolygonMesh& mesh, const Selection& selection, const Affine& map) {
  Guard guard(mesh, Guard::Crossings::allowed,
              "Move it less far. To make vertices one, use shape.merge.");
  for (const Index vertex : converted(mesh, selection, Element::vertex).vertices) {
    mesh.vertices[vertex] = map.point(mesh.vertices[vertex]);
  }
  if (map.determinant() < 0) {
    const Selection whole =
        converted(mesh, converted(mesh, selection, Element::vertex), Element::face);
    if (linked(mesh, whole) == whole) {
      std::ranges::for_each(whole.faces, [&](Index face) { flip(mesh.faces[face]); });
    }
  }
  if (selection.element != Element::face) {
    return guard.finish(selection);
  }
  return guard.finish().transform([&](const Selection&) { return selection; });
}

Result<Selection> merge(PolygonMesh& mesh, const Selection& selection,
                        std::optional<float> distance) {
  Guard guard(mesh, Guard::Crossings::allowed, "Merge other vertices, or fewer.");
  Selection chosen = converted(mesh, selection, Element::vertex);
  const Vec3 middle = center_of(mesh, chosen);
  if (!distance) {
    std::ranges::for_each(chosen.vertices, [&](Index vertex) { mesh.vertices[vertex] = middle; });
  }
  redirect(mesh, weld_targets(mesh, distance.value_or(0), chosen.vertices));
  drop_twin_faces(mesh);
  absorb_slivers(mesh, Precision(bounds_of(mesh)).cell);
  if (mesh.faces.empty()) {
    return guard.refuse("the whole mesh would shrink to nothing", middle);
  }
  return guard.finish(chosen);
}

PolygonMesh take_faces(PolygonMesh& mesh, const Selection& selection) {
  PolygonMesh taken{mesh.vertices, {}, mesh.smooth_angle};
  Index number = 0;
  for (Face& face : std::exchange(mesh.faces, {})) {
    bool goes = std::ranges::binary_search(selection.faces, number++);
    for (std::size_t i = 0; i < face.corners.size(); ++i) {
      goes |=
          std::ranges::binary_search(selection.vertices, face.at(i)) ||
          std::ranges::binary_search(selection.edges, Edge{face.at(i), face.at(i + 1)}.sorted());
    }
    (goes ? taken : mesh).faces.push_back(std::move(face));
  }
  drop_unused_vertices(mesh);
  drop_unused_vertices(taken);
  return taken;
}

Result<Selection> fill(PolygonMesh& mesh, const Selection& selection) {
  Guard guard(mesh, Guard::Crossings::allowed, "shape.repair closes a crack that has no width.");
  if (fill_holes(mesh, converted(mesh, selection, Element::vertex).vertices) == 0) {
    return fail("invalid_selection", "the selection has the whole rim of no hole")
        .hint("Select every edge round one, or leave 'select' out to fill them all.");
  }
  return guard.finish();
}

void join_triangles(PolygonMesh& mesh) {
  const double cell = Precision(bounds_of(mesh)).cell;
  redirect(mesh, weld_targets(mesh, cell));
  absorb_slivers(mesh, cell);
  // The longest edges first: those are the diagonals.
  const Sides sides(mesh);
  std::vector<std::pair<float, Edge>> diagonals;
  for (const Edge edge : sides.edges()) {
    if (sides.along(edge).size() == 1 && sides.along(edge.reversed()).size() == 1) {
      diagonals.emplace_back(-length(mesh.vertices[edge.to] - mesh.vertices[edge.from]), edge);
    }
  }
  std::ranges::sort(diagonals);
  for (const auto& [size, edge] : diagonals) {
    const Sides::Side& one = sides.along(edge)[0];
    const Sides::Side& other = sides.along(edge.reversed())[0];
    if (std::optional<Face> quad = joined(mesh, one, other)) {
      mesh.faces[one.face] = *std::move(quad);
      mesh.faces[other.face] = {};
    }
  }
  drop_empty_faces(mesh);
  drop_unused_vertices(mesh);
}

}  // namespace orrery::polygons
