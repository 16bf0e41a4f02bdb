#include <orrery/view/render/detail/local_lights.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::detail {
namespace {

/// local_shadow in shadows.wgsl reads the map with the same axes and planes.
GpuView shadow_view(const PlacedLight& light, Vec3 forward, float slope, const GpuView& camera,
                    std::uint32_t map_size) {
  GpuView view =
      make_view(facing(light.position, forward),
                {.fov = 2 * std::atan(slope), .near = light.range / 500, .far = light.range},
                {map_size, map_size});
  view.fraction = camera.fraction;
  view.time = camera.time;
  return view;
}

void add_shadow(LocalLights& chosen, const PlacedLight& light, const GpuView& camera,
                const QualitySettings& settings) {
  std::vector<GpuView>& views = chosen.shadow_views;
  if (views.size() + (light.angle ? 1 : 6) > settings.local_shadow_maps) {
    return;
  }
  const std::uint32_t size = settings.local_shadow_size;
  GpuLight& own = chosen.lights.back();
  own.shadow_map = static_cast<float>(views.size());
  own.radius = settings.effects.has(RenderEffect::soft_shadows) ? light.radius : 0;
  // A map is wider than the light by the reach of its filter.
  own.map_slope = (light.angle ? std::tan(*light.angle) : 1) * (1 + 12 / static_cast<float>(size)) *
                  (own.radius > 0 ? 1.25F : 1);
  if (light.angle) {
    views.push_back(shadow_view(light, light.direction, own.map_slope, camera, size));
    return;
  }
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    views.push_back(shadow_view(light, axis, own.map_slope, camera, size));
    views.push_back(shadow_view(light, -axis, own.map_slope, camera, size));
  }
}

}  // namespace

GpuLight to_gpu(const PlacedLight& light, Vec3 eye) {
  GpuLight result{.position = light.position - eye,
                  .inverse_square_range = 1 / (light.range * light.range),
                  .color = light.color,
                  .direction = light.direction,
                  .range = light.range};
  if (light.angle) {
    result.sine = std::sin(*light.angle);
    result.cosine = std::cos(*light.angle);
    const float inner = std::cos(*light.angle * (1 - light.softness));
    result.fade_scale = 1 / std::max(inner - result.cosine, 1e-4F);
    result.fade_offset = -result.cosine * result.fade_scale;
  }
  return result;
}

LocalLights choose_lights(std::span<const PlacedLight> lights, const GpuView& view,
                          const QualitySettings& settings, float reach, GpuLighting& uniform) {
  const Frustum frustum(view, false);
  std::vector<std::pair<float, const PlacedLight*>> ranked;
  for (const PlacedLight& light : lights) {
    const float range = light.range;
    if (light.color != Vec3() && is_finite(light.position) &&
        frustum.touches({light.position, {range, range, range}})) {
      ranked.emplace_back(length(light.position - view.eye) / range, &light);
    }
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min<std::size_t>(ranked.size(), settings.lights));

  LocalLights chosen;
  reach = std::max(reach, 2 * view.near);
  for (const auto& [rank, light] : ranked) {
    chosen.lights.push_back(to_gpu(*light, view.eye));
    chosen.sources.push_back(light);
    reach = std::max(reach, dot(light->position - view.eye, view.forward) + light->range);
    if (light->shadows) {
      add_shadow(chosen, *light, view, settings);
    }
  }
  // The slices end where the last light does. The first takes all that is very near.
  reach = std::min(reach, view.far) * 1.01F;
  const float start = std::max(view.near, reach / 500);
  uniform.light_count = static_cast<std::uint32_t>(chosen.lights.size());
  uniform.slice_scale = slice_count / std::log2(reach / start);
  uniform.slice_bias = -std::log2(start) * uniform.slice_scale;
  uniform.tiles_across = (size_of(view).width + tile_pixels - 1) / tile_pixels;
  uniform.local_shadow_size = static_cast<float>(settings.local_shadow_size);
  uniform.shadow_taps = settings.finest ? 32 : 16;
  return chosen;
}

Resource add_clusters(Frame& frame, const std::string& name, rhi::Size picture, Inputs inputs) {
  const rhi::Size tiles = divide_up(picture, tile_pixels);
  const Resource clusters = frame.storage(
      name, sizeof(std::uint32_t) * tiles.width * tiles.height * slice_count * cluster_words);
  inputs.push_back({"clusters", clusters});
  frame.add(name, inputs, {clusters}, [=, &frame](rhi::Pass& pass) {
    return frame.dispatch(pass, {"clusters.wgsl", frame.features()}, "compute", inputs, tiles);
  });
  return clusters;
}

}  // namespace orrery::detail
