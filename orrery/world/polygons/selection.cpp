#include <orrery/base/core/function_ref.hpp>
#include <orrery/world/polygons/detail/measure.hpp>
#include <orrery/world/polygons/selection.hpp>

#include <numeric>

namespace orrery::polygons {
namespace {

std::vector<Index> counting_to(std::size_t count) {
  std::vector<Index> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0U);
  return numbers;
}

void keep_common(Selection& selection, const Selection& other) {
  const auto keep = [](auto& items, const auto& others) {
    std::erase_if(items, [&](auto item) { return !std::ranges::binary_search(others, item); });
  };
  keep(selection.vertices, other.vertices);
  keep(selection.edges, other.edges);
  keep(selection.faces, other.faces);
}

/// Keeps what is such an edge, is an end of one, or has one as a side.
void keep_by_edge(const PolygonMesh& mesh, const Sides& sides, Selection& selection,
                  FunctionRef<bool(Edge)> is_wanted) {
  Selection wanted;
  for (const Sides::Side& side : sides.all()) {
    if (is_wanted(side.edge)) {
      wanted.vertices.append_range(std::array{side.edge.from, side.edge.to});
      wanted.edges.push_back(side.edge.sorted());
      wanted.faces.push_back(side.face);
    }
  }
  keep_common(selection, *checked(mesh, std::move(wanted)));
}

Groups pieces_of(const PolygonMesh& mesh) {
  Groups pieces(mesh.vertices.size());
  for (const Face& face : mesh.faces) {
    for (const Corner& corner : face.corners) {
      pieces.join(face.at(0), corner.vertex);
    }
  }
  return pieces;
}

Failure no_such(std::string_view what, std::size_t count) {
  return fail("unknown_element", "the mesh has no {}", what)
      .hint(format_text("It has {}, numbered from 0. An edit may renumber them: use the "
                        "selection in its reply, or shape.select.",
                        count));
}

}  // namespace

std::size_t Selection::size() const {
  return element == Element::vertex ? vertices.size()
         : element == Element::edge ? edges.size()
                                    : faces.size();
}

Selection select_all(const PolygonMesh& mesh, Element element) {
  return converted(mesh, {.faces = counting_to(mesh.faces.size())}, element);
}

Selection select_marked(const PolygonMesh& mesh) {
  Selection selection{.faces = counting_to(mesh.faces.size())};
  std::erase_if(selection.faces, [&](Index face) { return !mesh.faces[face].marked; });
  return selection;
}

Result<Selection> checked(const PolygonMesh& mesh, Selection selection) {
  for (Edge& edge : selection.edges) {
    edge = edge.sorted();
  }
  sort_distinct(selection.vertices);
  sort_distinct(selection.edges);
  sort_distinct(selection.faces);
  if (!selection.vertices.empty() && selection.vertices.back() >= mesh.vertices.size()) {
    return no_such(format_text("vertex {}", selection.vertices.back()), mesh.vertices.size());
  }
  if (!selection.faces.empty() && selection.faces.back() >= mesh.faces.size()) {
    return no_such(format_text("face {}", selection.faces.back()), mesh.faces.size());
  }
  const std::vector<Edge> edges = selection.edges.empty() ? selection.edges : Sides(mesh).edges();
  for (const Edge edge : selection.edges) {
    if (!std::ranges::binary_search(edges, edge)) {
      return fail("unknown_element", "the mesh has no edge [{}, {}]", edge.from, edge.to)
          .hint("Name two vertices that follow each other in a face. shape.select lists edges.");
    }
  }
  return selection;
}

Selection filtered(const PolygonMesh& mesh, Selection selection, const Filter& filter) {
  const Sides sides(mesh);
  const float least = math::cos(filter.tolerance) - 1e-6F;
  const auto normal = [&](Index face) { return normal_of(mesh, mesh.faces[face]); };
  if (filter.facing) {
    Selection wanted = select_all(mesh, Element::face);
    std::erase_if(wanted.faces,
                  [&](Index face) { return dot(normal(face), normalize(*filter.facing)) < least; });
    keep_common(selection, converted(mesh, wanted, selection.element));
  }
  if (filter.along) {
    keep_by_edge(mesh, sides, selection, [&](Edge edge) {
      const Vec3 way = normalize(mesh.vertices[edge.to] - mesh.vertices[edge.from]);
      return math::abs(dot(way, normalize(*filter.along))) >= least;
    });
  }
  if (filter.sharper_than) {
    keep_by_edge(mesh, sides, selection, [&](Edge edge) {
      const auto back = sides.along(edge.reversed());
      return !back.empty() && dot(normal(sides.along(edge)[0].face), normal(back[0].face)) <=
                                  math::cos(*filter.sharper_than) + 1e-6F;
    });
  }
  if (filter.open) {
    keep_by_edge(mesh, sides, selection,
                 [&](Edge edge) { return sides.along(edge.reversed()).empty(); });
  }
  if (filter.within) {
    const auto slack = static_cast<float>(Precision(bounds_of(mesh)).slack);
    Selection inside{Element::vertex, counting_to(mesh.vertices.size())};
    std::erase_if(inside.vertices, [&](Index vertex) {
      const Vec3 point = mesh.vertices[vertex];
      const Vec3 beyond = max(filter.within->low - point, point - filter.within->high);
      return std::max({beyond.x, beyond.y, beyond.z}) > slack;
    });
    keep_common(selection, converted(mesh, inside, selection.element));
  }
  return selection;
}

Selection linked(const PolygonMesh& mesh, const Selection& selection) {
  Groups pieces = pieces_of(mesh);
  std::vector<bool> is_wanted(mesh.vertices.size());
  for (const Index vertex : converted(mesh, selection, Element::vertex).vertices) {
    is_wanted[pieces.of(vertex)] = true;
  }
  Selection all{Element::vertex, counting_to(mesh.vertices.size())};
  std::erase_if(all.vertices, [&](Index vertex) { return !is_wanted[pieces.of(vertex)]; });
  return converted(mesh, all, selection.element);
}

Selection converted(const PolygonMesh& mesh, const Selection& selection, Element element) {
  if (selection.element == element) {
    return selection;
  }
  Selection result{element};
  const auto has = [&](Edge edge) {
    return selection.element == Element::edge
               ? std::ranges::binary_search(selection.edges, edge.sorted())
               : std::ranges::binary_search(selection.vertices, edge.from) &&
                     std::ranges::binary_search(selection.vertices, edge.to);
  };
  for (Index number = 0; number < mesh.faces.size(); ++number) {
    const Face& face = mesh.faces[number];
    const bool is_chosen = std::ranges::binary_search(selection.faces, number);
    bool has_all = true;
    for (std::size_t corner = 0; corner < face.corners.size(); ++corner) {
      const Edge edge{face.at(corner), face.at(corner + 1)};
      if (selection.element == Element::face ? !is_chosen : !has(edge)) {
        has_all = false;
      } else if (element == Element::vertex) {
        result.vertices.append_range(std::array{edge.from, edge.to});
      } else if (element == Element::edge) {
        result.edges.push_back(edge.sorted());
      }
    }
    if (has_all && element == Element::face) {
      result.faces.push_back(number);
    }
  }
  sort_distinct(result.vertices);
  sort_distinct(result.edges);
  return result;
}

std::vector<Selection> loose_parts(const PolygonMesh& mesh) {
  Groups pieces = pieces_of(mesh);
  std::vector<Selection> parts;
  std::vector<Index> numbers(mesh.vertices.size(), no_index);
  for (Index face = 0; face < mesh.faces.size(); ++face) {
    Index& number = numbers[pieces.of(mesh.faces[face].at(0))];
    if (number == no_index) {
      number = size_of(parts);
      parts.emplace_back();
    }
    parts[number].faces.push_back(face);
  }
  return parts;
}

Vec3 center_of(const PolygonMesh& mesh, const Selection& selection) {
  Bounds bounds;
  for (const Index vertex : converted(mesh, selection, Element::vertex).vertices) {
    bounds.include(mesh.vertices[vertex]);
  }
  return bounds.center();
}

}  // namespace orrery::polygons
