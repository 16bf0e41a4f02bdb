#include <orrery/world/polygons/detail/edits/guard.hpp>
#include <orrery/world/polygons/detail/outline.hpp>
#include <orrery/world/polygons/detail/tidy.hpp>

#include <map>

namespace orrery::polygons {
namespace {

/// Appends the faces that fill some edges, with the look of `like`, and its UVs where it has them.
void fill_edges(const PolygonMesh& mesh, std::span<const Edge> edges, Wide3 normal,
                const Face& like, std::vector<Face>& faces) {
  std::vector<Index> used;
  for (const Edge edge : edges) {
    used.push_back(edge.from);
  }
  sort_distinct(used);
  Outline outline;
  for (const Index vertex : used) {
    outline.points.push_back(Projection(normal).of(widen(mesh.vertices[vertex])));
  }
  for (const Edge edge : edges) {
    outline.edges.push_back({place_of(used, edge.from), place_of(used, edge.to)});
  }
  for (const Patch& patch : patches_of(outline)) {
    Face& face = faces.emplace_back(Face{{}, like.smooth, like.mapped, like.marked});
    for (const Index point : patch.loop) {
      const auto known = std::ranges::find(like.corners, used[point], &Corner::vertex);
      face.corners.push_back(known != like.corners.end() ? *known : Corner{used[point]});
    }
  }
}

class Slicer {
 public:
  Slicer(PolygonMesh& mesh, const Cut& cut) : mesh_(mesh), normal_(widen(normalize(cut.normal))) {
    const double slack = Precision(bounds_of(mesh)).slack;
    for (const Vec3 vertex : mesh.vertices) {
      const double height = dot(widen(vertex) - widen(cut.point), normal_);
      heights_.push_back(std::abs(height) <= slack ? 0 : height);
    }
  }

  [[nodiscard]] bool is_on_plane(Edge edge) const {
    return heights_[edge.from] == 0 && heights_[edge.to] == 0;
  }

  /// Whether a face has a corner in front of the plane, for a `side` of 1, or behind it, for -1.
  [[nodiscard]] bool reaches(const Face& face, double side) const {
    return std::ranges::any_of(face.corners,
                               [&](const Corner& it) { return heights_[it.vertex] * side > 0; });
  }

  /// Neighbours that are not split still get the new vertices on their sides.
  void split(std::span<const Index> numbers) {
    std::map<Edge, Index> crossings;
    for (const Sides sides(mesh_); const Sides::Side& side : sides.all()) {
      const Edge edge = side.edge.sorted();
      if (heights_[edge.from] * heights_[edge.to] < 0 && !crossings.contains(edge) &&
          std::ranges::binary_search(numbers, side.face)) {
        const Wide3 from = widen(mesh_.vertices[edge.from]);
        crossings[edge] =
            mesh_.add_vertex(narrow(from + (widen(mesh_.vertices[edge.to]) - from) * part(edge)));
        heights_.push_back(0);
      }
    }
    std::vector<Face> faces;
    for (Index number = 0; number < mesh_.faces.size(); ++number) {
      const Face& old = mesh_.faces[number];
      Face face{{}, old.smooth, old.mapped};
      for (std::size_t i = 0; i < old.corners.size(); ++i) {
        const Edge edge{old.at(i), old.at(i + 1)};
        face.corners.push_back(old.corners[i]);
        if (const auto found = crossings.find(edge.sorted()); found != crossings.end()) {
          face.corners.push_back(between(old.corners[i], old.corners[(i + 1) % old.corners.size()],
                                         float(part(edge)), found->second));
        }
      }
      if (std::ranges::binary_search(numbers, number) && reaches(face, 1) && reaches(face, -1)) {
        add_half(face, 1, faces);
        add_half(face, -1, faces);
      } else {
        faces.push_back(std::move(face));
      }
    }
    mesh_.faces = std::move(faces);
  }

  void keep(double side, bool cap) {
    std::erase_if(mesh_.faces, [&](const Face& face) {
      return !reaches(face, side) &&
             (reaches(face, -side) || dot(twice_area(mesh_, face), normal_) * side > 0);
    });
    std::vector<Edge> rims;
    for (const Edge edge : cap ? Sides(mesh_).unmatched() : std::vector<Edge>()) {
      if (is_on_plane(edge)) {
        rims.push_back(edge.reversed());
      }
    }
    std::vector<Edge> closed;
    for (const std::vector<Index>& loop : loops_of(std::move(rims))) {
      for (std::size_t i = 0; i < loop.size(); ++i) {
        closed.push_back({loop[i], loop[(i + 1) % loop.size()]});
      }
    }
    fill_edges(mesh_, closed, normal_ * -side, {.marked = true}, mesh_.faces);
  }

 private:
  [[nodiscard]] double part(Edge edge) const {
    return heights_[edge.from] / (heights_[edge.from] - heights_[edge.to]);
  }

  /// Its sides on one side of the plane, closed by edges along the line where the two meet.
  void add_half(const Face& face, double side, std::vector<Face>& faces) const {
    const Wide3 area = twice_area(mesh_, face);
    const Wide3 line = cross(area, normal_);
    std::vector<Edge> edges;
    std::map<std::pair<double, Index>, int> surplus;
    for (std::size_t i = 0; i < face.corners.size(); ++i) {
      const Edge edge{face.at(i), face.at(i + 1)};
      if ((heights_[edge.from] + heights_[edge.to]) * side <= 0) {
        continue;
      }
      edges.push_back(edge);
      for (const Index end : {edge.from, edge.to}) {
        if (heights_[end] == 0) {
          surplus[{dot(widen(mesh_.vertices[end]), line), end}] += end == edge.to ? 1 : -1;
        }
      }
    }
    // A corner that only touches the line from the other side is on this half's outline too.
    for (const Corner& corner : face.corners) {
      if (heights_[corner.vertex] == 0) {
        surplus.try_emplace({dot(widen(mesh_.vertices[corner.vertex]), line), corner.vertex});
      }
    }
    int flow = 0;
    Index last = no_index;
    for (const auto& [place, more] : surplus) {
      const Edge onward{std::exchange(last, place.second), place.second};
      edges.insert(edges.end(), std::abs(flow), flow > 0 ? onward : onward.reversed());
      flow += more;
    }
    fill_edges(mesh_, edges, area, face, faces);
  }

  PolygonMesh& mesh_;
  Wide3 normal_;
  std::vector<double> heights_;
};

}  // namespace

Result<Selection> slice(PolygonMesh& mesh, const Selection& selection, const Cut& cut) {
  Guard guard(mesh, Guard::Crossings::allowed, "Move the plane a little.");
  Slicer slicer(mesh, cut);
  const bool keeps_both = cut.keep == Cut::Keep::both;
  const std::vector<Index> faces =
      converted(mesh, keeps_both ? selection : select_all(mesh, Element::face), Element::face)
          .faces;
  const auto any_reaches = [&](double side) {
    return std::ranges::any_of(faces,
                               [&](Index face) { return slicer.reaches(mesh.faces[face], side); });
  };
  if (!any_reaches(1) || !any_reaches(-1)) {
    const Bounds bounds = bounds_of(mesh);
    return fail("invalid_selection", "the plane through {} does not pass through the faces",
                text_of(cut.point))
        .hint(format_text("It is in the shape's own space, where the mesh goes from {} to {}.",
                          text_of(bounds.low), text_of(bounds.high)));
  }
  slicer.split(faces);
  if (!keeps_both) {
    slicer.keep(cut.keep == Cut::Keep::front ? 1 : -1, cut.cap);
  }
  absorb_slivers(mesh, Precision(bounds_of(mesh)).cell);
  if (!keeps_both && cut.cap) {
    return guard.finish();
  }
  Selection seam = select_all(mesh, Element::edge);
  std::erase_if(seam.edges, [&](Edge edge) { return !slicer.is_on_plane(edge); });
  return guard.finish(seam);
}

}  // namespace orrery::polygons
