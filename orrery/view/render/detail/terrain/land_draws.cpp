#include <orrery/view/render/detail/terrain/land_draws.hpp>

namespace orrery::detail {

PipelineKey land_pipeline(const Frame& frame, MeshStage stage, std::uint32_t samples) {
  PipelineKey key{
      .program = {.features = frame.features().with(Feature::shadow, stage != MeshStage::opaque)}};
  if (stage == MeshStage::sun_shadow || stage == MeshStage::local_shadow) {
    const bool sun = stage == MeshStage::sun_shadow;
    key.raster.depth = {
        .format = sun ? sun_shadow_format : local_shadow_format, .clamp = sun, .slope_bias = -1.5F};
    return key;
  }
  key.raster.cull_back_faces = true;
  key.raster.depth = {scene_depth_format, rhi::Compare::greater_equal};
  key.raster.samples = samples;
  if (stage == MeshStage::opaque) {
    key.raster.color = scene_format;
  }
  return key;
}

Inputs with_reads_of(const LandDraws& draws, Inputs inputs) {
  const auto add = [&](Resource resource) {
    const auto is_it = [&](const Input& input) {
      const auto* known = std::get_if<Resource>(&input.source);
      return known != nullptr && *known == resource;
    };
    if (resource && std::ranges::none_of(inputs, is_it)) {
      inputs.push_back({"", resource});
    }
  };
  for (const LandDraw& draw : draws) {
    add(draw.arguments);
    for (const Input& input : draw.inputs) {
      if (const auto* resource = std::get_if<Resource>(&input.source)) {
        add(*resource);
      }
    }
  }
  return inputs;
}

Result<> record_land(Frame& frame, rhi::Pass& pass, const LandDraws& draws, const Inputs& inputs) {
  for (const LandDraw& draw : draws) {
    Inputs all = draw.inputs;
    all.append_range(inputs);
    ORRERY_TRY_ASSIGN(rhi::Draw call, frame.draw(draw.key, all, draw.run.count));
    call.bindings[1] = draw.material;
    call.indices = draw.indices;
    call.first = draw.run.first;
    if (draw.arguments) {
      call.streams = {draw.vertices};
      call.arguments = frame.buffer(draw.arguments);
    } else {
      call.streams = {frame.order_buffer(), draw.vertices};
      call.first_instance = draw.instances.first;
      call.instance_count = draw.instances.count;
    }
    if (call.instance_count > 0) {
      pass.draws.push_back(call);
    }
  }
  return {};
}

}  // namespace orrery::detail
