// Each facet is cut by itself, by the planes of those that meet it. A cut may go further than it
// must, and neighbours need not agree on where their common side is cut: stitching mends both.

#include <orrery/world/polygons/detail/arrangement.hpp>

namespace orrery::polygons {
namespace {

constexpr std::size_t max_points = 2'000'000;
/// In pairs of boxes compared. It keeps a hopeless mesh to some seconds.
constexpr std::size_t max_work = 800'000'000;
/// What looking at a neighbour costs, in those.
constexpr std::size_t neighbour_work = 16;

std::array<int, 3> sides_of(const Plane& plane, const Facet& facet) {
  return {side_of(plane, facet.nodes[0]), side_of(plane, facet.nodes[1]),
          side_of(plane, facet.nodes[2])};
}

bool straddles(std::span<const int> sides) {
  return std::ranges::contains(sides, 1) && std::ranges::contains(sides, -1);
}

/// For two in one plane: whether a side of the first has all of the second beyond it.
bool fends_off(const Facet& facet, const Facet& other) {
  for (std::size_t side = 0; side < 3; ++side) {
    if (!std::ranges::contains(sides_of(facet.wall(side, facet.axis), other), -1)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Plane Facet::wall(std::size_t side, std::size_t along_axis) const {
  const Node& from = nodes[side];
  const Node& to = nodes[(side + 1) % 3];
  return plane.normal[along_axis] > 0 ? Plane::beside(from, to, along_axis)
                                      : Plane::beside(to, from, along_axis);
}

Arrangement::Arrangement(const PolygonMesh& mesh, Index first_of_second)
    : grid_(mesh), first_of_second_(first_of_second) {
  for (Index vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
    points_.emplace_back(grid_.node_of(vertex));
  }
  std::vector<NodeBox> boxes;
  std::vector<Triangle> triangles;
  for (Index number = 0; number < mesh.faces.size(); ++number) {
    const Face& face = mesh.faces[number];
    triangles.clear();
    triangulate(mesh, face, triangles);
    for (const Triangle& corners : triangles) {
      const Triangle vertices{face.at(corners[0]), face.at(corners[1]), face.at(corners[2])};
      Facet facet{number, corners};
      for (std::size_t i = 0; i < 3; ++i) {
        facet.nodes[i] = grid_.node_of(vertices[i]);
        facet.box.include({facet.nodes[i], facet.nodes[i]});
      }
      facet.plane = Plane::through(facet.nodes[0], facet.nodes[1], facet.nodes[2]);
      facet.axis = longest_axis(facet.plane.direction());
      if (facet.plane.normal[facet.axis] != 0) {
        facets_.push_back(facet);
        vertices_.push_back(vertices);
        boxes.push_back(facet.box);
      }
    }
  }
  tree_ = BoxTree(boxes);
}

Result<std::vector<Fragment>> Arrangement::cut(Index number) {
  const Facet& facet = facets_[number];
  std::vector<Fragment> fragments{{.facet = number, .box = facet.box}};
  for (std::size_t side = 0; side < 3; ++side) {
    fragments[0].rim.push_back({vertices_[number][side], facet.wall(side, facet.axis)});
  }
  tree_.find(facet.box, found_);
  work_ += neighbour_work * found_.size();
  std::erase_if(found_, [&](Index other) {
    const std::array<int, 3> sides = sides_of(facet.plane, facets_[other]);
    if (sides == std::array{0, 0, 0}) {
      return other == number || fends_off(facet, facets_[other]) ||
             fends_off(facets_[other], facet);
    }
    return (!straddles(sides) && std::ranges::count(sides, 0) < 2) ||
           !straddles(sides_of(facets_[other].plane, facet));
  });
  std::ranges::sort(found_);
  for (const Index other : found_) {
    work_ += fragments.size();
    if (sides_of(facet.plane, facets_[other]) == std::array{0, 0, 0}) {
      cut_around(fragments, facets_[other]);
    } else {
      cut_across(fragments, facets_[other]);
    }
    if (points_.size() > max_points || work_ > max_work) {
      break;
    }
  }
  if (points_.size() > max_points || work_ > max_work) {
    return fail("mesh_too_large", "its faces cross too often, such as near {}",
                text_of(grid_.position_of(facet.nodes[0])))
        .hint("Use fewer segments or copies, or move them apart.");
  }
  return fragments;
}

void Arrangement::cut_across(std::vector<Fragment>& fragments, const Facet& other) {
  const std::array<int, 3> sides = sides_of(facets_[fragments[0].facet].plane, other);
  std::array<Fragment, 2> halves;
  std::vector<Index> chord;
  const auto misses = [&](std::size_t side) {
    // A side that lies in the facet's plane has the whole chord on its wall.
    const Plane wall = other.wall(side, other.axis);
    return (sides[side] != 0 || sides[(side + 1) % 3] != 0) &&
           side_of(wall, points_[chord[0]]) >= 0 && side_of(wall, points_[chord[1]]) >= 0;
  };
  for (std::size_t i = fragments.size(); i-- > 0;) {
    const std::size_t known = points_.size();
    if (!fragments[i].box.touches(other.box) || !split(fragments[i], other.plane, halves, chord)) {
      continue;
    }
    if (misses(0) || misses(1) || misses(2)) {
      points_.erase(points_.begin() + known, points_.end());
    } else {
      fragments[i] = halves[0];
      fragments.push_back(halves[1]);
    }
  }
}

void Arrangement::cut_around(std::vector<Fragment>& fragments, const Facet& other) {
  const std::array walls{other.wall(0, other.axis), other.wall(1, other.axis),
                         other.wall(2, other.axis)};
  std::array<Fragment, 2> halves;
  std::vector<Index> chord;
  for (std::size_t i = fragments.size(); i-- > 0;) {
    const auto may_overlap = [&] {
      return fragments[i].box.touches(other.box) &&
             std::ranges::all_of(
                 walls, [&](const Plane& wall) { return has_corner_behind(fragments[i], wall); });
    };
    for (std::size_t side = 0; side < 3 && may_overlap(); ++side) {
      if (split(fragments[i], walls[side], halves, chord)) {
        fragments[i] = halves[1];
        fragments.push_back(halves[0]);
      }
    }
  }
}

bool Arrangement::has_corner_behind(const Fragment& fragment, const Plane& plane) const {
  return std::ranges::any_of(fragment.rim, [&](const Fragment::Rim& rim) {
    return side_of(plane, points_[rim.point]) < 0;
  });
}

bool Arrangement::split(const Fragment& whole, const Plane& plane, std::array<Fragment, 2>& halves,
                        std::vector<Index>& chord) {
  work_ += neighbour_work;
  sides_.clear();
  for (const Fragment::Rim& rim : whole.rim) {
    sides_.push_back(side_of(plane, points_[rim.point]));
  }
  if (!straddles(sides_)) {
    return false;
  }
  chord.clear();
  for (Fragment& half : halves) {
    half.facet = whole.facet;
    half.rim.clear();
    half.box = {};
  }
  const auto add = [&](int side, Index point, const Plane& onward) {
    Fragment& half = halves[side > 0 ? 0 : 1];
    half.rim.push_back({point, onward});
    half.box.include(points_[point]);
  };
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    const Fragment::Rim& rim = whole.rim[i];
    const int here = sides_[i];
    const int next = sides_[(i + 1) % sides_.size()];
    if (here != 0) {
      add(here, rim.point, rim.plane);
    }
    if (here == 0 || here == -next) {
      chord.push_back(here == 0 ? rim.point : size_of(points_));
      if (here != 0) {
        points_.emplace_back(facets_[whole.facet].plane, rim.plane, plane);
      }
      add(next, chord.back(), rim.plane);
      add(-next, chord.back(), plane);
    }
  }
  return true;
}

// A ray leaves the fragment along its facet's axis. It starts at the first corner, moved by an
// infinitely small step towards the second and a far smaller one towards the third. That is inside
// the fragment and on no wall, so the ray never meets an edge.
Surroundings Arrangement::surroundings_of(const Fragment& fragment) {
  const Facet& own = facets_[fragment.facet];
  const auto side_of_start = [&](const Plane& plane) {
    int side = 0;
    for (std::size_t i = 0; i < 3 && side == 0; ++i) {
      side = side_of(plane, points_[fragment.rim[i].point]);
    }
    return side;
  };
  NodeBox ray;
  ray.include(points_[fragment.rim[0].point]);
  ray.high[own.axis] = INT32_MAX;
  tree_.find(ray, found_);
  work_ += neighbour_work * found_.size();
  Winding above{};
  Winding below{};
  bool is_hidden = false;
  for (const Index number : found_) {
    const Facet& other = facets_[number];
    const std::int64_t lean = other.plane.normal[own.axis];
    const auto is_within = [&](std::size_t side) {
      return side_of_start(other.wall(side, own.axis)) < 0;
    };
    if (lean == 0 || !is_within(0) || !is_within(1) || !is_within(2)) {
      continue;
    }
    const int leaves = lean > 0 ? 1 : -1;
    const int height = side_of_start(other.plane) * leaves;
    const std::size_t operand = other.face >= first_of_second_ ? 1 : 0;
    above[operand] += height < 0 ? leaves : 0;
    below[operand] += height <= 0 ? leaves : 0;
    is_hidden |= height == 0 && number < fragment.facet;
  }
  return own.plane.normal[own.axis] > 0 ? Surroundings{above, below, is_hidden}
                                        : Surroundings{below, above, is_hidden};
}

}  // namespace orrery::polygons
