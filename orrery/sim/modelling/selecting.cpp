#include <orrery/sim/modelling/selecting.hpp>

namespace orrery {
namespace {

using polygons::Element;
using polygons::Selection;

Result<> check_query(const ShapeQuery& query) {
  if (int{query.vertices.has_value()} + int{query.edges.has_value()} +
          int{query.faces.has_value()} >
      1) {
    return fail("conflicting_fields", "a selection lists more than one kind of element")
        .hint("Give only one of vertices, edges and faces.");
  }
  for (const SharedArray<std::uint32_t>& edge : query.edges.value_or({})) {
    if (edge.size() != 2) {
      return fail("wrong_type", "an edge has {} vertices", edge.size())
          .hint(R"(Write each as its two ends, like "edges": [[0, 1], [1, 5]].)");
    }
  }
  if (!query.within.empty() && query.within.size() != 2) {
    return fail("wrong_type", "within has {} corners", query.within.size())
        .hint("Give two opposite corners of a box, like [[-1, 0, -1], [1, 2, 1]].");
  }
  if (query.facing == Vec3() || query.along == Vec3()) {
    return fail("out_of_range", "a selection's direction has no length")
        .hint("Give one like [0, 1, 0].");
  }
  return {};
}

std::optional<Selection> listed_in(const ShapeQuery& query) {
  if (query.vertices) {
    return Selection{Element::vertex, {std::from_range, *query.vertices}};
  }
  if (query.faces) {
    return Selection{.faces = {std::from_range, *query.faces}};
  }
  if (!query.edges) {
    return std::nullopt;
  }
  Selection selection{Element::edge};
  for (const SharedArray<std::uint32_t>& edge : *query.edges) {
    selection.edges.push_back({edge[0], edge[1]});
  }
  return selection;
}

}  // namespace

void describe(Describer<Element>& type) {
  type.name("ShapeElement", "A kind of part of a mesh.");
  type.values({"vertex", "edge", "face"});
}

void describe(Describer<ShapeQuery>& type) {
  using Q = ShapeQuery;
  type.name("ShapeQuery",
            "Some of a Shape's elements, before its modifiers and in its own space: those that "
            "pass every test, of those listed or of all.");
  type.field("vertices", &Q::vertices, "Their numbers.");
  type.field("edges", &Q::edges, "Each as its two vertices.");
  type.field("faces", &Q::faces, "Their numbers.");
  type.field("element", &Q::element, "The kind to select. By default, what suits the rest.");
  type.field("facing", &Q::facing, "Faces whose normal is this, or their parts.").range(-1e6, 1e6);
  type.field("along", &Q::along, "Edges that run this way or back.").range(-1e6, 1e6);
  type.field("tolerance", &Q::tolerance, "For facing and along.").unit("rad").range(0, 3.15);
  type.field("sharper_than", &Q::sharper_than, "Edges whose faces turn by this or more.")
      .unit("rad")
      .range(0, 3.15);
  type.field("open", &Q::open, "Edges that have only one face.");
  type.field("within", &Q::within, "What is wholly in the box between two corners.").unit("m");
  type.field("linked", &Q::linked, "Adds all that is joined to what was found.");
  type.check<check_query>();
}

Result<Selection> run_query(const polygons::PolygonMesh& mesh, const ShapeQuery& query,
                            Element usual) {
  polygons::Filter filter{query.facing, query.along, query.tolerance, query.sharper_than,
                          query.open};
  for (const Vec3 corner : query.within) {
    filter.within = filter.within.value_or(Bounds());
    filter.within->include(corner);
  }
  if (query.facing) {
    usual = usual == Element::vertex ? Element::face : usual;
  } else if (query.along || query.sharper_than || query.open) {
    usual = Element::edge;
  }
  Selection selection;
  if (const std::optional<Selection> listed = listed_in(query)) {
    ORRERY_TRY_ASSIGN(selection, checked(mesh, *listed));
    selection = converted(mesh, selection, query.element.value_or(selection.element));
  } else {
    selection = select_all(mesh, query.element.value_or(usual));
  }
  selection = filtered(mesh, std::move(selection), filter);
  return query.linked ? linked(mesh, selection) : selection;
}

Value selection_value(const Selection& selection) {
  Value items = Value::array();
  for (const polygons::Edge edge : selection.edges) {
    items.push(Value::array({edge.from, edge.to}));
  }
  for (const polygons::Index number :
       selection.element == Element::face ? selection.faces : selection.vertices) {
    items.push(number);
  }
  constexpr std::array keys{"vertices", "edges", "faces"};
  return Value::object({{keys[std::to_underlying(selection.element)], items}});
}

}  // namespace orrery
