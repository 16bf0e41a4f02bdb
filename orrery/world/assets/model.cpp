#include <orrery/world/assets/model.hpp>

namespace orrery {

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
