#include <orrery/world/polygons/boolean.hpp>
#include <orrery/world/polygons/detail/arrangement.hpp>
#include <orrery/world/polygons/detail/outline.hpp>
#include <orrery/world/polygons/detail/tidy.hpp>
#include <orrery/world/polygons/faults.hpp>

#include <numeric>
#include <set>

namespace orrery::polygons {
namespace {

/// A face that is no wider than this has no area.
double least_width(const PolygonMesh& mesh) {
  return Precision(bounds_of(mesh)).cell / 16;
}

std::size_t drop_repeated_faces(PolygonMesh& mesh) {
  std::set<std::vector<Index>> seen;
  return std::erase_if(mesh.faces, [&](const Face& face) {
    std::vector<Index> vertices(face.corners.size());
    std::ranges::transform(face.corners, vertices.begin(), &Corner::vertex);
    sort_distinct(vertices);
    return !seen.insert(std::move(vertices)).second;
  });
}

/// Turns all that can be reached from a face to agree with it, and gives those faces.
std::vector<Index> spread_facing(const PolygonMesh& mesh, const Sides& sides, Index seed,
                                 std::vector<std::int8_t>& facing) {
  std::vector<Index> piece{seed};
  facing[seed] = 1;
  for (std::size_t i = 0; i < piece.size(); ++i) {
    const Index number = piece[i];
    const Face& face = mesh.faces[number];
    for (std::size_t corner = 0; corner < face.corners.size(); ++corner) {
      const auto with = sides.along({face.at(corner), face.at(corner + 1)});
      const auto against = sides.along({face.at(corner + 1), face.at(corner)});
      if (with.size() + against.size() != 2) {
        continue;
      }
      const Index other = against.empty() ? with[with[0].face == number].face : against[0].face;
      if (facing[other] == 0) {
        facing[other] =
            static_cast<std::int8_t>(against.empty() ? -facing[number] : facing[number]);
        piece.push_back(other);
      }
    }
  }
  return piece;
}

}  // namespace

Error Fault::error() const {
  constexpr std::string_view mend =
      "shape.repair mends it, and shape.inspect lists all such places.";
  switch (kind) {
    case Kind::open:
      return fail("open_mesh",
                  "the mesh is open at {}: no face is across the edge [{}, {}] of face {}",
                  text_of(place), edge.from, edge.to, face)
          .hint(std::string(mend))
          .error();
    case Kind::misturned:
      return fail("open_mesh",
                  "face {} and its neighbour face opposite ways at {}, along the edge [{}, {}]",
                  face, text_of(place), edge.from, edge.to)
          .hint(std::string(mend))
          .error();
    case Kind::degenerate:
      return fail("degenerate_mesh", "face {}, at {}, has no area or has sides that cross", face,
                  text_of(place))
          .hint(std::string(mend))
          .error();
    default:
      return fail("self_crossing", "the mesh crosses itself, or is inside out, at {} on face {}",
                  text_of(place), face)
          .hint(std::string(mend))
          .error();
  }
}

std::vector<Fault> find_openings(const PolygonMesh& mesh) {
  const Sides sides(mesh);
  std::vector<Edge> edges = sides.unmatched();
  sort_distinct(edges);
  std::vector<Fault> faults;
  for (const Edge edge : edges) {
    const bool is_misturned = sides.along(edge).size() == 2 && sides.along(edge.reversed()).empty();
    faults.push_back({is_misturned ? Fault::Kind::misturned : Fault::Kind::open,
                      sides.along(edge).back().face, edge,
                      lerp(mesh.vertices[edge.from], mesh.vertices[edge.to], 0.5F)});
  }
  return faults;
}

std::vector<Fault> find_degenerate_faces(const PolygonMesh& mesh) {
  const double width = least_width(mesh);
  std::vector<Fault> faults;
  for (Index number = 0; number < mesh.faces.size(); ++number) {
    const Face& face = mesh.faces[number];
    if (width_of(mesh, face) <= width || !is_simple(mesh, face)) {
      faults.push_back({Fault::Kind::degenerate, number, {}, center_of(mesh, face)});
    }
  }
  return faults;
}

Result<std::vector<Fault>> find_crossings(const PolygonMesh& mesh) {
  std::vector<Fault> faults;
  if (!Sides(mesh).unmatched().empty()) {
    return faults;
  }
  Arrangement arrangement(mesh, size_of(mesh.faces));
  const Precision& precision = arrangement.grid().precision();
  for (Index facet = 0; facet < arrangement.facets().size(); ++facet) {
    const Index face = arrangement.facets()[facet].face;
    ORRERY_TRY_ASSIGN(const std::vector<Fragment> fragments, arrangement.cut(facet));
    for (const Fragment& fragment : fragments) {
      const Surroundings around = arrangement.surroundings_of(fragment);
      if ((around.front[0] == 0 && around.back[0] == 1 && !around.is_hidden) ||
          (!faults.empty() && faults.back().face == face)) {
        continue;
      }
      PolygonMesh part{.faces = {{}}};
      for (const Fragment::Rim& rim : fragment.rim) {
        const Wide3 place = arrangement.points()[rim.point].near * precision.cell;
        part.faces[0].corners.push_back({part.add_vertex(narrow(place))});
      }
      // Rounding a boolean's result leaves thinner ones, which nothing can see.
      if (width_of(part, part.faces[0]) > 4 * precision.slack) {
        faults.push_back({Fault::Kind::crossing, face, {}, center_of(part, part.faces[0])});
      }
    }
  }
  return faults;
}

Result<> check_closed(const PolygonMesh& mesh) {
  const std::vector<Fault> faults = find_openings(mesh);
  return faults.empty() ? Result<>() : fail(faults.front().error());
}

std::size_t turn_outward(PolygonMesh& mesh) {
  const Sides sides(mesh);
  std::vector<std::int8_t> facing(mesh.faces.size());
  const auto volume = [&](std::span<const Index> faces) {
    Bounds bounds;
    for (const Index face : faces) {
      bounds.include(center_of(mesh, mesh.faces[face]));
    }
    double sum = 0;
    for (const Index face : faces) {
      sum += facing[face] * dot(twice_area(mesh, mesh.faces[face]),
                                widen(center_of(mesh, mesh.faces[face]) - bounds.center()));
    }
    return std::pair(sum, bounds);
  };
  std::vector<std::tuple<std::vector<Index>, double, Bounds>> pieces;
  for (Index seed = 0; seed < mesh.faces.size(); ++seed) {
    if (facing[seed] == 0) {
      std::vector<Index> faces = spread_facing(mesh, sides, seed, facing);
      const auto [size, bounds] = volume(faces);
      pieces.emplace_back(std::move(faces), size, bounds);
    }
  }
  std::size_t turned = 0;
  for (const auto& [faces, size, bounds] : pieces) {
    // One within a larger one that faces the other way is a hollow, and must face inwards.
    const auto holds = [&](const auto& other) {
      const Bounds& outer = std::get<Bounds>(other);
      return std::get<double>(other) * size < -size * size &&
             min(outer.low, bounds.low) == outer.low && max(outer.high, bounds.high) == outer.high;
    };
    const int wrong = (size < 0) != std::ranges::any_of(pieces, holds) ? 1 : -1;
    for (const Index face : faces) {
      if (facing[face] == wrong) {
        flip(mesh.faces[face]);
        ++turned;
      }
    }
  }
  return turned;
}

std::size_t fill_holes(PolygonMesh& mesh, std::span<const Index> vertices) {
  std::vector<Edge> rims;
  for (const Edge edge : Sides(mesh).unmatched()) {
    if (std::ranges::binary_search(vertices, edge.from)) {
      rims.push_back(edge.reversed());
    }
  }
  const double slack = Precision(bounds_of(mesh)).slack;
  const std::vector<std::vector<Index>> loops = loops_of(std::move(rims));
  for (const std::vector<Index>& loop : loops) {
    Face& lid = mesh.add_face(loop);
    lid.marked = true;
    if (loop.size() > max_face_corners || (width_of(mesh, lid) > slack && !is_simple(mesh, lid)) ||
        (loop.size() > 4 && !is_planar(mesh, lid, slack))) {
      const Index middle = mesh.add_vertex(center_of(mesh, lid));
      mesh.faces.pop_back();
      for (std::size_t i = 0; i < loop.size(); ++i) {
        mesh.add_face({loop[i], loop[(i + 1) % loop.size()], middle}).marked = true;
      }
    }
  }
  return loops.size();
}

Result<Repairs> repair(PolygonMesh& mesh, float distance) {
  const std::vector<Fault> openings = find_openings(mesh);
  const std::vector<Fault> degenerate = find_degenerate_faces(mesh);
  Repairs done;
  const std::size_t faces = mesh.faces.size();
  const std::vector<Index> targets = weld_targets(mesh, distance);
  for (Index vertex = 0; vertex < targets.size(); ++vertex) {
    done.welded += targets[vertex] != vertex ? 1 : 0;
  }
  redirect(mesh, targets);
  drop_twin_faces(mesh);
  drop_repeated_faces(mesh);
  absorb_slivers(mesh, least_width(mesh));
  done.dropped = faces - std::min(faces, mesh.faces.size());
  done.turned = turn_outward(mesh);
  std::vector<Index> all(mesh.vertices.size());
  std::iota(all.begin(), all.end(), 0U);
  done.filled = fill_holes(mesh, all);
  absorb_slivers(mesh, Precision(bounds_of(mesh)).slack);
  ORRERY_TRY(check_closed(mesh));
  // Rounding can cross faces again where they all but lay on each other.
  constexpr int most_passes = 4;
  for (int pass = 0;; ++pass) {
    ORRERY_TRY_ASSIGN(std::vector<Fault> faults, find_crossings(mesh));
    done.uncrossed = pass == 0 ? faults.size() : done.uncrossed;
    faults.append_range(find_degenerate_faces(mesh));
    if (faults.empty()) {
      break;
    }
    if (pass == most_passes) {
      return fail(faults.front().error()).hint("Move or delete the faces there, and try again.");
    }
    ORRERY_TRY_ASSIGN(mesh, combine({mesh}, Operation::unite));
  }
  if (mesh.faces.empty() && faces > 0) {
    const Fault first = !openings.empty()     ? openings.front()
                        : !degenerate.empty() ? degenerate.front()
                                              : Fault{Fault::Kind::degenerate};
    return fail(first.error())
        .within("it has no inside to make a solid of")
        .hint("Give it a thickness, such as with shape.extrude.");
  }
  drop_unused_vertices(mesh);
  return done;
}

}  // namespace orrery::polygons
