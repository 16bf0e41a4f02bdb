#include <orrery/view/render/detail/sky.hpp>

namespace orrery::detail {

Result<Inputs> SkyLight::add(Frame& frame, const Fixtures& fixtures, const GpuLighting& sky,
                             rhi::Texture panorama, bool has_meshes) {
  Inputs inputs{{"panorama", panorama ? panorama : *fixtures.no_texture},
                {"sky_sampler", *fixtures.sky_sampler}};
  if (!has_meshes) {
    return inputs;
  }
  // A gradient is the same all the way round.
  const rhi::Size size{panorama ? 128U : 1U, 6 * 64};
  ORRERY_TRY_ASSIGN(const bool empty,
                    radiance_.fit(frame.device, frame.filtered("radiance", scene_format, size)));
  Resource radiance = radiance_.import_into(frame);
  const std::tuple source(sky.sky_color, sky.horizon_color, sky.ground_color, sky.saturation,
                          panorama);
  if (std::exchange(made_from_, source) != source || empty) {
    Inputs all = inputs;
    all.insert(all.end(), {{"lighting", frame.uniform(sky)}, {"view", frame.uniform(GpuView())}});
    radiance =
        frame.filter("sky light", {"radiance.wgsl"}, std::move(all), frame.graph.next(radiance));
    frame.graph.keep(radiance);
  }
  inputs.push_back({"radiance", radiance});
  return inputs;
}

}  // namespace orrery::detail
