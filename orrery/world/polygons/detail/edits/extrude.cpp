// Extruding and insetting are one change: faces come loose from their neighbours, and a band of
// quads joins them again. They differ in where the loose vertices go.

#include <orrery/world/polygons/detail/edits/guard.hpp>
#include <orrery/world/polygons/detail/edits/look.hpp>

#include <map>

namespace orrery::polygons {
namespace {

struct Region {
  struct Border {
    Edge edge;
    Index face = 0;
    bool is_open = false;  ///< No face of the mesh is across it.
  };

  std::vector<Index> faces;
  std::vector<Border> borders;
};

/// Faces that share an edge go together, unless each is to be by itself.
std::vector<Region> regions_of(const PolygonMesh& mesh, const Selection& selection,
                               bool individual) {
  const std::vector<Index> faces = converted(mesh, selection, Element::face).faces;
  const Sides sides(mesh);
  Groups groups(mesh.faces.size());
  std::vector<Region::Border> borders;
  for (const Sides::Side& side : sides.all()) {
    if (!std::ranges::binary_search(faces, side.face)) {
      continue;
    }
    const auto across = sides.along(side.edge.reversed());
    if (!individual && across.size() == 1 && sides.along(side.edge).size() == 1 &&
        std::ranges::binary_search(faces, across[0].face)) {
      groups.join(side.face, across[0].face);
    } else {
      borders.push_back({side.edge, side.face, across.empty()});
    }
  }
  std::vector<Region> regions(mesh.faces.size());
  for (const Index face : faces) {
    regions[groups.of(face)].faces.push_back(face);
  }
  for (const Region::Border& border : borders) {
    regions[groups.of(border.face)].borders.push_back(border);
  }
  std::erase_if(regions, [](const Region& region) { return region.faces.empty(); });
  return regions;
}

using Steps = std::map<Index, std::vector<Vec3>>;

/// Gives each vertex that has steps a twin, which the region's faces then use.
std::map<Index, Index> loosen(PolygonMesh& mesh, const Region& region, const Steps& steps,
                              float distance, Vec3 offset) {
  std::map<Index, Index> twins;
  for (const auto& [vertex, directions] : steps) {
    twins[vertex] =
        mesh.add_vertex(mesh.vertices[vertex] + even_step(directions) * distance + offset);
  }
  for (const Index face : region.faces) {
    mesh.faces[face].marked = true;
    for (Corner& corner : mesh.faces[face].corners) {
      const auto twin = twins.find(corner.vertex);
      corner.vertex = twin != twins.end() ? twin->second : corner.vertex;
    }
  }
  for (const auto& [edge, face, is_open] : region.borders) {
    mesh.add_face({edge.from, edge.to, twins[edge.to], twins[edge.from]});
  }
  return twins;
}

/// In the face's plane, and square to the edge.
Vec3 inward_of(const PolygonMesh& mesh, Edge edge, const Face& face) {
  return normalize(cross(normal_of(mesh, face), mesh.vertices[edge.to] - mesh.vertices[edge.from]));
}

Result<Selection> extrude_edges(PolygonMesh& mesh, const Selection& selection,
                                const Extrusion& how) {
  Guard guard(mesh, Guard::Crossings::allowed, "Give a distance, or an offset across the edges.");
  const Sides sides(mesh);
  Region rim;
  Steps steps;
  for (const Edge edge : converted(mesh, selection, Element::edge).edges) {
    const auto with = sides.along(edge);
    const auto against = sides.along(edge.reversed());
    if (with.size() + against.size() != 1) {
      return fail("invalid_selection", "the edge [{}, {}] has a face on each side", edge.from,
                  edge.to)
          .hint("Extrude faces, or edges on the rim of an open mesh.");
    }
    const Sides::Side& side = with.empty() ? against[0] : with[0];
    rim.borders.push_back({side.edge.reversed()});
    for (const Index end : {edge.from, edge.to}) {
      steps[end].push_back(-inward_of(mesh, side.edge, mesh.faces[side.face]));
    }
  }
  std::map<Index, Index> twins = loosen(mesh, rim, steps, how.distance, how.offset);
  Selection made{Element::edge};
  for (const Region::Border& border : rim.borders) {
    made.edges.push_back({twins[border.edge.from], twins[border.edge.to]});
  }
  return guard.finish(made);
}

}  // namespace

Result<Selection> extrude(PolygonMesh& mesh, const Selection& selection, const Extrusion& how) {
  if (selection.element != Element::face) {
    return extrude_edges(mesh, selection, how);
  }
  Guard guard(mesh, Guard::Crossings::mended, "Give a distance, or an offset across the faces.");
  for (const Region& region : regions_of(mesh, selection, how.individual)) {
    Steps steps;
    std::vector<Face> backs;
    float rise = 0;
    for (const Index number : region.faces) {
      const Vec3 normal = normal_of(mesh, mesh.faces[number]);
      rise += how.distance + dot(normal, how.offset);
      flip(backs.emplace_back(mesh.faces[number]));
      for (const Corner& corner : mesh.faces[number].corners) {
        steps[corner.vertex].push_back(normal);
      }
    }
    const std::size_t first_new = mesh.faces.size();
    loosen(mesh, region, steps, how.distance, how.offset);
    if (region.borders.empty() || !std::ranges::all_of(region.borders, &Region::Border::is_open)) {
      continue;
    }
    mesh.faces.append_range(backs);
    if (rise < 0) {
      std::for_each(mesh.faces.begin() + first_new, mesh.faces.end(), flip);
      std::ranges::for_each(region.faces, [&](Index face) { flip(mesh.faces[face]); });
    }
  }
  return guard.finish();
}

Result<Selection> inset(PolygonMesh& mesh, const Selection& selection, float width,
                        bool individual) {
  Guard guard(mesh, Guard::Crossings::refused, "Use a smaller width.");
  const std::vector<Face> originals = mesh.faces;
  for (const Region& region : regions_of(mesh, selection, individual)) {
    if (region.borders.empty()) {
      return fail("invalid_selection", "the selected faces are a whole solid, with no outline")
          .hint("Select some of them, or give 'individual'.");
    }
    Steps steps;
    for (const auto& [edge, face, is_open] : region.borders) {
      steps[edge.from].push_back(inward_of(mesh, edge, originals[face]));
      steps[edge.to].push_back(inward_of(mesh, edge, originals[face]));
    }
    std::size_t band = mesh.faces.size();
    std::map<Index, Index> twins = loosen(mesh, region, steps, width, {});
    for (const auto& [edge, face, is_open] : region.borders) {
      const auto way = [&](Index from, Index to) {
        return mesh.vertices[to] - mesh.vertices[from];
      };
      if (dot(way(edge.from, edge.to), way(twins[edge.from], twins[edge.to])) <= 0) {
        return guard.refuse("the border would leave no face within it",
                            lerp(mesh.vertices[edge.from], mesh.vertices[edge.to], 0.5F));
      }
      take_look(mesh, mesh.faces[band++], originals[face]);
    }
    for (const Index face : region.faces) {
      take_look(mesh, mesh.faces[face], originals[face]);
    }
  }
  return guard.finish();
}

}  // namespace orrery::polygons
