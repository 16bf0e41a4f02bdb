// Triangles are cut from the region one at a time, each on an edge of what is left. Any triangle
// that has no point in it and crosses no edge leaves another such region, so holes need no bridges
// and loops need not be found. The apex that sees the edge widest makes it Delaunay's.

#include <orrery/world/polygons/detail/outline.hpp>

namespace orrery::polygons {
namespace {

class Front {
 public:
  explicit Front(const Outline& outline) : outline_(outline), edges_(outline.edges) {}

  bool advance(std::vector<Triangle>& triangles) {
    for (std::size_t left = 2 * edges_.size(); !edges_.empty() && left > 0; --left) {
      const Edge base = edges_.back();
      const Index apex = find_apex(base);
      if (apex == no_index) {
        break;
      }
      edges_.pop_back();
      triangles.push_back({base.from, base.to, apex});
      close({base.to, apex});
      close({apex, base.from});
    }
    for (const std::vector<Index>& loop : loops_of(edges_)) {
      for (std::size_t corner = 2; corner < loop.size(); ++corner) {
        triangles.push_back({loop[0], loop[corner - 1], loop[corner]});
      }
    }
    return edges_.empty();
  }

 private:
  [[nodiscard]] int turn(Index a, Index b, Index c) const {
    if (a == c || b == c) {
      return 0;
    }
    if (outline_.exact_turn) {
      return outline_.exact_turn(a, b, c);
    }
    const double area = turn_of(outline_.points[a], outline_.points[b], outline_.points[c]);
    return int{area > 0} - int{area < 0};
  }

  Index find_apex(Edge base) {
    const Flat a = outline_.points[base.from];
    const Flat b = outline_.points[base.to];
    apexes_.clear();
    for (const Edge& edge : edges_) {
      if (turn(base.from, base.to, edge.from) > 0) {
        const Flat c = outline_.points[edge.from];
        const double cosine = (a.x - c.x) * (b.x - c.x) + (a.y - c.y) * (b.y - c.y);
        apexes_.emplace_back(cosine / std::max(turn_of(a, b, c), 1e-100), edge.from);
      }
    }
    while (!apexes_.empty()) {
      const auto widest = std::ranges::min_element(apexes_);
      if (is_clear({base.from, base.to, widest->second})) {
        return widest->second;
      }
      *widest = apexes_.back();
      apexes_.pop_back();
    }
    return no_index;
  }

  [[nodiscard]] bool crosses(Edge one, Edge other) const {
    return turn(one.from, one.to, other.from) * turn(one.from, one.to, other.to) < 0 &&
           turn(other.from, other.to, one.from) * turn(other.from, other.to, one.to) < 0;
  }

  [[nodiscard]] bool is_clear(Triangle triangle) const {
    constexpr double doubt = 1e-6;
    const auto [a, b, c] = triangle;
    const std::span<const Flat> points = outline_.points;
    const auto [left, right] = std::minmax({points[a].x, points[b].x, points[c].x});
    const auto [bottom, top] = std::minmax({points[a].y, points[b].y, points[c].y});
    for (const Edge& edge : edges_) {
      const Flat p = points[edge.from];
      const Flat q = points[edge.to];
      if (std::max(p.x, q.x) < left - doubt || std::min(p.x, q.x) > right + doubt ||
          std::max(p.y, q.y) < bottom - doubt || std::min(p.y, q.y) > top + doubt) {
        continue;
      }
      const Index point = edge.from;
      if (point != a && point != b && point != c && turn(b, c, point) >= 0 &&
          turn(c, a, point) >= 0 && turn(a, b, point) >= 0) {
        return false;
      }
      if (crosses({b, c}, edge) || crosses({c, a}, edge)) {
        return false;
      }
    }
    return true;
  }

  /// For a side of the triangle that was just cut.
  void close(Edge side) {
    if (const auto found = std::ranges::find(edges_, side); found != edges_.end()) {
      edges_.erase(found);
    } else {
      edges_.push_back(side.reversed());
    }
  }

  const Outline& outline_;
  std::vector<Edge> edges_;
  std::vector<std::pair<double, Index>> apexes_;  ///< Each with the cotangent of its angle.
};

/// A triangle joins a patch across one side if it brings a new point, which keeps the patch simple.
std::vector<Patch> grow_patches(std::size_t point_count, std::span<const Triangle> triangles) {
  PolygonMesh mesh;
  for (const Triangle& triangle : triangles) {
    mesh.add_face(triangle);
  }
  const Sides sides(mesh);
  std::vector<Patch> patches;
  std::vector<bool> taken(triangles.size());
  std::vector<Index> owner(point_count, no_index);
  std::vector<Index> next(point_count);
  for (Index seed = 0; seed < triangles.size(); ++seed) {
    if (taken[seed]) {
      continue;
    }
    taken[seed] = true;
    Patch& patch = patches.emplace_back(Patch{.triangles = {triangles[seed]}});
    std::vector<Edge> rim;
    for (Index corner = 0; corner < 3; ++corner) {
      rim.push_back({triangles[seed][corner], triangles[seed][(corner + 1) % 3]});
      owner[rim.back().from] = seed;
      next[rim.back().from] = rim.back().to;
    }
    for (std::size_t i = 0; i < rim.size() && patch.triangles.size() + 2 < max_face_corners; ++i) {
      const Edge edge = rim[i];
      const auto across = sides.along(edge.reversed());
      const Index apex = across.empty() ? 0 : triangles[across[0].face][(across[0].corner + 2) % 3];
      if (!across.empty() && !taken[across[0].face] && owner[apex] != seed) {
        taken[across[0].face] = true;
        patch.triangles.push_back(triangles[across[0].face]);
        owner[apex] = seed;
        next[edge.from] = apex;
        next[apex] = edge.to;
        rim.push_back({edge.from, apex});
        rim.push_back({apex, edge.to});
      }
    }
    patch.loop = {triangles[seed][0]};
    while (next[patch.loop.back()] != patch.loop.front()) {
      patch.loop.push_back(next[patch.loop.back()]);
    }
  }
  return patches;
}

}  // namespace

bool triangulate(const Outline& outline, std::vector<Triangle>& triangles) {
  return Front(outline).advance(triangles);
}

std::vector<Patch> patches_of(const Outline& outline) {
  std::vector<Triangle> triangles;
  triangulate(outline, triangles);
  if (triangles.size() == 1) {
    return {{{triangles[0].begin(), triangles[0].end()}, triangles}};
  }
  return grow_patches(outline.points.size(), triangles);
}

std::vector<std::vector<Index>> loops_of(std::vector<Edge> edges) {
  std::ranges::sort(edges);
  std::vector<bool> used(edges.size());
  const auto leave = [&](Index vertex) {
    for (Index i = place_of(edges, {vertex, 0}); i < edges.size() && edges[i].from == vertex; ++i) {
      if (!used[i]) {
        used[i] = true;
        return edges[i].to;
      }
    }
    return no_index;
  };
  std::vector<std::vector<Index>> loops;
  for (const Edge& start : edges) {
    std::vector<Index> path{start.from};
    for (Index vertex = leave(start.from); vertex != no_index; vertex = leave(vertex)) {
      const auto seen = std::ranges::find(path, vertex);
      if (path.end() - seen >= 3) {
        loops.emplace_back(seen, path.end());
      }
      path.erase(seen, path.end());
      path.push_back(vertex);
    }
  }
  return loops;
}

}  // namespace orrery::polygons
