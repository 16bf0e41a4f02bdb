#include <orrery/view/render/detail/color.hpp>
#include <orrery/view/render/detail/lighting.hpp>

#include <algorithm>

namespace orrery::detail {

namespace {

/// A map of 16 bits with this depth each way still tells millimetres apart.
constexpr float soft_sun_reach = 30;

/// A colour that survives a 16-bit float and comes out as one 8-bit value on any GPU.
Color displayable(Color color) {
  const auto round = [](float linear) {
    return decode_srgb(std::round(encode_srgb(linear) * 255) / 255);
  };
  return {round(color.r), round(color.g), round(color.b), 1};
}

bool has_no_light(const Scene& scene) {
  return !scene.sun && scene.lights.empty() &&
         (!scene.environment || scene.environment->sky_texture.path.empty());
}

/// White, from above, in front and to the left. Its shadows reach further for a camera whose near
/// plane says that the scene is a large one.
PlacedSun neutral_sun(const GpuView& view) {
  Sun sun{.color = {}, .intensity = 2.6F};
  sun.shadow_distance = std::max(sun.shadow_distance, view.near * 500);
  return {normalize(Vec3{-0.3F, 0.8F, 0.52F}), sun};
}

void add_sun(Lighting& lighting, const PlacedSun& placed, const GpuView& view,
             std::uint32_t shadow_size, bool soft) {
  const auto& [to_sun, sun] = placed;
  GpuLighting& uniform = lighting.uniform;
  if (sun.intensity <= 0) {
    return;
  }
  uniform.to_sun = to_sun;
  uniform.sun_color = rgb(sun.color) * sun.intensity;
  if (!sun.shadows) {
    return;
  }
  const float far = std::min(view.far, view.near + sun.shadow_distance);
  if (soft && sun.angular_radius > 0) {
    uniform.sun_spread = std::tan(sun.angular_radius);
    uniform.sun_reach = soft_sun_reach;
  }
  const Cascades& cascades = lighting.cascades.emplace(fit_cascades(
      view, view.near, far, to_sun, shadow_size, {uniform.sun_spread, uniform.sun_reach}));
  uniform.shadow_size = static_cast<float>(cascades.size);
  uniform.sun_axes = {with_w(cascades.axes.x, 0), with_w(cascades.axes.y, 0),
                      with_w(cascades.axes.z, 0)};
  uniform.cascade_ends = cascades.ends;
  uniform.cascades = cascades.spheres;
}

}  // namespace

GpuLighting sky_of(const Scene& scene, bool has_panorama) {
  const Environment environment = scene.environment.value_or(Environment{});
  const bool neutral = !scene.environment && has_no_light(scene);
  // Real shade is less blue than a clear sky, since much of its light has bounced.
  const float gradient_saturation = neutral ? 0 : 0.4F;
  return {.sky_color = rgb(environment.sky_color),
          .horizon_color = rgb(environment.horizon_color),
          .ground_color = rgb(environment.ground_color),
          .saturation = has_panorama ? 1 : gradient_saturation,
          .has_panorama = has_panorama};
}

Lighting light_scene(const Scene& scene, bool has_panorama, const GpuView& view,
                     std::optional<Color> background, std::uint32_t shadow_size, bool soft) {
  const Environment environment = scene.environment.value_or(Environment{});
  if (!background && environment.background == Background::flat) {
    background = environment.flat_color;
  }

  Lighting lighting{sky_of(scene, has_panorama)};
  GpuLighting& uniform = lighting.uniform;
  uniform.flat_color = background ? displayable(*background) : Color{0, 0, 0, 0};
  uniform.sun_disc = scene.sun && !has_panorama ? 1 : 0;
  uniform.exposure = environment.exposure;
  uniform.fog = environment.fog;
  uniform.ambient = environment.ambient;
  uniform.sky_turns = std::fmod(environment.sky_rotation / (2 * math::pi_f), 1.0F);
  if (scene.sun || has_no_light(scene)) {
    add_sun(lighting, scene.sun.value_or(neutral_sun(view)), view, shadow_size, soft);
  }
  return lighting;
}

}  // namespace orrery::detail
