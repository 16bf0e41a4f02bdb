#pragma once

#include <orrery/world/polygons/selection.hpp>
#include <orrery/world/reflect/describe.hpp>

namespace orrery {

/// The parameter `select` of a command. selecting.cpp documents each field.
struct ShapeQuery {
  std::optional<SharedArray<std::uint32_t>> vertices;
  std::optional<SharedArray<SharedArray<std::uint32_t>>> edges;
  std::optional<SharedArray<std::uint32_t>> faces;
  std::optional<polygons::Element> element;
  std::optional<Vec3> facing;
  std::optional<Vec3> along;
  float tolerance = 0.1F;
  std::optional<float> sharper_than;
  bool open = false;
  SharedArray<Vec3> within;
  bool linked = false;
};

void describe(Describer<polygons::Element>& type);
void describe(Describer<ShapeQuery>& type);

/// What it finds may be nothing. `usual` is the kind of element where the query does not say.
Result<polygons::Selection> run_query(const polygons::PolygonMesh& mesh, const ShapeQuery& query,
                                      polygons::Element usual);

/// As a query that finds it again: {"faces": [0, 4]}.
Value selection_value(const polygons::Selection& selection);

}  // namespace orrery
