#include <orrery/world/assets/deform.hpp>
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
  const std::vector<Affine> places = rest_places(model);
  for (std::uint32_t index = 0; index < places.size(); ++index) {
    const ModelNode& node = model.nodes[index];
    if (node.skin >= 0 || !node.morph_weights.empty()) {
      bounds.include(places[index] *
                     deformed_mesh(model, index, places, node.morph_weights).bounds);
    } else if (node.mesh >= 0) {
      bounds.include(places[index] * model.meshes[node.mesh].bounds);
    }
  }
  return bounds;
}

}  // namespace orrery
