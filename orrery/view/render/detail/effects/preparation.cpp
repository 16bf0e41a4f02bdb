#include <orrery/view/render/detail/effects/choice.hpp>
#include <orrery/view/render/detail/effects/meshlets.hpp>
#include <orrery/view/render/detail/effects/preparation.hpp>
#include <orrery/view/render/detail/shadow_passes.hpp>

namespace orrery::detail {
namespace {

using Kernels = std::vector<std::pair<ProgramKey, std::string_view>>;

/// Those whose passes wait for something to come into view.
Kernels kernels_for(const MeshDrawer& drawer) {
  using enum RenderEffect;
  const RenderEffects effects = drawer.frame.settings.effects;
  const Features plain = drawer.frame.features();
  const Features filter = plain.with(Feature::float_output);
  Kernels all;
  const auto add = [&](RenderEffect effect, const ProgramKey& key,
                       std::initializer_list<std::string_view> entries = {"compute"}) {
    for (const std::string_view entry : effects.has(effect) ? entries : decltype(entries)()) {
      all.emplace_back(key, entry);
    }
  };
  if (effects != RenderEffects() && drawer.frame.settings.prepass) {
    all.emplace_back(
        ProgramKey{"pyramid.wgsl", Features().with(Feature::multisampled, drawer.samples > 1)},
        "compute");
  }
  add(decals, {"clusters.wgsl", plain});
  add(glass, {"backdrop.wgsl", filter.with(Feature::multisampled, drawer.samples > 1)});
  add(glass, {"bloom.wgsl", filter});
  add(glass, {"copy.wgsl", filter});
  add(caustics, {"photons.wgsl"}, {"clear", "trace"});
  add(caustics, {"caustic_map.wgsl", filter});
  add(reflection_probes, {"copy.wgsl", filter});
  add(reflection_probes, {"reflector_map.wgsl", filter});
  add(reflection_probes, {"reflector_map.wgsl", filter.with(Feature::soft)});
  add(global_illumination, {"swatch.wgsl"});
  add(global_illumination, {"probe_rays.wgsl", plain});
  add(global_illumination, {"probe_light.wgsl", plain.with(Feature::irradiance)},
      {"bounce", "gather"});
  for (const Batch& batch : drawer.instances.batches()) {
    if (const ProgramKey key{"meshlets.wgsl", plain.with(Feature::skinned, batch.key.skinned)};
        is_dense(*batch.key.mesh)) {
      add(meshlets, key, {"reset", "sift", "pack", batch.key.skinned ? "bound" : "pack"});
    }
  }
  return all;
}

}  // namespace

Result<> compile_ahead(const MeshDrawer& drawer, Scheduler* scheduler) {
  Frame& frame = drawer.frame;
  std::vector<PipelineKey> keys = drawer.all_pipelines();
  if (frame.settings.effects.has(RenderEffect::reflection_probes)) {
    const QualitySettings usual = std::exchange(frame.settings, capture_settings(frame.settings));
    const MeshDrawer plainer(frame, drawer.instances, drawer.catalog, drawer.cuts);
    keys.append_range(plainer.all_pipelines());
    keys.push_back({{"sky.wgsl"}, plainer.behind_meshes()});
    frame.settings = usual;
  }
  for (const rhi::Format format : {sun_shadow_format, local_shadow_format}) {
    if (frame.settings.effects != RenderEffects()) {
      keys.push_back(shadow_clearing(format));
    }
  }
  ORRERY_TRY(frame.pipelines.prepare(keys, scheduler));
  for (const auto& [key, entry] : kernels_for(drawer)) {
    ORRERY_TRY_ASSIGN(Program* const program, frame.pipelines.program(key));
    ORRERY_TRY(frame.pipelines.kernel(*program, entry));
  }
  return {};
}

}  // namespace orrery::detail
