// The part of LandscapeShot that draws the ground.

#include <orrery/view/render/detail/terrain/landscape_shot.hpp>
#include <orrery/view/render/detail/terrain/patches.hpp>

namespace orrery::detail {

LandDraws LandscapeShot::ground(MeshStage stage, const Frustum& frustum) const {
  constexpr std::uint32_t triangles = 2 * patch_quads * patch_quads;
  const bool is_shadow = stage == MeshStage::sun_shadow || stage == MeshStage::local_shadow;
  LandDraws draws;
  for (const auto& [entity, drawn] : landscape.terrains()) {
    if (is_shadow && !drawn.terrain.casts_shadow) {
      continue;
    }
    const GpuPatchLod lod = patch_lod(drawn.maps, drawn.corner, view, frame.settings.lod_pixels);
    const auto first = static_cast<std::uint32_t>(frame.order.size());
    list_patches(frame.order, drawn.maps, drawn.corner, lod, frustum);
    LandDraw draw{.key = land_pipeline(frame, stage, samples),
                  .inputs = drawn.inputs,
                  .indices = landscape.patch_indices(),
                  .run = {0, 3 * triangles},
                  .instances = {first, static_cast<std::uint32_t>(frame.order.size()) - first}};
    draw.key.program.file = "terrain.wgsl";
    draw.key.raster.streams_order = true;
    draw.inputs.push_back({"lod", frame.uniform(lod)});
    if (stage == MeshStage::opaque) {
      counts.patches += draw.instances.count;
      counts.triangles += std::uint64_t{triangles} * draw.instances.count;
    }
    draws.push_back(std::move(draw));
  }
  return draws;
}

}  // namespace orrery::detail
