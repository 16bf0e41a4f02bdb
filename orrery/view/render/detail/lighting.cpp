#include <orrery/view/render/detail/color.hpp>
#include <orrery/view/render/detail/lighting.hpp>

#include <algorithm>

namespace orrery::detail {

namespace {

Vec3 gray(Vec3 color) {
  const float luminance = dot(color, {0.2126F, 0.7152F, 0.0722F});
  return {luminance, luminance, luminance};
}

/// As in environment.wgsl.
Vec3 sky_gradient(const GpuLighting& sky, float y) {
  const float haze = std::pow(1 - std::abs(y), 4.0F);
  return y > 0 ? lerp(sky.sky_color, sky.horizon_color, haze)
               : lerp(sky.ground_color, sky.horizon_color, haze * haze);
}

/// The sky is the same all the way round, so three Legendre terms hold nearly all of the light
/// that it sheds on a matt surface. This gives them as a polynomial in the normal's y.
std::array<Vec4, 3> sky_irradiance(const GpuLighting& sky) {
  constexpr int steps = 64;
  Vec3 constant;
  Vec3 linear;
  Vec3 quadratic;
  for (int step = 0; step < steps; ++step) {
    const float y = (static_cast<float>(step) + 0.5F) * 2 / steps - 1;
    const Vec3 color = sky_gradient(sky, y);
    const Vec3 light = lerp(gray(color), color, sky.saturation) * (sky.ambient / steps);
    constant += light;
    linear += light * (2 * y);
    quadratic += light * (1.25F * (1.5F * y * y - 0.5F));
  }
  return {with_w(constant - quadratic * 0.5F, 0), with_w(linear, 0), with_w(quadratic * 1.5F, 0)};
}

/// A colour that survives a 16-bit float and comes out as one 8-bit value on any GPU.
Color displayable(Color color) {
  const auto round = [](float linear) {
    return decode_srgb(std::round(encode_srgb(linear) * 255) / 255);
  };
  return {round(color.r), round(color.g), round(color.b), 1};
}

/// White, from above, in front and to the left. Its shadows reach further for a camera whose near
/// plane says that the scene is a large one.
PlacedSun neutral_sun(const Camera& camera) {
  Sun sun{.color = {}, .intensity = 2.6F};
  sun.shadow_distance = std::max(sun.shadow_distance, camera.near * 500);
  return {normalize(Vec3{-0.3F, 0.8F, 0.52F}), sun};
}

void add_sky(GpuLighting& uniform, const Environment& environment, bool neutral) {
  const float exposure = environment.exposure;
  uniform.exposure = exposure;
  uniform.fog = environment.fog;
  uniform.ambient = environment.ambient;
  uniform.sky_color = rgb(environment.sky_color) * exposure;
  uniform.horizon_color = rgb(environment.horizon_color) * exposure;
  uniform.ground_color = rgb(environment.ground_color) * exposure;
  // Real shade is less blue than the sky, since much of its light has bounced.
  uniform.saturation = neutral ? 0 : 0.4F;
  uniform.irradiance = sky_irradiance(uniform);
}

/// Keeps those that reach into the picture and, of too many, those whose reach comes nearest.
void add_point_lights(GpuLighting& uniform, std::vector<PlacedLight> lights, const GpuView& view) {
  const Frustum frustum(view, false);
  std::erase_if(lights, [&](const PlacedLight& placed) {
    const float range = placed.light.range;
    return placed.light.intensity <= 0 ||
           !frustum.touches({placed.position, {range, range, range}});
  });
  std::ranges::stable_sort(lights, {}, [&](const PlacedLight& placed) {
    return length(placed.position - view.eye) - placed.light.range;
  });
  lights.resize(std::min(lights.size(), max_point_lights));
  for (const auto& [position, light] : lights) {
    uniform.point_lights[uniform.point_light_count++] = {
        position - view.eye, light.range, rgb(light.color) * (light.intensity * uniform.exposure)};
  }
}

void add_sun(Lighting& lighting, const PlacedSun& placed, const GpuView& view, const Camera& camera,
             std::uint32_t shadow_size) {
  const auto& [to_sun, sun] = placed;
  GpuLighting& uniform = lighting.uniform;
  uniform.to_sun = to_sun;
  uniform.sun_color = rgb(sun.color) * (sun.intensity * uniform.exposure);
  if (!sun.shadows || sun.intensity <= 0) {
    return;
  }
  const float far = std::min(camera.far, camera.near + sun.shadow_distance);
  const Cascades& cascades =
      lighting.cascades.emplace(fit_cascades(view, camera.near, far, to_sun, shadow_size));
  uniform.shadow_size = static_cast<float>(cascades.size);
  uniform.sun_axes = {with_w(cascades.axes.x, 0), with_w(cascades.axes.y, 0),
                      with_w(cascades.axes.z, 0)};
  uniform.cascade_ends = cascades.ends;
  uniform.cascades = cascades.spheres;
}

}  // namespace

Lighting light_scene(const Scene& scene, const GpuView& view, const Camera& camera,
                     std::optional<Color> background, std::uint32_t shadow_size) {
  const bool unlit = !scene.sun && scene.lights.empty();
  const Environment environment = scene.environment.value_or(Environment{});
  if (!background && environment.background == Background::flat) {
    background = environment.flat_color;
  }

  Lighting lighting;
  GpuLighting& uniform = lighting.uniform;
  uniform.flat_color = background ? displayable(*background) : Color{0, 0, 0, 0};
  uniform.sun_disc = scene.sun ? 1 : 0;
  add_sky(uniform, environment, unlit && !scene.environment);
  add_point_lights(uniform, scene.lights, view);
  if (scene.sun || unlit) {
    add_sun(lighting, scene.sun.value_or(neutral_sun(camera)), view, camera, shadow_size);
  }
  return lighting;
}

}  // namespace orrery::detail
