// For each cell of mist.wgsl's grid: the light that a metre of it scatters towards the eye, and its
// density.

#include "ambient.wgsl"
#include "filter.wgsl"
#include "light_loop.wgsl"
#include "region.wgsl"
#include "shadows.wgsl"

struct Bank {
  region: Region,
  color: vec3f,
  density: f32,
  anisotropy: f32,
  height_falloff: f32,
}

struct Banks {
  list: array<Bank, 16>,
  count: u32,
}

@group(0) var<uniform> banks: Banks;

struct Point {
  position: vec3f,
  sight: vec3f,
  anisotropy: f32,
  size: f32,
}

// Henyey and Greenstein's.
fn phase(point: Point, to_light: vec3f) -> f32 {
  let g = point.anisotropy;
  let spread = 1 + g * g - 2 * g * dot(point.sight, to_light);
  return (1 - g * g) / (4 * pi * spread * sqrt(spread));
}

fn local_light(point: Point, light: u32) -> vec3f {
  let offset = light_word(light, 0).xyz - point.position;
  let strength = light_strength(light, offset, point.size * point.size);
  if strength == 0 {
    return vec3f(0);
  }
  return light_word(light, 1).rgb * (strength * phase(point, unit(offset)) * local_shadow(light, -offset, vec3f(0)));
}

fn filtered(texel: vec2i) -> vec4f {
  let grid = lighting.mist_grid;
  let tile = floor((vec2f(texel) + 0.5) / grid.xy);
  let cell = vec2f(texel) - tile * grid.xy;
  let slice = tile.y * 8 + tile.x;
  let part = (slice + pixel_noise(cell + slice * 5.588238)) / grid.z;
  let uv = (cell + 0.5) / grid.xy;
  let position = position_in_view(uv * vec2f(2, -2) + vec2f(-1, 1), part * part * lighting.mist_distance);

  var scattered = vec3f(0);
  var sums = vec2f(0);
  for (var index = 0u; index < banks.count; index++) {
    let bank = banks.list[index];
    let inside = smallest_of(half_of(bank.region) - abs(place_in(bank.region, position)));
    let density = bank.density * smoothstep(0, bank.region.fade, inside) *
                  exp(-bank.height_falloff * max(position.y - bank.region.center.y, 0));
    scattered += bank.color * density;
    sums += vec2f(1, bank.anisotropy) * density;
  }
  if sums.x < 1e-6 {
    return vec4f(0);
  }
  let point = Point(position, unit(line_of_sight(position)), sums.y / sums.x,
                    max(2 * part * lighting.mist_distance / grid.z, 0.1));
  let light = gathered_light(position, point.sight, vec3f(0)).rgb +
              local_lights(point, uv * vec2f(view.width, view.height)) +
              lighting.sun_color * (phase(point, lighting.to_sun) * sunlight(position, vec3f(0)));
  return vec4f(min(scattered * light * lighting.exposure, vec3f(6e4)), sums.x);
}
