#include <orrery/world/polygons/detail/exact.hpp>
#include <orrery/world/polygons/detail/tidy.hpp>

#include <map>

namespace orrery::polygons {
namespace {

/// From its lowest.
std::vector<Index> spelling_of(const Face& face) {
  std::vector<Index> loop;
  loop.reserve(face.corners.size());
  for (const Corner& corner : face.corners) {
    loop.push_back(corner.vertex);
  }
  std::ranges::rotate(loop, std::ranges::min_element(loop));
  return loop;
}

/// The neighbour, going round the sliver in place of their common side.
Face with_sliver(const PolygonMesh& mesh, const Sides::Side& side, const Face& sliver,
                 std::size_t sliver_corner) {
  Face face = mesh.faces[side.face];
  const Corner from = face.corners[side.corner];
  const Corner to = face.corners[(side.corner + 1) % face.corners.size()];
  const Vec3 start = mesh.vertices[from.vertex];
  const float whole = length(mesh.vertices[to.vertex] - start);
  for (std::size_t i = 2; i < sliver.corners.size(); ++i) {
    const Index vertex = sliver.at(sliver_corner + i);
    const float part =
        whole > 0 ? std::min(length(mesh.vertices[vertex] - start) / whole, 1.0F) : 0;
    Corner corner = between(from, to, part, vertex);
    corner.normal = normalize(lerp(from.normal, to.normal, part));
    face.corners.insert(face.corners.begin() + side.corner + i - 1, corner);
  }
  return face;
}

bool absorb_some(PolygonMesh& mesh, double width) {
  std::vector<Index> slivers;
  for (Index number = 0; number < mesh.faces.size(); ++number) {
    if (width_of(mesh, mesh.faces[number]) <= width) {
      slivers.push_back(number);
    }
  }
  if (slivers.empty()) {
    return false;
  }
  const Sides sides(mesh);
  std::vector<bool> changed(mesh.faces.size());
  std::vector<Face> added;
  const auto absorb = [&](Index number, std::size_t side) {
    const Face& sliver = mesh.faces[number];
    const auto across = sides.along({sliver.at(side + 1), sliver.at(side)});
    if (across.empty() || changed[across[0].face]) {
      return false;
    }
    std::vector<Face> loops;
    add_loops(loops, with_sliver(mesh, across[0], sliver, side));
    if (!std::ranges::all_of(loops, [&](const Face& face) {
          return face.corners.size() <= max_face_corners &&
                 (width_of(mesh, face) <= width || is_simple(mesh, face));
        })) {
      return false;
    }
    changed[number] = changed[across[0].face] = true;
    mesh.faces[number] = {};
    mesh.faces[across[0].face] = loops.empty() ? Face() : loops.front();
    added.append_range(std::span(loops).subspan(loops.empty() ? 0 : 1));
    return true;
  };
  for (const Index number : slivers) {
    const Face& sliver = mesh.faces[number];
    const auto size = [&](std::size_t side) {
      return length(mesh.vertices[sliver.at(side + 1)] - mesh.vertices[sliver.at(side)]);
    };
    if (changed[number]) {
      continue;
    }
    std::size_t longest = 0;
    for (std::size_t side = 1; side < sliver.corners.size(); ++side) {
      longest = size(side) > size(longest) ? side : longest;
    }
    // A needle has two long sides.
    const std::size_t other = longest + (size(longest + 1) > size(longest + 2) ? 1 : 2);
    if (!absorb(number, longest) && size(other) > 0.99F * size(longest)) {
      absorb(number, other);
    }
  }
  mesh.faces.append_range(added);
  drop_empty_faces(mesh);
  return std::ranges::contains(changed, true);
}

}  // namespace

void drop_empty_faces(PolygonMesh& mesh) {
  std::erase_if(mesh.faces, [](const Face& face) { return face.corners.empty(); });
}

Face quad_of(const PolygonMesh& mesh, const Sides::Side& one, const Sides::Side& other) {
  Face quad = mesh.faces[one.face];
  std::ranges::rotate(quad.corners, quad.corners.begin() + one.corner);
  quad.corners.insert(quad.corners.begin() + 1,
                      mesh.faces[other.face].corners[(other.corner + 2) % 3]);
  return quad;
}

void add_loops(std::vector<Face>& faces, const Face& face) {
  Face path{{}, face.smooth, face.mapped, face.marked};
  for (const Corner& corner : face.corners) {
    const auto seen = std::ranges::find(path.corners, corner.vertex, &Corner::vertex);
    if (path.corners.end() - seen >= 3) {
      faces.push_back({{seen, path.corners.end()}, face.smooth, face.mapped, face.marked});
    }
    path.corners.erase(seen, path.corners.end());
    path.corners.push_back(corner);
  }
  if (path.corners.size() >= 3) {
    faces.push_back(std::move(path));
  }
}

void redirect(PolygonMesh& mesh, std::span<const Index> targets) {
  for (Face& face : std::exchange(mesh.faces, {})) {
    for (Corner& corner : face.corners) {
      corner.vertex = targets[corner.vertex];
    }
    add_loops(mesh.faces, face);
  }
}

std::vector<Index> weld_targets(const PolygonMesh& mesh, double distance,
                                std::span<const Index> chosen) {
  // What is near a vertex is then in one of the eight cells round the nearest corner of its own.
  const double cell = std::max(2 * distance, Precision(bounds_of(mesh)).cell);
  std::map<Node, std::vector<Index>> cells;
  std::vector<Index> targets(mesh.vertices.size());
  for (Index vertex = 0; vertex < targets.size(); ++vertex) {
    targets[vertex] = vertex;
    if (!chosen.empty() && !std::ranges::binary_search(chosen, vertex)) {
      continue;
    }
    const Wide3 place = widen(mesh.vertices[vertex]);
    const auto cell_at = [&](Wide3 step) {
      const auto part = [&](std::size_t axis) {
        return static_cast<std::int32_t>(std::floor(place[axis] / cell + step[axis]));
      };
      return Node{part(0), part(1), part(2)};
    };
    for (unsigned way = 0; way < 8; ++way) {
      const auto near =
          cells.find(cell_at({way % 2 - 0.5, (way >> 1) % 2 - 0.5, (way >> 2) - 0.5}));
      for (const Index other : near != cells.end() ? near->second : std::span<const Index>()) {
        if (length(widen(mesh.vertices[other]) - place) <= distance) {
          targets[vertex] = std::min(targets[vertex], other);
        }
      }
    }
    if (targets[vertex] == vertex) {
      cells[cell_at({})].push_back(vertex);
    }
  }
  return targets;
}

void drop_twin_faces(PolygonMesh& mesh) {
  std::map<std::vector<Index>, Index> seen;
  for (Index number = 0; number < mesh.faces.size(); ++number) {
    std::vector<Index> loop = spelling_of(mesh.faces[number]);
    std::vector<Index> opposite = loop;
    std::reverse(opposite.begin() + 1, opposite.end());
    if (const auto twin = seen.find(opposite); twin != seen.end()) {
      mesh.faces[twin->second] = {};
      mesh.faces[number] = {};
      seen.erase(twin);
    } else {
      seen.emplace(std::move(loop), number);
    }
  }
  drop_empty_faces(mesh);
}

void absorb_slivers(PolygonMesh& mesh, double width) {
  constexpr int most_passes = 8;
  for (int pass = 0; pass < most_passes && absorb_some(mesh, width); ++pass) {
  }
}

void drop_straight_corners(PolygonMesh& mesh, double slack) {
  std::vector<Index> uses(mesh.vertices.size());
  for (const Face& face : mesh.faces) {
    for (const Corner& corner : face.corners) {
      ++uses[corner.vertex];
    }
  }
  const auto without = [&](Face face) {
    std::erase_if(face.corners, [&](const Corner& corner) { return uses[corner.vertex] == 2; });
    return face;
  };
  // Whether all that goes is near the side that takes its place.
  const auto stays_put = [&](const Face& face, const Face& fewer) {
    std::size_t next = 0;
    return std::ranges::all_of(face.corners, [&](const Corner& corner) {
      const Wide3 from = widen(mesh.vertices[fewer.at(next + fewer.corners.size() - 1)]);
      const Wide3 side = widen(mesh.vertices[fewer.at(next)]) - from;
      next += corner.vertex == fewer.at(next) ? 1 : 0;
      return length(cross(side, widen(mesh.vertices[corner.vertex]) - from)) <=
             slack * length(side);
    });
  };
  for (const Face& face : mesh.faces) {
    for (std::size_t i = 0; i < face.corners.size(); ++i) {
      const Face corner{{{face.at(i)}, {face.at(i + 1)}, {face.at(i + 2)}}};
      if (uses[face.at(i + 1)] == 2 && width_of(mesh, corner) > slack) {
        uses[face.at(i + 1)] = no_index;
      }
    }
  }
  for (bool settled = false; !std::exchange(settled, true);) {
    for (const Face& face : mesh.faces) {
      const Face fewer = without(face);
      if (fewer.corners.size() < face.corners.size() &&
          (fewer.corners.size() < 3 || !stays_put(face, fewer) || !is_simple(mesh, fewer))) {
        std::ranges::for_each(face.corners, [&](const Corner& it) { uses[it.vertex] = no_index; });
        settled = false;
      }
    }
  }
  for (Face& face : mesh.faces) {
    face = without(std::move(face));
  }
}

}  // namespace orrery::polygons
