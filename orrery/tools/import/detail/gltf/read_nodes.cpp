#include <orrery/tools/import/detail/gltf/document.hpp>

#include <algorithm>

// Node transforms feed the simulation. They pass through +, -, *, / and square roots alone, so
// every compiler cooks the same bits.

namespace orrery::gltf {
namespace {

void read_transform(const Field& field, ModelNode& node) {
  if (const Field matrix = field["matrix"]) {
    const Affine map = to_affine(matrix.numbers<16>({}));
    node.position = map.origin;
    node.rotation = normalize(map.rotation());
    node.scale = map.scale();
  } else {
    const auto position = field["translation"].numbers<3>({0, 0, 0});
    const auto rotation = field["rotation"].numbers<4>({0, 0, 0, 1});
    const auto scale = field["scale"].numbers<3>({1, 1, 1});
    node.position = {position[0], position[1], position[2]};
    node.rotation = normalize(Quat{rotation[0], rotation[1], rotation[2], rotation[3]});
    node.scale = {scale[0], scale[1], scale[2]};
  }
  if (!(math::abs(dot(node.rotation, node.rotation) - 1) < 1e-4F)) {
    field.reject("its rotation cannot be brought to unit length");
  }
}

NodeLight read_light(const Field& field) {
  const std::string_view type = field["type"].text();
  if (type != "point" && type != "spot" && type != "directional") {
    field["type"].reject("it must be point, spot or directional");
  }
  using enum NodeLight::Kind;
  const auto [r, g, b] = field["color"].numbers<3>({1, 1, 1});
  const float intensity = std::max(field["intensity"].number(1), 0.0F);
  // One without a range reaches as far as a white wall would show it.
  const float range = field["range"].number(16 * math::sqrt(intensity));
  const float outer =
      std::clamp(field["spot"]["outerConeAngle"].number(math::pi_f / 4), 0.01F, 1.4F);
  const float inner = std::clamp(field["spot"]["innerConeAngle"].number(0), 0.0F, outer);
  return {.kind = type == "point"  ? point
                  : type == "spot" ? spot
                                   : sun,
          .color = {std::max(r, 0.0F), std::max(g, 0.0F), std::max(b, 0.0F)},
          .intensity = intensity,
          .range = std::max(range, 0.001F),
          .angle = outer,
          .softness = 1 - inner / outer};
}

SourceNode read_node(const Field& field, std::size_t node_count, const Document& document) {
  SourceNode source{.place = field.place(),
                    .skin = field["skin"].index(document.skins.size()),
                    .weights = field["weights"].numbers()};
  source.node.name = field["name"].text("");
  if (!is_valid_utf8(source.node.name)) {
    field["name"].reject("it is not valid Unicode");
  }
  source.node.source_index = static_cast<std::uint32_t>(document.nodes.size());
  read_transform(field, source.node);
  if (const auto mesh = field["mesh"].index(document.meshes.size())) {
    source.node.mesh = static_cast<std::int32_t>(*mesh);
    if (source.weights.empty()) {
      source.weights = document.meshes[*mesh].weights;
    }
  }
  for (const Field& child : field["children"].items()) {
    source.children.push_back(child.index(node_count).value_or(0));
  }
  return source;
}

SourceSkin read_skin(const Field& field, std::size_t node_count, const Document& document) {
  const Field matrices = field["inverseBindMatrices"];
  SourceSkin skin{.inverse_binds = matrices.index(document.accessors.size())};
  for (const Field& joint : field["joints"].required().items()) {
    skin.joints.push_back(joint.index(node_count).value_or(0));
  }
  if (skin.inverse_binds) {
    const Accessor& accessor = document.accessors[*skin.inverse_binds];
    if (accessor.width != 16 || accessor.count < skin.joints.size()) {
      matrices.reject(format_text("it needs a MAT4 for each of {} joints", skin.joints.size()));
    }
  }
  return skin;
}

Result<> link_parents(std::vector<SourceNode>& nodes) {
  for (const SourceNode& parent : nodes) {
    for (const std::uint32_t child : parent.children) {
      std::int32_t& link = nodes[child].node.parent;
      if (link >= 0) {
        return parent.place.invalid(
            format_text("node {} has two parents: it is a child of node {} already", child, link));
      }
      link = static_cast<std::int32_t>(parent.node.source_index);
    }
  }
  return {};
}

/// Depth first, and without recursion, since a chain of nodes can be long.
std::vector<std::uint32_t> descendants(const std::vector<SourceNode>& nodes,
                                       const std::vector<std::uint32_t>& roots) {
  std::vector<std::uint32_t> order;
  std::vector<std::uint32_t> pending(roots.rbegin(), roots.rend());
  while (!pending.empty()) {
    order.push_back(pending.back());
    pending.pop_back();
    const std::vector<std::uint32_t>& children = nodes[order.back()].children;
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
  return order;
}

/// Sets each node's `world`, and returns them all, parents first.
Result<std::vector<std::uint32_t>> place_nodes(std::vector<SourceNode>& nodes) {
  std::vector<std::uint32_t> roots;
  for (const SourceNode& source : nodes) {
    if (source.node.parent < 0) {
      roots.push_back(source.node.source_index);
    }
  }
  std::vector<std::uint32_t> order = descendants(nodes, roots);
  std::vector<bool> reached(nodes.size());
  for (const std::uint32_t index : order) {
    const ModelNode& node = nodes[index].node;
    const Affine local = Affine::from_parts(node.position, node.rotation, node.scale);
    const Affine world = node.parent < 0 ? local : nodes[node.parent].world * local;
    if (!is_finite(world.x + world.y + world.z + world.origin)) {
      return nodes[index].place.invalid("its transform is too large to be finite");
    }
    nodes[index].world = world;
    reached[index] = true;
  }
  // With one parent each, a node that no root reaches is in a cycle or hangs from one.
  for (const SourceNode& source : nodes) {
    if (!reached[source.node.source_index]) {
      return source.place.invalid("its ancestors form a cycle");
    }
  }
  return order;
}

Result<std::vector<std::uint32_t>> read_roots(const Field& scene,
                                              const std::vector<SourceNode>& nodes) {
  std::vector<std::uint32_t> roots;
  std::vector<bool> listed(nodes.size());
  for (const Field& field : scene["nodes"].items()) {
    const auto index = field.index(nodes.size());
    ORRERY_TRY(field.status());
    if (nodes[*index].node.parent >= 0 || listed[*index]) {
      return field.place().invalid(format_text("node {} has a parent, or is listed twice", *index));
    }
    listed[*index] = true;
    roots.push_back(*index);
  }
  return roots;
}

}  // namespace

Affine to_affine(std::span<const float> matrix) {
  const auto column = [&](std::size_t i) {
    return Vec3{matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]};
  };
  return {column(0), column(1), column(2), column(3)};
}

Result<> read_nodes(const Field& root, Document& document) {
  const std::vector<Field> fields = root["nodes"].items();
  if (fields.size() > max_nodes) {
    return fail("too_large", "it has {} nodes, and the limit is {}", fields.size(), max_nodes)
        .hint("Split the model, or join some of its objects.");
  }
  for (const Field& field : root["skins"].items()) {
    document.skins.push_back(read_skin(field, fields.size(), document));
  }
  const std::vector<Field> lights = root["extensions"]["KHR_lights_punctual"]["lights"].items();
  for (const Field& field : fields) {
    document.nodes.push_back(read_node(field, fields.size(), document));
    if (const auto light =
            field["extensions"]["KHR_lights_punctual"]["light"].index(lights.size())) {
      document.nodes.back().node.light = read_light(lights[*light]);
    }
  }
  ORRERY_TRY(root.status());
  ORRERY_TRY(link_parents(document.nodes));
  // A file with no scenes shows every node.
  ORRERY_TRY_ASSIGN(document.scene, place_nodes(document.nodes));
  const std::vector<Field> scenes = root["scenes"].items();
  const std::uint32_t chosen = root["scene"].index(scenes.size()).value_or(0);
  if (!scenes.empty()) {
    ORRERY_TRY_ASSIGN(const auto roots, read_roots(scenes[chosen], document.nodes));
    document.scene = descendants(document.nodes, roots);
  }
  return root.status();
}

}  // namespace orrery::gltf
