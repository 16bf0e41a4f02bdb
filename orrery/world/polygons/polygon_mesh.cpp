#include <orrery/world/polygons/detail/measure.hpp>
#include <orrery/world/polygons/detail/outline.hpp>
#include <orrery/world/polygons/polygon_mesh.hpp>

#include <algorithm>
#include <tuple>

namespace orrery::polygons {
namespace {

/// The shorter diagonal that is inside it. The choice depends on neither the first corner nor the
/// direction, so a bent quad keeps its fold when it is flipped or rebuilt.
bool triangulate_quad(const PolygonMesh& mesh, const Face& face, std::span<const Flat> points,
                      std::vector<Triangle>& triangles) {
  const auto is_inside = [&](Index from) {
    return turn_of(points[from], points[from + 1], points[from + 2]) > 0 &&
           turn_of(points[from], points[from + 2], points[(from + 3) % 4]) > 0;
  };
  const auto rank = [&](Index from) {
    const Vec3 a = mesh.vertices[face.at(from)];
    const Vec3 b = mesh.vertices[face.at(from + 2)];
    return std::tuple(!is_inside(from), dot(a - b, a - b),
                      std::min(std::array{a.x, a.y, a.z}, std::array{b.x, b.y, b.z}));
  };
  const Index from = rank(1) < rank(0) ? 1 : 0;
  triangles.push_back({from, from + 1, from + 2});
  triangles.push_back({from, from + 2, (from + 3) % 4});
  return is_inside(from);
}

Result<> check_face(const PolygonMesh& mesh, Index number, std::vector<Index>& last_face) {
  const Face& face = mesh.faces[number];
  if (face.corners.size() < 3 || face.corners.size() > max_face_corners) {
    return fail("invalid_mesh", "face {} has {} vertices", number, face.corners.size())
        .hint(format_text("Give it 3 to {}, or remove it.", max_face_corners));
  }
  for (const Corner& corner : face.corners) {
    if (corner.vertex >= mesh.vertices.size()) {
      return fail("invalid_mesh", "face {} names vertex {}, and there are {}", number,
                  corner.vertex, mesh.vertices.size())
          .hint("Vertices are numbered from 0.");
    }
    if (std::exchange(last_face[corner.vertex], number) == number) {
      return fail("invalid_mesh", "face {} has vertex {} twice", number, corner.vertex)
          .hint("Name each once. The last is joined to the first.");
    }
    if (!math::is_finite(corner.uv.x) || !math::is_finite(corner.uv.y)) {
      return fail("invalid_mesh", "face {} has a UV that is not finite", number)
          .hint("Leave its uvs out, or project them again.");
    }
  }
  return {};
}

}  // namespace

Index PolygonMesh::add_vertex(Vec3 position) {
  vertices.push_back(position);
  return size_of(vertices) - 1;
}

Face& PolygonMesh::add_face(std::span<const Index> loop) {
  Face& face = faces.emplace_back();
  for (const Index vertex : loop) {
    face.corners.push_back({vertex});
  }
  return face;
}

Sides::Sides(const PolygonMesh& mesh) {
  for (Index number = 0; number < mesh.faces.size(); ++number) {
    const Face& face = mesh.faces[number];
    for (Index corner = 0; corner < face.corners.size(); ++corner) {
      sides_.push_back({{face.at(corner), face.at(corner + 1)}, number, corner});
    }
  }
  std::ranges::sort(sides_);
}

std::span<const Sides::Side> Sides::along(Edge edge) const {
  return std::ranges::equal_range(sides_, edge, {}, &Side::edge);
}

std::vector<Edge> Sides::edges() const {
  std::vector<Edge> edges;
  edges.reserve(sides_.size());
  for (const Side& side : sides_) {
    edges.push_back(side.edge.sorted());
  }
  sort_distinct(edges);
  return edges;
}

std::vector<Edge> Sides::unmatched() const {
  std::vector<Edge> edges;
  for (const Side& side : sides_) {
    const auto earlier = static_cast<std::size_t>(&side - along(side.edge).data());
    if (earlier >= along(side.edge.reversed()).size()) {
      edges.push_back(side.edge);
    }
  }
  return edges;
}

Vec3 normal_of(const PolygonMesh& mesh, const Face& face) {
  const Wide3 area = twice_area(mesh, face);
  const double size = length(area);
  return size > 0 ? narrow(area * (1 / size)) : Vec3();
}

Vec3 center_of(const PolygonMesh& mesh, const Face& face) {
  Wide3 sum;
  for (const Corner& corner : face.corners) {
    sum = sum + widen(mesh.vertices[corner.vertex]);
  }
  return narrow(sum * (1 / static_cast<double>(face.corners.size())));
}

Bounds bounds_of(const PolygonMesh& mesh) {
  Bounds bounds;
  for (const Vec3 vertex : mesh.vertices) {
    bounds.include(vertex);
  }
  return bounds;
}

double area_of(const PolygonMesh& mesh) {
  double sum = 0;
  for (const Face& face : mesh.faces) {
    sum += length(twice_area(mesh, face));
  }
  return sum / 2;
}

double volume_of(const PolygonMesh& mesh) {
  const Wide3 middle = widen(bounds_of(mesh).center());
  double sum = 0;
  std::vector<Triangle> triangles;
  for (const Face& face : mesh.faces) {
    const auto at = [&](Index corner) { return widen(mesh.vertices[face.at(corner)]) - middle; };
    triangles.clear();
    triangulate(mesh, face, triangles);
    for (const auto& [a, b, c] : triangles) {
      sum += dot(at(a), cross(at(b), at(c)));
    }
  }
  return sum / 6;
}

std::size_t triangle_count(const PolygonMesh& mesh) {
  std::size_t count = 0;
  for (const Face& face : mesh.faces) {
    count += face.corners.size() - 2;
  }
  return count;
}

bool triangulate(const PolygonMesh& mesh, const Face& face, std::vector<Triangle>& triangles) {
  const Wide3 area = twice_area(mesh, face);
  const Index count = size_of(face.corners);
  if (count == 3) {
    triangles.push_back({0, 1, 2});
    return length(area) > 0;
  }
  const Projection projection(area);
  std::vector<Flat> points(count);
  for (Index corner = 0; corner < count; ++corner) {
    points[corner] = projection.of(widen(mesh.vertices[face.at(corner)]));
  }
  if (count == 4) {
    return triangulate_quad(mesh, face, points, triangles);
  }
  Outline outline{std::move(points)};
  for (Index corner = 0; corner < count; ++corner) {
    outline.edges.push_back({corner, (corner + 1) % count});
  }
  return triangulate(outline, triangles);
}

Result<> check_structure(const PolygonMesh& mesh) {
  for (Index number = 0; number < mesh.vertices.size(); ++number) {
    const Vec3 reach = abs(mesh.vertices[number]);
    if (!(reach.x <= max_reach && reach.y <= max_reach && reach.z <= max_reach)) {
      return fail("mesh_too_large", "vertex {} is at {}", number, text_of(mesh.vertices[number]))
          .hint(format_text("Keep a shape within {} m of its entity.", max_reach));
    }
  }
  std::vector<Index> last_face(mesh.vertices.size(), no_index);
  for (Index number = 0; number < mesh.faces.size(); ++number) {
    ORRERY_TRY(check_face(mesh, number, last_face));
  }
  return check_size(triangle_count(mesh));
}

Result<> check_size(std::size_t triangles) {
  if (triangles > max_triangles) {
    return fail("mesh_too_large", "it would have {} triangles, and the most is {}", triangles,
                max_triangles)
        .hint("Use fewer segments, copies or levels, or split it among several entities.");
  }
  return {};
}

void flip(Face& face) {
  std::reverse(face.corners.begin() + 1, face.corners.end());
  for (Corner& corner : face.corners) {
    corner.normal = -corner.normal;
  }
}

void transform(PolygonMesh& mesh, const Affine& map) {
  for (Vec3& vertex : mesh.vertices) {
    vertex = map.point(vertex);
  }
  // It turns normals inwards where the map mirrors, and flip() turns them back.
  const Affine cofactors{cross(map.y, map.z), cross(map.z, map.x), cross(map.x, map.y)};
  for (Face& face : mesh.faces) {
    for (Corner& corner : face.corners) {
      corner.normal = normalize(cofactors.direction(corner.normal));
    }
    if (map.determinant() < 0) {
      flip(face);
    }
  }
}

void append(PolygonMesh& mesh, const PolygonMesh& other) {
  const Index first = size_of(mesh.vertices);
  mesh.vertices.append_range(other.vertices);
  for (const Face& face : other.faces) {
    for (Corner& corner : mesh.faces.emplace_back(face).corners) {
      corner.vertex += first;
    }
  }
}

std::vector<Index> drop_unused_vertices(PolygonMesh& mesh) {
  std::vector<Index> numbers(mesh.vertices.size(), no_index);
  for (const Face& face : mesh.faces) {
    for (const Corner& corner : face.corners) {
      numbers[corner.vertex] = 0;
    }
  }
  Index count = 0;
  for (Index old = 0; old < numbers.size(); ++old) {
    if (numbers[old] != no_index) {
      mesh.vertices[count] = mesh.vertices[old];
      numbers[old] = count++;
    }
  }
  mesh.vertices.resize(count);
  for (Face& face : mesh.faces) {
    for (Corner& corner : face.corners) {
      corner.vertex = numbers[corner.vertex];
    }
  }
  return numbers;
}

}  // namespace orrery::polygons
