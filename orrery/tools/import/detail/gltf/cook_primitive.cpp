#include <orrery/tools/import/detail/gltf/cook_primitive.hpp>
#include <orrery/tools/import/detail/rigging.hpp>

#include <algorithm>
#include <numeric>

namespace orrery::gltf {
namespace {

using detail::Geometry;
using Element = std::array<float, 4>;

/// Nothing if it is not there. A missing fourth component is 1.
std::vector<Element> read_attribute(const Document& document, const Attributes& attributes,
                                    std::string_view name) {
  const auto found = attributes.find(name);
  if (found == attributes.end()) {
    return {};
  }
  const Accessor& accessor = document.accessors[found->second];
  std::vector<Element> elements(accessor.count, {0, 0, 0, 1});
  const std::vector<float> values = accessor.floats();
  for (std::size_t i = 0; i < values.size(); ++i) {
    // Adding zero turns -0 into 0, so that equal vertices are equal bytes.
    elements[i / accessor.width][i % accessor.width] = values[i] + 0.0F;
  }
  return elements;
}

Vec3 to_vec3(const Element& element) {
  return {element[0], element[1], element[2]};
}

std::vector<Vertex> read_vertices(const Document& document, const SourcePrimitive& primitive) {
  std::vector<Vertex> vertices(primitive.vertex_count, Vertex{.normal = {0, 1, 0}});
  const auto read = [&](std::string_view name, const auto& store) {
    const std::vector<Element> elements = read_attribute(document, primitive.attributes, name);
    for (std::size_t i = 0; i < elements.size(); ++i) {
      store(vertices[i], elements[i]);
    }
  };
  read("POSITION", [](Vertex& vertex, const Element& e) { vertex.position = to_vec3(e); });
  read("NORMAL", [](Vertex& vertex, const Element& e) {
    vertex.normal = detail::unit_or(to_vec3(e), vertex.normal);
  });
  read("TANGENT", [](Vertex& vertex, const Element& e) {
    detail::set_tangent(vertex, to_vec3(e), e[3] < 0 ? -1 : 1);
  });
  read("TEXCOORD_0", [](Vertex& vertex, const Element& e) { vertex.uv[0] = {e[0], e[1]}; });
  read("TEXCOORD_1", [](Vertex& vertex, const Element& e) { vertex.uv[1] = {e[0], e[1]}; });
  read("COLOR_0", [](Vertex& vertex, const Element& e) {
    std::ranges::transform(e, vertex.color.begin(), detail::to_color_channel);
  });
  return vertices;
}

void read_targets(const Document& document, const SourcePrimitive& primitive,
                  detail::MotionGatherer& motions) {
  for (std::uint32_t target = 0; target < primitive.targets.size(); ++target) {
    std::vector<Element> moves = read_attribute(document, primitive.targets[target], "POSITION");
    std::vector<Element> turns = read_attribute(document, primitive.targets[target], "NORMAL");
    moves.resize(primitive.vertex_count);
    turns.resize(primitive.vertex_count);
    for (std::size_t vertex = 0; vertex < moves.size(); ++vertex) {
      motions.morph(vertex, target, to_vec3(moves[vertex]), to_vec3(turns[vertex]));
    }
  }
}

Result<> read_weights(const Document& document, const SourcePrimitive& primitive,
                      std::uint32_t joints, detail::MotionGatherer& motions) {
  for (int set = 0;; ++set) {
    const auto indices = primitive.attributes.find(format_text("JOINTS_{}", set));
    const auto weights = primitive.attributes.find(format_text("WEIGHTS_{}", set));
    if (indices == primitive.attributes.end() || weights == primitive.attributes.end()) {
      break;
    }
    const std::vector<std::uint32_t> chosen = document.accessors[indices->second].integers();
    const std::vector<float> shares = document.accessors[weights->second].floats();
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const float share = shares[i];
      if (share <= 0) {
        continue;
      }
      if (chosen[i] >= joints) {
        return primitive.place.invalid(
            format_text("a vertex uses joint {}, and its skin has {}", chosen[i], joints));
      }
      motions.pull(i / 4, chosen[i], share);
    }
  }
  return {};
}

/// Unrolls strips, loops and fans. Indices left over after the last whole shape are dropped.
Geometry assemble(Mode mode, std::vector<std::uint32_t> order) {
  Geometry geometry{.topology = mode == Mode::points     ? Topology::points
                                : mode < Mode::triangles ? Topology::lines
                                                         : Topology::triangles};
  std::vector<std::uint32_t>& list = geometry.indices;
  if (mode == Mode::line_loop && order.size() > 1) {
    order.push_back(order.front());
  }
  if (mode == Mode::line_loop || mode == Mode::line_strip) {
    for (std::size_t i = 0; i + 1 < order.size(); ++i) {
      list.insert(list.end(), {order[i], order[i + 1]});
    }
  } else if (mode == Mode::triangle_strip) {
    for (std::size_t i = 0; i + 2 < order.size(); ++i) {
      list.insert(list.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
    }
  } else if (mode == Mode::triangle_fan) {
    for (std::size_t i = 0; i + 2 < order.size(); ++i) {
      list.insert(list.end(), {order[i + 1], order[i + 2], order[0]});
    }
  } else {
    list = std::move(order);
    list.resize(list.size() - list.size() % corner_count(geometry.topology));
  }
  return geometry;
}

std::vector<std::uint32_t> read_order(const Document& document, const SourcePrimitive& primitive) {
  if (primitive.indices) {
    return document.accessors[*primitive.indices].integers();
  }
  std::vector<std::uint32_t> order(primitive.vertex_count);
  std::iota(order.begin(), order.end(), 0U);
  return order;
}

}  // namespace

Result<Geometry> cook_primitive(const Document& document, const SourcePrimitive& primitive,
                                const std::optional<Binding>& binding, std::size_t tangent_uv_set,
                                detail::Sources& sources) {
  Geometry geometry = assemble(primitive.mode, read_order(document, primitive));
  if (geometry.indices.empty()) {
    return geometry;
  }
  geometry.vertices = read_vertices(document, primitive);
  if (binding || !primitive.targets.empty()) {
    detail::MotionGatherer motions(geometry.vertices.size());
    read_targets(document, primitive, motions);
    ORRERY_TRY(binding ? read_weights(document, primitive, binding->joints, motions) : Result<>());
    detail::warn_of_weights(
        sources, primitive.place.path,
        std::move(motions).attach(geometry, binding.transform([](auto& it) { return it.joints; })));
  }
  if (binding) {
    transform(geometry, binding->settling);
  }
  if (!std::ranges::all_of(geometry.vertices, [](const Vertex& v) { return is_finite(v); })) {
    return primitive.place.invalid("its joints make a number that is not finite");
  }
  const bool triangles = geometry.topology == Topology::triangles;
  for (std::size_t i = 0; triangles && binding && binding->mirrored && i < geometry.indices.size();
       i += 3) {
    std::swap(geometry.indices[i + 1], geometry.indices[i + 2]);
  }
  const bool has_normals = primitive.attributes.contains("NORMAL");
  if (triangles && !has_normals) {
    detail::make_flat_normals(geometry);
  }
  if (!has_normals || !primitive.attributes.contains("TANGENT")) {
    detail::make_tangents(geometry, tangent_uv_set);
  }
  return geometry;
}

}  // namespace orrery::gltf
