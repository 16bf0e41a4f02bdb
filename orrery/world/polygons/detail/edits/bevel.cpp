// Each face first draws back from the bevelled edges, by itself. A strip then bridges each such
// edge, and a patch fills what is still open at each vertex.

#include <orrery/world/polygons/detail/edits/guard.hpp>
#include <orrery/world/polygons/detail/edits/look.hpp>
#include <orrery/world/polygons/detail/outline.hpp>
#include <orrery/world/polygons/detail/tidy.hpp>

#include <map>

namespace orrery::polygons {
namespace {

class Beveller {
 public:
  Beveller(PolygonMesh& mesh, const Selection& selection, float width, std::uint32_t segments)
      : mesh_(mesh),
        old_(mesh),
        sides_(mesh),
        width_(width),
        segments_(segments),
        bevels_(mesh.vertices.size()) {
    if (selection.element == Element::vertex) {
      tips_ = selection.vertices;
    } else {
      edges_ = converted(mesh, selection, Element::edge).edges;
    }
  }

  Result<Selection> run() {
    Guard guard(mesh_, Guard::Crossings::refused, "Use a smaller width.");
    ORRERY_TRY(count_bevels());
    place_slides();
    cut_edges_between();
    for (Index face = 0; face < old_.faces.size(); ++face) {
      draw_back(face);
    }
    for (const Sides::Side& side : sides_.all()) {
      const Vec3 way = at(side.edge.to) - at(side.edge.from);
      if (dot(way, at(ends_[side.face][side.corner].to) - at(ends_[side.face][side.corner].from)) <=
          1e-5F * dot(way, way)) {
        return guard.refuse("the bevel would use up the whole edge", at(side.edge.from) + way / 2);
      }
    }
    std::ranges::for_each(edges_, [&](Edge edge) { add_strip(edge); });
    for (Index face = 0; face < old_.faces.size(); ++face) {
      rebuild(face);
    }
    add_patches();
    absorb_slivers(mesh_, Precision(bounds_of(mesh_)).slack);
    return guard.finish();
  }

 private:
  [[nodiscard]] Vec3 at(Index vertex) const { return mesh_.vertices[vertex]; }
  [[nodiscard]] Vec3 way(Edge edge) const { return normalize(at(edge.to) - at(edge.from)); }
  [[nodiscard]] bool is_bevelled(Edge edge) const {
    return std::ranges::binary_search(edges_, edge.sorted());
  }

  Index add_point(Index home, Vec3 position) {
    homes_.push_back(home);
    return mesh_.add_vertex(position);
  }
  /// The old vertex that a vertex was made for.
  [[nodiscard]] Index home_of(Index vertex) const {
    return vertex < old_.vertices.size() ? vertex : homes_[vertex - old_.vertices.size()];
  }

  Result<> count_bevels() {
    for (const Edge edge : edges_) {
      if (sides_.along(edge).size() != 1 || sides_.along(edge.reversed()).size() != 1) {
        return fail("invalid_selection", "the edge [{}, {}], at {}, does not have two faces",
                    edge.from, edge.to, text_of(lerp(at(edge.from), at(edge.to), 0.5F)))
            .hint("Leave it out, or close the mesh with shape.repair.");
      }
      ++bevels_[edge.from];
      ++bevels_[edge.to];
    }
    return {};
  }

  /// Calls `visit` with the two edges that leave each corner of a face: backwards, and onwards.
  template <class Visit>
  void each_corner(const Face& face, const Visit& visit) const {
    const std::size_t count = face.corners.size();
    for (std::size_t i = 0; i < count; ++i) {
      visit(i, Edge{face.at(i), face.at(i + count - 1)}, Edge{face.at(i), face.at(i + 1)});
    }
  }

  /// An edge that stays, beside one that does not, gets a new end some way along itself.
  void place_slides() {
    std::map<Edge, std::vector<float>> distances;
    for (const Face& face : old_.faces) {
      each_corner(face, [&](std::size_t, Edge back, Edge on) {
        if (std::ranges::binary_search(tips_, on.from)) {
          distances[back] = distances[on] = {width_};
        } else if (is_bevelled(back) != is_bevelled(on)) {
          const float sine = length(cross(way(back), way(on)));
          distances[is_bevelled(on) ? back : on].push_back(sine > 0.05F ? width_ / sine : width_);
        }
      });
    }
    for (const auto& [edge, wanted] : distances) {
      const float distance = (wanted.front() + wanted.back()) / 2;
      slides_[edge] = add_point(edge.from, at(edge.from) + way(edge) * distance);
    }
  }

  /// Where a bevel ends against several faces, it cuts the edges that part them too.
  void cut_edges_between() {
    std::vector<std::vector<Vec3>> ends(old_.vertices.size());
    for (const auto& [edge, slide] : slides_) {
      ends[edge.from].push_back(at(slide) - at(edge.from));
    }
    for (const Sides::Side& side : sides_.all()) {
      const std::vector<Vec3>& chord = ends[side.edge.from];
      if (chord.size() != 2 || is_bevelled(side.edge) || slides_.contains(side.edge)) {
        continue;
      }
      const Vec3 across = normalize(chord[1] - chord[0]);
      const Vec3 nearest = chord[0] - across * dot(chord[0], across);
      if (const float lean = dot(way(side.edge), normalize(nearest));
          lean > 0.2F && length(nearest) > width_ / 100) {
        slides_[side.edge] = add_point(
            side.edge.from, at(side.edge.from) + way(side.edge) * (length(nearest) / lean));
      }
    }
  }

  [[nodiscard]] Index slide_of(Edge edge) const {
    const auto found = slides_.find(edge);
    return found != slides_.end() ? found->second : edge.from;
  }

  /// Finds where each side of a face now starts and ends.
  void draw_back(Index number) {
    const Face& face = old_.faces[number];
    const Vec3 normal = normal_of(old_, face);
    std::vector<Edge>& ends = ends_.emplace_back(face.corners.size());
    each_corner(face, [&](std::size_t i, Edge back, Edge on) {
      Index arrival = slide_of(back);
      Index departure = slide_of(on);
      const Vec3 first = cross(way(back), normal);
      const Vec3 second = cross(normal, way(on));
      if (is_bevelled(back) && is_bevelled(on)) {
        const Vec3 step = (first + second) / std::max(1 + dot(first, second), 1e-3F);
        arrival = departure = add_point(on.from, at(on.from) + step * width_);
      } else if (is_bevelled(back) || is_bevelled(on)) {
        // Where the edge that stays does not lead into the face, the bevel needs a point of its
        // own.
        const Vec3 inward = is_bevelled(on) ? second : first;
        const Index slide = is_bevelled(on) ? arrival : departure;
        const bool leads_in = dot(way({on.from, slide}), inward) > 0.05F;
        (is_bevelled(on) ? departure : arrival) =
            leads_in ? slide : add_point(on.from, at(on.from) + inward * width_);
      }
      ends[(i + ends.size() - 1) % ends.size()].to = arrival;
      ends[i].from = departure;
    });
  }

  /// The points across one end of a strip. Two strips that meet by themselves share them.
  std::vector<Index> profile(Edge edge, Edge across, float weight) {
    std::vector<Index>& points = profiles_[across.sorted()];
    if (points.empty()) {
      const Vec3 a = at(across.sorted().from);
      const Vec3 b = at(across.sorted().to);
      const float depth =
          bevels_[edge.from] > 2 ? dot(lerp(a, b, 0.5F) - at(edge.from), way(edge)) : 0;
      const Vec3 corner = at(edge.from) + way(edge) * depth;
      points.push_back(across.sorted().from);
      for (std::uint32_t step = 1; step < segments_; ++step) {
        // A rational Bezier curve, at the parameters that space a circle's arc evenly.
        const float half_turn = std::max(math::acos(weight), 1e-3F);
        const float part = float(step) / float(segments_) - 0.5F;
        const float t = (1 + math::tan(half_turn * part) / math::tan(half_turn / 2)) / 2;
        const float pull = 2 * t * (1 - t) * weight;
        const float from_a = (1 - t) * (1 - t);
        points.push_back(add_point(
            edge.from,
            corner + ((a - corner) * from_a + (b - corner) * (t * t)) / (from_a + pull + t * t)));
      }
      points.push_back(across.sorted().to);
    }
    return across == across.sorted() ? points : std::vector(points.rbegin(), points.rend());
  }

  void add_strip(Edge edge) {
    const Sides::Side& left = sides_.along(edge)[0];
    const Sides::Side& right = sides_.along(edge.reversed())[0];
    const Edge one = ends_[left.face][left.corner];
    const Edge other = ends_[right.face][right.corner];
    const Vec3 sum =
        normal_of(old_, old_.faces[left.face]) + normal_of(old_, old_.faces[right.face]);
    const float weight = std::min(length(sum) / 2, 1.0F);
    const std::vector<Index> start = profile(edge, {one.from, other.to}, weight);
    const std::vector<Index> end = profile(edge.reversed(), {one.to, other.from}, weight);
    for (std::uint32_t step = 0; step < segments_; ++step) {
      add_new_face(std::array{end[step], start[step], start[step + 1], end[step + 1]});
    }
  }

  void add_new_face(std::span<const Index> loop) {
    Face& face = mesh_.add_face(loop);
    face.marked = true;
    face.smooth = segments_ > 1 && tips_.empty();
  }

  void rebuild(Index number) {
    const std::vector<Edge>& ends = ends_[number];
    Face face;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const Edge corner{ends[(i + ends.size() - 1) % ends.size()].to, ends[i].from};
      std::vector<Index> points{corner.from};
      // A strip that ends against this face leaves its profile in it.
      if (const auto found = profiles_.find(corner.sorted()); found != profiles_.end()) {
        points = corner == corner.sorted()
                     ? found->second
                     : std::vector(found->second.rbegin(), found->second.rend());
      } else if (corner.to != corner.from) {
        points.push_back(corner.to);
      }
      std::ranges::for_each(points, [&](Index point) { face.corners.push_back({point}); });
    }
    if (!std::ranges::equal(face.corners, old_.faces[number].corners, {}, &Corner::vertex,
                            &Corner::vertex)) {
      take_look(mesh_, face, old_.faces[number]);
      mesh_.faces[number] = std::move(face);
    }
  }

  void add_patches() {
    // How far the middle of a ball's corner is from its rim's, towards the corner of the box.
    constexpr float bulge = 0.28F;
    std::vector<Edge> rims;
    for (const Edge edge : Sides(mesh_).unmatched()) {
      if (home_of(edge.from) == home_of(edge.to)) {
        rims.push_back(edge.reversed());
      }
    }
    for (const std::vector<Index>& loop : loops_of(std::move(rims))) {
      add_new_face(loop);
      const Face patch = mesh_.faces.back();
      const Index home = home_of(loop[0]);
      if (is_planar(mesh_, patch, width_ * 1e-3F) ||
          (loop.size() == 4 && is_simple(mesh_, patch))) {
        continue;
      }
      mesh_.faces.pop_back();
      const Index hub =
          std::ranges::contains(loop, home)
              ? home
              : add_point(home, lerp(center_of(mesh_, patch), at(home), patch.smooth ? bulge : 0));
      for (std::size_t i = 0; i < loop.size(); ++i) {
        if (patch.at(i) != hub && patch.at(i + 1) != hub) {
          add_new_face(std::array{patch.at(i), patch.at(i + 1), hub});
        }
      }
    }
  }

  PolygonMesh& mesh_;
  const PolygonMesh old_;
  const Sides sides_;
  float width_;
  std::uint32_t segments_;
  std::vector<Edge> edges_;
  std::vector<Index> tips_;    ///< Vertices that are bevelled by themselves.
  std::vector<Index> bevels_;  ///< How many of edges_ each vertex has.
  std::vector<Index> homes_;
  std::map<Edge, Index> slides_;
  std::vector<std::vector<Edge>> ends_;  ///< For each side of each old face.
  std::map<Edge, std::vector<Index>> profiles_;
};

}  // namespace

Result<Selection> bevel(PolygonMesh& mesh, const Selection& selection, float width,
                        std::uint32_t segments) {
  return Beveller(mesh, selection, width, segments).run();
}

}  // namespace orrery::polygons
