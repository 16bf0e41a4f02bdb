#include <orrery/tools/import/detail/gltf/cook_primitive.hpp>

#include <algorithm>
#include <numeric>

namespace orrery::gltf {
namespace {

using detail::Geometry;
using Element = std::array<float, 4>;

/// An attribute with its morph targets applied, or nothing. A missing fourth component is 1.
std::vector<Element> read_attribute(const Document& document, const SourcePrimitive& primitive,
                                    std::span<const float> weights, std::string_view name) {
  if (!primitive.attributes.contains(name)) {
    return {};
  }
  std::vector<Element> elements(primitive.vertex_count);
  const auto add = [&](const Attributes& attributes, float weight) {
    const auto found = attributes.find(name);
    if (found == attributes.end() || weight == 0) {
      return;
    }
    const Accessor& accessor = document.accessors[found->second];
    const std::vector<float> values = accessor.floats();
    for (std::size_t i = 0; i < values.size(); ++i) {
      elements[i / accessor.width][i % accessor.width] += values[i] * weight;
    }
  };
  if (document.accessors[primitive.attributes.find(name)->second].width < 4) {
    std::ranges::fill(elements, Element{0, 0, 0, 1});
  }
  add(primitive.attributes, 1);
  for (std::size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); ++i) {
    add(primitive.targets[i], weights[i]);
  }
  return elements;
}

Vec3 to_vec3(const Element& element) {
  return {element[0], element[1], element[2]};
}

std::vector<Vertex> read_vertices(const Document& document, const SourcePrimitive& primitive,
                                  std::span<const float> weights) {
  std::vector<Vertex> vertices(primitive.vertex_count, Vertex{.normal = {0, 1, 0}});
  const auto read = [&](std::string_view name, const auto& store) {
    const std::vector<Element> elements = read_attribute(document, primitive, weights, name);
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

Result<> apply_skin(const Document& document, const SourcePrimitive& primitive,
                    std::span<const Affine> joints, std::span<Vertex> vertices) {
  detail::SkinBlend blend(vertices.size());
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
      if (chosen[i] >= joints.size()) {
        return primitive.place.invalid(
            format_text("a vertex uses joint {}, and its skin has {}", chosen[i], joints.size()));
      }
      blend.add(i / 4, joints[chosen[i]], share);
    }
  }
  blend.apply(vertices);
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

Pose rest_pose(const Document& document, const SourceNode& node) {
  Pose pose{.weights = node.weights};
  if (!node.skin) {
    return pose;
  }
  const Skin& skin = document.skins[*node.skin];
  const std::vector<float> binds =
      skin.inverse_binds ? document.accessors[*skin.inverse_binds].floats() : std::vector<float>();
  // glTF ignores the transform of a skinned node. Orrery applies every node's, so it is undone
  // here.
  const Affine to_node = inverse(node.world);
  pose.mirrored = node.world.determinant() < 0;
  pose.joints.emplace();
  for (std::size_t i = 0; i < skin.joints.size(); ++i) {
    const Affine bind = binds.empty() ? Affine() : to_affine(std::span(binds).subspan(16 * i));
    pose.joints->push_back(to_node * document.nodes[skin.joints[i]].world * bind);
  }
  return pose;
}

Result<Geometry> cook_primitive(const Document& document, const SourcePrimitive& primitive,
                                const Pose& pose, std::size_t tangent_uv_set) {
  Geometry geometry = assemble(primitive.mode, read_order(document, primitive));
  if (geometry.indices.empty()) {
    return geometry;
  }
  geometry.vertices = read_vertices(document, primitive, pose.weights);
  if (pose.joints) {
    ORRERY_TRY(apply_skin(document, primitive, *pose.joints, geometry.vertices));
  }
  if (!std::ranges::all_of(geometry.vertices, [](const Vertex& v) { return is_finite(v); })) {
    return primitive.place.invalid("its morph targets or joints make a number that is not finite");
  }
  const bool triangles = geometry.topology == Topology::triangles;
  for (std::size_t i = 0; triangles && pose.mirrored && i < geometry.indices.size(); i += 3) {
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
