#include <orrery/world/assets/model.hpp>

namespace orrery {

bool is_finite(const Vertex& vertex) {
  const auto& [position, normal, tangent, uv, color] = vertex;
  return is_finite(position) && is_finite(normal) &&
         is_finite(Vec3{tangent.x, tangent.y, tangent.z}) &&
         is_finite(Vec3{tangent.w, uv[0].x, uv[0].y}) && is_finite(Vec3{uv[1].x, uv[1].y});
}

Bounds model_bounds(const ModelAsset& model) {
  Bounds bounds;
  std::vector<Affine> placed;
  placed.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) {
    const Affine local = Affine::from_parts(node.position, node.rotation, node.scale);
    placed.push_back(node.parent < 0 ? local : placed[node.parent] * local);
    if (node.mesh >= 0) {
      bounds.include(placed.back() * model.meshes[node.mesh].bounds);
    }
  }
  return bounds;
}

}  // namespace orrery
