// The pieces bound a solid, so their sides add up to nothing. Once each side is split at every
// point that lies on it, they cancel in pairs of the same two numbers: the mesh is closed by index.
// Every later step keeps that, whatever rounding does to the positions.
//
// Pieces that will be one face are a sheet. Sides that cancel within a sheet go, and what is left
// is its outline. All is exact until the outlines have been cut into polygons.

#include <orrery/world/polygons/detail/outline.hpp>
#include <orrery/world/polygons/detail/stitch.hpp>
#include <orrery/world/polygons/detail/tidy.hpp>

namespace orrery::polygons {
namespace {

/// Cutting an outline into polygons takes time by the square of this.
constexpr std::size_t max_outline = 16'384;

struct Stroke {
  Index sheet = 0;
  Edge edge;
  Index piece = 0;
};

/// Sorts them by sheet, and drops each pair in a sheet that run both ways between two points.
void cancel(std::vector<Stroke>& strokes) {
  const auto place = [](const Stroke& it) { return std::pair(it.sheet, it.edge.sorted()); };
  std::ranges::sort(strokes, {}, [&](const Stroke& it) { return std::pair(place(it), it.piece); });
  std::size_t count = 0;
  for (const Stroke& stroke : strokes) {
    if (count > 0 && strokes[count - 1].sheet == stroke.sheet &&
        strokes[count - 1].edge == stroke.edge.reversed()) {
      --count;
    } else {
      strokes[count++] = stroke;
    }
  }
  strokes.resize(count);
}

bool in_one_plane(const Facet& a, const Facet& b) {
  return std::ranges::all_of(b.nodes,
                             [&](const Node& node) { return side_of(a.plane, node) == 0; });
}

class Stitcher {
 public:
  Stitcher(const PolygonMesh& source, const Arrangement& arrangement, const Shell& shell)
      : source_(source), arrangement_(arrangement), shell_(shell) {}

  Result<PolygonMesh> run() {
    number_points();
    draw_strokes(choose_sheets());
    cancel(strokes_);
    merge_level_sheets();
    straighten();
    round_points();
    for (std::size_t first = 0, end = 0; first < strokes_.size(); first = end) {
      while (end < strokes_.size() && strokes_[end].sheet == strokes_[first].sheet) {
        ++end;
      }
      ORRERY_TRY(add_sheet(std::span(strokes_).subspan(first, end - first)));
    }
    const Precision& precision = arrangement_.grid().precision();
    drop_twin_faces(mesh_);
    absorb_slivers(mesh_, precision.cell);
    drop_straight_corners(mesh_, precision.slack);
    restore_bent_quads();
    drop_unused_vertices(mesh_);
    return std::move(mesh_);
  }

 private:
  [[nodiscard]] const Facet& facet_of(Index piece) const {
    return arrangement_.facets()[shell_.pieces[piece].fragment.facet];
  }

  /// One number for each place, in the order of compare().
  void number_points() {
    const std::span<const Point> all = arrangement_.points();
    std::vector<Index> used;
    for (const Shell::Piece& piece : shell_.pieces) {
      for (const Fragment::Rim& rim : piece.fragment.rim) {
        used.push_back(rim.point);
      }
    }
    sort_distinct(used);
    std::ranges::sort(used, [&](Index a, Index b) {
      const int order = a == b ? 0 : compare(all[a], all[b]);
      return order != 0 ? order < 0 : a < b;
    });
    numbers_.resize(all.size());
    for (const Index point : used) {
      if (points_.empty() || compare(*points_.back(), all[point]) != 0) {
        points_.push_back(&all[point]);
      }
      numbers_[point] = size_of(points_) - 1;
    }
  }

  /// A face stays one sheet, unless it is bent: other triangles would then give it another shape.
  /// Sheets are numbered by their first facet, twice, and one more if flipped.
  std::vector<Index> choose_sheets() {
    const std::span<const Facet> facets = arrangement_.facets();
    std::vector<Index> sheets(facets.size());
    is_level_.assign(facets.size(), true);
    for (Index first = 0, end = 0; first < facets.size(); first = end) {
      const Face& face = source_.faces[facets[first].face];
      const Wide3 area = twice_area(source_, face);
      const std::size_t axis = longest_axis(area);
      bool is_one = is_planar(source_, face, arrangement_.grid().precision().slack);
      bool is_level = true;
      for (; end < facets.size() && facets[end].face == facets[first].face; ++end) {
        is_one &= facets[end].plane.direction()[axis] * area[axis] > 0;
        is_level &= in_one_plane(facets[first], facets[end]);
      }
      is_level_[first] = is_level || !is_one;
      for (Index facet = first; facet < end; ++facet) {
        sheets[facet] = 2 * (is_one ? first : facet);
      }
    }
    return sheets;
  }

  void draw_strokes(std::span<const Index> sheets) {
    std::vector<NodeBox> boxes(points_.size());
    for (Index point = 0; point < points_.size(); ++point) {
      boxes[point].include(*points_[point]);
    }
    const BoxTree tree(boxes);
    std::vector<Index> stops;
    for (Index piece = 0; piece < shell_.pieces.size(); ++piece) {
      const auto& [fragment, flipped] = shell_.pieces[piece];
      for (std::size_t i = 0; i < fragment.rim.size(); ++i) {
        const Edge side{numbers_[fragment.rim[i].point],
                        numbers_[fragment.rim[(i + 1) % fragment.rim.size()].point]};
        const Edge span = side.sorted();
        NodeBox box = boxes[side.from];
        box.include(boxes[side.to]);
        tree.find(box, stops);
        std::erase_if(stops, [&](Index point) {
          return point <= span.from || point >= span.to ||
                 side_of(fragment.rim[i].plane, *points_[point]) != 0 ||
                 side_of(facet_of(piece).plane, *points_[point]) != 0;
        });
        std::ranges::sort(stops);
        stops.push_back(span.to);
        Index last = span.from;
        for (const Index stop : stops) {
          const Edge edge{std::exchange(last, stop), stop};
          strokes_.push_back({sheets[fragment.facet] + Index{flipped},
                              (side == span) != flipped ? edge : edge.reversed(), piece});
        }
      }
    }
  }

  /// Neighbours in one plane become one, if the boolean brought them together or cut either.
  [[nodiscard]] bool can_merge(const Stroke& a, const Stroke& b) const {
    const Facet& one = facet_of(a.piece);
    const Facet& other = facet_of(b.piece);
    const Face& first = source_.faces[one.face];
    const Face& second = source_.faces[other.face];
    return (shell_.is_cut[one.face] || shell_.is_cut[other.face] ||
            shell_.parts[one.face] != shell_.parts[other.face]) &&
           !first.mapped && !second.mapped && !first.smooth && !second.smooth &&
           first.marked == second.marked && is_level_[a.sheet / 2] && is_level_[b.sheet / 2] &&
           in_one_plane(one, other) &&
           (dot(one.plane.direction(), other.plane.direction()) > 0) ==
               (a.sheet % 2 == b.sheet % 2);
  }

  void merge_level_sheets() {
    std::vector<std::pair<Edge, Index>> by_edge(strokes_.size());
    for (Index i = 0; i < strokes_.size(); ++i) {
      by_edge[i] = {strokes_[i].edge.sorted(), i};
    }
    std::ranges::sort(by_edge);
    Groups sheets(2 * arrangement_.facets().size());
    for (std::size_t i = 1; i < by_edge.size(); ++i) {
      const Stroke& a = strokes_[by_edge[i - 1].second];
      const Stroke& b = strokes_[by_edge[i].second];
      if (a.edge == b.edge.reversed() && can_merge(a, b)) {
        sheets.join(a.sheet, b.sheet);
      }
    }
    for (Stroke& stroke : strokes_) {
      stroke.sheet = sheets.of(stroke.sheet);
    }
    cancel(strokes_);
  }

  /// Drops each point that only lies on the way between two others.
  void straighten() {
    std::vector<std::array<Index, 2>> neighbours(points_.size(), {no_index, no_index});
    std::vector<bool> is_needed(points_.size());
    for (const Stroke& stroke : strokes_) {
      for (const Edge edge : {stroke.edge, stroke.edge.reversed()}) {
        auto& [first, second] = neighbours[edge.from];
        Index& slot = first == no_index || first == edge.to ? first : second;
        is_needed[edge.from] = is_needed[edge.from] || (slot != no_index && slot != edge.to);
        slot = edge.to;
      }
    }
    for (Index point = 0; point < points_.size(); ++point) {
      const auto [a, b] = neighbours[point];
      for (std::size_t axis = 0; axis < 3 && !is_needed[point]; ++axis) {
        is_needed[point] = b == no_index || turn_of(*points_[a], *points_[point], *points_[b], axis,
                                                    (axis + 1) % 3) != 0;
      }
    }
    std::erase_if(strokes_, [&](const Stroke& stroke) { return !is_needed[stroke.edge.from]; });
    for (Stroke& stroke : strokes_) {
      for (Index last = stroke.edge.from; !is_needed[stroke.edge.to];) {
        const auto [a, b] = neighbours[stroke.edge.to];
        last = std::exchange(stroke.edge.to, a == last ? b : a);
      }
    }
  }

  /// Points that round to one node become one vertex.
  void round_points() {
    for (const Stroke& stroke : strokes_) {
      nodes_.push_back(points_[stroke.edge.from]->rounded());
    }
    std::ranges::sort(nodes_);
    nodes_.erase(std::ranges::unique(nodes_).begin(), nodes_.end());
    for (const Point* point : points_) {
      vertices_.push_back(place_of(nodes_, point->rounded()));
    }
    for (const Node& node : nodes_) {
      mesh_.add_vertex(arrangement_.grid().position_of(node));
    }
  }

  /// With the UV and normal that its piece's face has there.
  [[nodiscard]] Corner corner_at(const Stroke& stroke) const {
    const Facet& facet = facet_of(stroke.piece);
    const Projection projection(facet.plane.direction());
    const auto flat = [&](std::size_t i) { return projection.of(widen(facet.nodes[i % 3])); };
    const Flat point = projection.of(points_[stroke.edge.from]->near);
    Corner corner{vertices_[stroke.edge.from]};
    for (std::size_t i = 0; i < 3; ++i) {
      const auto share = static_cast<float>(turn_of(point, flat(i + 1), flat(i + 2)) /
                                            turn_of(flat(0), flat(1), flat(2)));
      const Corner& known = source_.faces[facet.face].corners[facet.corners[i]];
      corner.uv = corner.uv + known.uv * share;
      corner.normal += known.normal * (shell_.pieces[stroke.piece].flipped ? -share : share);
    }
    corner.normal = normalize(corner.normal);
    return corner;
  }

  Result<> add_sheet(std::span<const Stroke> strokes) {
    const Face& original = source_.faces[facet_of(strokes[0].piece).face];
    if (strokes.size() > max_outline) {
      return fail("mesh_too_large", "the face at {} would have {} sides",
                  text_of(center_of(source_, original)), strokes.size())
          .hint("Cut fewer holes in it, or give them fewer segments.");
    }
    const Index sheet = strokes[0].sheet;
    const std::span<const Facet> facets = arrangement_.facets();
    const Wide3 normal =
        is_level_[sheet / 2] ? facets[sheet / 2].plane.direction() : twice_area(source_, original);
    const Projection projection(normal * (sheet % 2 == 0 ? 1 : -1));
    std::vector<Index> used;
    for (const Stroke& stroke : strokes) {
      used.push_back(stroke.edge.from);
    }
    sort_distinct(used);
    Outline outline{.points = std::vector<Flat>(used.size())};
    outline.exact_turn = [&](Index a, Index b, Index c) {
      return turn_of(*points_[used[a]], *points_[used[b]], *points_[used[c]], projection.across,
                     projection.up);
    };
    std::vector<Corner> corners(used.size());
    for (const Stroke& stroke : strokes) {
      const Index from = place_of(used, stroke.edge.from);
      outline.edges.push_back({from, place_of(used, stroke.edge.to)});
      outline.points[from] = projection.of(points_[stroke.edge.from]->near);
      corners[from] = corner_at(stroke);
    }
    for (const Patch& patch : patches_of(outline)) {
      add_patch(patch, corners, original);
    }
    return {};
  }

  /// Rounding can make a thin polygon cross itself. Its triangles then stand in for it.
  void add_patch(const Patch& patch, std::span<const Corner> corners, const Face& original) {
    const auto add = [&](std::span<const Index> loop) {
      Face face{{}, original.smooth, original.mapped, original.marked};
      for (const Index point : loop) {
        face.corners.push_back(corners[point]);
      }
      add_loops(mesh_.faces, face);
    };
    const std::size_t first = mesh_.faces.size();
    add(patch.loop);
    if (!std::ranges::all_of(std::span(mesh_.faces).subspan(first),
                             [&](const Face& face) { return is_simple(mesh_, face); })) {
      mesh_.faces.resize(first);
      for (const Triangle& triangle : patch.triangles) {
        add(triangle);
      }
    }
  }

  /// Joins the two triangles of each that is still whole, if it would fold as it did.
  void restore_bent_quads() {
    const Sides sides(mesh_);
    const auto triangle_on = [&](Edge edge) {
      const auto found = sides.along(edge);
      return found.size() == 1 && mesh_.faces[found[0].face].corners.size() == 3 ? found.data()
                                                                                 : nullptr;
    };
    for (const Facet& facet : arrangement_.facets()) {
      // A quad's first triangle ends with the diagonal.
      if (source_.faces[facet.face].corners.size() != 4 ||
          facet.corners[1] != facet.corners[0] + 1) {
        continue;
      }
      const Edge diagonal{place_of(nodes_, facet.nodes[2]), place_of(nodes_, facet.nodes[0])};
      const Sides::Side* one = triangle_on(diagonal);
      const Sides::Side* other = triangle_on(diagonal.reversed());
      if (one == nullptr || other == nullptr || nodes_[diagonal.from] != facet.nodes[2] ||
          nodes_[diagonal.to] != facet.nodes[0]) {
        continue;
      }
      const Face quad = quad_of(mesh_, *one, *other);
      std::vector<Triangle> triangles;
      if (quad.at(1) != quad.at(3) && triangulate(mesh_, quad, triangles) && triangles[0][0] == 0) {
        mesh_.faces[one->face] = quad;
        mesh_.faces[other->face] = {};
      }
    }
    drop_empty_faces(mesh_);
  }

  const PolygonMesh& source_;
  const Arrangement& arrangement_;
  const Shell& shell_;
  std::vector<const Point*> points_;
  std::vector<Index> numbers_;  ///< Among points_, for each of the arrangement's.
  std::vector<bool> is_level_;  ///< For a sheet's first facet: whether it is exactly in one plane.
  std::vector<Stroke> strokes_;
  std::vector<Node> nodes_;      ///< Of each vertex, and sorted.
  std::vector<Index> vertices_;  ///< For each of points_.
  PolygonMesh mesh_{.smooth_angle = source_.smooth_angle};
};

}  // namespace

Result<PolygonMesh> stitch(const PolygonMesh& source, const Arrangement& arrangement,
                           const Shell& shell) {
  return Stitcher(source, arrangement, shell).run();
}

}  // namespace orrery::polygons
