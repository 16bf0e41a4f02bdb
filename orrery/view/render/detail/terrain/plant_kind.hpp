#pragma once

#include <orrery/view/render/detail/mesh_cache.hpp>
#include <orrery/view/render/detail/terrain/ground_maps.hpp>
#include <orrery/world/terrain/foliage.hpp>

namespace orrery::detail {

/// As in scatter.wgsl.
inline constexpr std::size_t most_plant_parts = 32;
inline constexpr std::size_t plant_levels = 4;

/// One primitive of a plant, at one level of detail.
struct PlantPart {
  const GpuMesh* mesh = nullptr;
  const GpuPrimitive* primitive = nullptr;
  IndexRun indices;
  std::uint32_t level = 0;
  Affine place;  ///< Of its node, in its model.
};

/// A Foliage as it is drawn.
struct PlantKind {
  /// Finds the parts of `foliage`, and wants their materials. They are good for this frame.
  Result<> gather(const Assets& assets, MeshCache& meshes, MaterialCache& materials,
                  Warnings& warnings);

  Foliage foliage;
  PaintMap paint;
  rhi::Texture map;
  std::vector<PlantPart> parts;
  Bounds bounds;
  /// Without Foliage::lods: how far each of the source's own coarser levels strays, in metres.
  std::vector<float> errors;
};

}  // namespace orrery::detail
