#include <orrery/view/render/detail/sky.hpp>

namespace orrery::detail {
namespace {

/// As shading.wgsl reads them. The last is for diffuse light.
constexpr std::array layer_roughness{0.2F, 0.4F, 0.6F, 0.8F, 1.0F, 0.0F};

}  // namespace

Result<Inputs> SkyLight::add(Frame& frame, const Fixtures& fixtures, const GpuLighting& sky,
                             rhi::Texture panorama) {
  // A gradient is the same all the way round.
  const rhi::Size size{panorama ? 128U : 1U, 64};
  ORRERY_TRY_ASSIGN(const bool empty,
                    radiance_.fit(frame.device, {"radiance", rhi::TextureUsage::target, scene_format,
                                                 size, layer_roughness.size()}));
  Inputs inputs{{"panorama", panorama ? panorama : *fixtures.no_texture},
                {"sky_sampler", *fixtures.sky_sampler}};
  Resource radiance = radiance_.import_into(frame);
  const std::tuple source(sky.sky_color, sky.horizon_color, sky.ground_color, sky.saturation, panorama);
  if (std::exchange(made_from_, source) != source || empty) {
    const Uniform lighting = frame.uniform(sky);
    const Uniform view = frame.uniform(GpuView());
    for (std::uint32_t layer = 0; layer < layer_roughness.size(); ++layer) {
      const Vec3 settings{static_cast<float>(size.width), static_cast<float>(size.height),
                          layer_roughness[layer]};
      Inputs all = inputs;
      all.insert(all.end(), {{"lighting", lighting}, {"view", view}, {"layer", frame.uniform(settings)}});
      radiance = frame.graph.next(radiance);
      frame.add("sky light", all, {radiance}, [=, &frame](rhi::Pass& pass) -> Result<> {
        pass.color = {frame.texture(radiance), Color(), layer};
        ORRERY_TRY_ASSIGN(pass.draws.emplace_back(),
                          frame.draw({{"radiance.wgsl"}, {.color = scene_format}}, all, 3));
        return {};
      });
    }
    frame.graph.keep(radiance);
  }
  inputs.push_back({"radiance", radiance});
  return inputs;
}

}  // namespace orrery::detail
