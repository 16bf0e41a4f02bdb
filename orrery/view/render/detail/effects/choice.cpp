#include <orrery/view/render/detail/effects/choice.hpp>
#include <orrery/view/render/detail/effects/meshlets.hpp>
#include <orrery/world/ecs/query.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

RenderEffects asked_for(const Extract& extract, const Scene& scene, const Instances& instances) {
  using enum RenderEffect;
  Features layers;
  bool has_dense_mesh = false;
  for (const Batch& batch : instances.batches()) {
    has_dense_mesh |= is_dense(*batch.key.mesh);
    for (const GpuPrimitive& primitive : batch.key.mesh->primitives) {
      layers = layers.with(primitive.surface->layers);
    }
  }
  const Sun sun = scene.sun ? scene.sun->sun : Sun();
  bool is_soft = sun.shadows && sun.angular_radius > 0;
  bool focuses = sun.caustics;
  for (const PlacedLight& light : scene.lights) {
    is_soft |= light.shadows && light.radius > 0;
    focuses |= light.caustics;
  }
  RenderEffects asked;
  asked.set(cuts, Query<With<Cuttable>>(extract.ticks.current()).count() > 0);
  asked.set(coatings, layers.has(Feature::coated));
  asked.set(decals, !scene.decals.empty());
  asked.set(deferred, scene.rendering.path == RenderPath::deferred && instances.count() > 0);
  asked.set(glass, layers.has(Feature::glass));
  asked.set(reflection_probes, !scene.reflection_probes.empty());
  asked.set(soft_shadows, is_soft);
  asked.set(reflections, scene.reflections && instances.count() > 0);
  asked.set(volumetric_fog, !scene.fogs.empty());
  asked.set(global_illumination, !scene.volumes.empty());
  asked.set(caustics, focuses && layers.has(Feature::glass));
  asked.set(meshlets, has_dense_mesh && scene.rendering.meshlets);
  return asked;
}

}  // namespace

std::string EffectChooser::reason_against(RenderEffect effect) const {
  if (options.without.has(effect)) {
    return "it is switched off";
  }
  if (effect == RenderEffect::upscaling &&
      options.antialiasing.value_or(Antialiasing::taa) != Antialiasing::taa) {
    return "it needs TAA, and this view has none";
  }
  if (effect == RenderEffect::deferred && options.antialiasing == Antialiasing::msaa) {
    return "this view has MSAA";
  }
  return why_left_out(effect, quality, adapter);
}

std::vector<EffectUse> EffectChooser::choose(QualitySettings& settings, const Extract& extract,
                                             const Scene& scene, const Instances& instances,
                                             Warnings& warnings) const {
  const float scale =
      std::clamp(std::min(options.scale, scene.rendering.scale), smallest_render_scale, 1.0F);
  RenderEffects asked = asked_for(extract, scene, instances);
  asked.set(RenderEffect::upscaling, scale < 1 && !is_flat(extract.ticks.current()));

  std::vector<EffectUse> uses;
  for (std::size_t index = 0; index < render_effect_names.size(); ++index) {
    const auto effect = static_cast<RenderEffect>(index);
    if (!asked.has(effect)) {
      continue;
    }
    settings.effects.set(effect, uses.emplace_back(effect, reason_against(effect)).why_off.empty());
    if (const std::string lack = why_left_out(effect, Quality::ultra, adapter); !lack.empty()) {
      warnings.once(fail("effect_off", "the picture has no {}: {}", name_of(effect), lack)
                        .hint("Use another GPU or --backend. 'orrery doctor' lists them.")
                        .error(),
                    name_of(effect));
    }
  }
  if (settings.effects.has(RenderEffect::upscaling)) {
    settings.scale = scale;
    settings.lod_pixels *= scale;
    settings.antialiasing = Antialiasing::taa;
  } else if (settings.effects.has(RenderEffect::deferred) &&
             settings.antialiasing == Antialiasing::msaa) {
    settings.antialiasing = Antialiasing::taa;
  }
  return uses;
}

QualitySettings capture_settings(const QualitySettings& usual) {
  using enum RenderEffect;
  QualitySettings plain = usual;
  plain.effects = {};
  for (const RenderEffect effect : {cuts, coatings, decals, global_illumination}) {
    plain.effects.set(effect, usual.effects.has(effect));
  }
  plain.antialiasing = Antialiasing::none;
  plain.scale = 1;
  plain.prepass = false;
  plain.sun_shadow_size = 4096;
  plain.local_shadow_size = 256;
  return plain;
}

Features lit_features(const QualitySettings& settings) {
  using enum RenderEffect;
  const RenderEffects& effects = settings.effects;
  return Features()
      .with(Feature::compute, settings.compute)
      .with(Feature::penumbra, effects.has(soft_shadows))
      .with(Feature::decals, effects.has(decals))
      .with(Feature::reflectors, effects.has(reflection_probes))
      .with(Feature::irradiance, effects.has(global_illumination))
      .with(Feature::mist, effects.has(volumetric_fog))
      .with(Feature::caustics, effects.has(caustics))
      .with(Feature::refraction, effects.has(glass));
}

}  // namespace orrery::detail
