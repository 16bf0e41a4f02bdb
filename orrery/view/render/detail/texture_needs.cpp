#include <orrery/view/render/detail/texture_needs.hpp>

namespace orrery::detail {

void want_materials(MaterialCache& materials, const Assets& assets, const Instances& instances,
                    std::span<const Shot> /*shots*/, rhi::Size /*picture*/) {
  for (const Batch& batch : instances.batches()) {
    for (const GpuPrimitive& primitive : batch.key.mesh->primitives) {
      materials.want(assets, *primitive.surface);
    }
  }
}

}  // namespace orrery::detail
