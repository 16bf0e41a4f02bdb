#include <orrery/world/assets/deform.hpp>

namespace orrery {
namespace {

void skin_vertex(Vertex& vertex, std::span<const JointWeights> sets,
                 std::span<const Affine> palette) {
  Affine map{Vec3(), Vec3(), Vec3(), Vec3()};
  for (const auto& [joints, weights] : sets) {
    for (std::size_t index = 0; index < joints.size(); ++index) {
      const Affine& joint = palette[joints[index]];
      const float share = static_cast<float>(weights[index]) / full_weight;
      map = {map.x + joint.x * share, map.y + joint.y * share, map.z + joint.z * share,
             map.origin + joint.origin * share};
    }
  }
  const float sign = map.determinant() < 0 ? -1 : 1;
  const Affine cofactors{cross(map.y, map.z), cross(map.z, map.x), cross(map.x, map.y)};
  const auto [x, y, z, w] = vertex.tangent;
  const Vec3 tangent = normalize(map.direction({x, y, z}), {x, y, z});
  vertex.position = map.point(vertex.position);
  vertex.normal = normalize(cofactors.direction(vertex.normal) * sign, vertex.normal);
  vertex.tangent = {tangent.x, tangent.y, tangent.z, w * sign};
}

}  // namespace

std::vector<Affine> rest_places(const ModelAsset& model) {
  std::vector<Affine> places;
  places.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) {
    const Affine local = Affine::from_parts(node.position, node.rotation, node.scale);
    places.push_back(node.parent < 0 ? local : places[node.parent] * local);
  }
  return places;
}

void fill_palette(const ModelAsset& model, std::uint32_t node, std::span<const Affine> places,
                  std::span<Affine> palette) {
  const Skin& skin = model.skins[model.nodes[node].skin];
  const Affine to_node = inverse(places[node]);
  const bool moves = to_node != Affine();
  for (std::size_t index = 0; index < skin.joints.size(); ++index) {
    const Affine map = places[skin.joints[index]] * skin.inverse_binds[index];
    palette[index] = moves ? to_node * map : map;
  }
}

Mesh deformed_mesh(const ModelAsset& model, std::uint32_t node, std::span<const Affine> places,
                   std::span<const float> morph_weights) {
  const Mesh& source = model.meshes[model.nodes[node].mesh];
  Mesh mesh{source.vertices, source.indices, source.primitives};
  for (std::size_t index = 0; index < std::min(morph_weights.size(), source.targets.size());
       ++index) {
    for (const auto& [vertex, position, normal] : source.targets[index].offsets) {
      mesh.vertices[vertex].position += position * morph_weights[index];
      mesh.vertices[vertex].normal += normal * morph_weights[index];
    }
  }
  const std::size_t sets = model.nodes[node].skin >= 0 ? source.weight_sets() : 0;
  std::vector<Affine> palette(sets > 0 ? model.skins[model.nodes[node].skin].joints.size() : 0);
  if (sets > 0) {
    fill_palette(model, node, places, palette);
  }
  for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
    Vertex& vertex = mesh.vertices[index];
    vertex.normal = normalize(vertex.normal, source.vertices[index].normal);
    if (sets > 0) {
      skin_vertex(vertex, std::span(source.weights).subspan(index * sets, sets), palette);
    }
    mesh.bounds.include(vertex.position);
  }
  return mesh;
}

}  // namespace orrery
