// Which plant stands in a plot. Only its size, as it fades, depends on the camera.

#include "ground.wgsl"
#include "plant.wgsl"

@group(0) var density_map: texture_2d<f32>;
@group(0) var plant_paint: texture_2d<f32>;

// The normal of the triangle there, and then the height. As HeightField::under.
fn ground_under(at: vec2f) -> vec4f {
  let cell = vec2i(min(at, vec2f(ground.cells - 0.5)));
  let part = at - vec2f(cell);
  let second = part.x > part.y;
  let first = height_at(cell);
  let between = height_at(cell + select(vec2i(0, 1), vec2i(1, 0), second));
  let rises = vec2f(between - first, height_at(cell + 1) - between);
  let rise = select(rises.yx, rises, second);
  return vec4f(normalize(vec3f(-rise.x, ground.cell, -rise.y)), first + dot(rise, part));
}

fn chance_of_plant(at: vec2f, under: vec4f) -> f32 {
  let slope = acos(min(under.y, 1));
  var chance = within_slopes(slope, kind.slopes);
  // It thins out towards the ends of its heights.
  let margin = min((kind.heights.y - kind.heights.x) / 8, 8 * kind.top) + 1e-3;
  chance *= saturate((under.w - kind.heights.x) / min(margin, 1)) *
            saturate((kind.heights.y - under.w) / margin);
  if kind.has_map != 0 {
    chance *= textureSampleLevel(density_map, map_sampler, at / ground.cells, 0).r;
  }
  if chance > 0 && kind.coverage < 1 {
    let place = at * ground.cell / kind.patch_size + f32(kind.seed % 256) * 7.3;
    // About evenly spread from 0 to 1.
    let patches = smoothstep(-0.8, 0.8, ripples(place).x + 0.4 * ripples(place * 2.7).x);
    chance *= saturate((kind.coverage * 1.15 - patches) / 0.15);
  }
  if chance > 0 && any(kind.layers < vec4f(1)) {
    chance *= dot(kind.layers, layer_shares(at, under.w, slope, unevenness(at, 0).x));
  }
  if kind.has_paint != 0 {
    let paint = textureSampleLevel(plant_paint, map_sampler, point_texel(at), 0);
    chance += paint.r - paint.g;
  }
  return chance;
}

// `plot` counts from kind.first_plot.
fn plant_in(plot: vec2u) -> Plant {
  var plant: Plant;
  let number = kind.first_plot + plot;
  let where_in_plot = chances(vec3u(number, kind.seed * 3));
  let looks = chances(vec3u(number, kind.seed * 3 + 1));
  let rank = chances(vec3u(number, kind.seed * 3 + 2)).x;
  let place = (vec2f(number) + where_in_plot.xy) * kind.spacing;
  let at = place / ground.cell;
  let corner = ground.corner - view.eye;
  // Most end early, and few go all the way, so that they are about as dense all over the picture.
  let reach = kind.distance * (1 - kind.fade * (1 - rank * rank));
  if any(at > vec2f(ground.cells)) || length(place + corner.xz) >= reach {
    return plant;
  }
  let under = ground_under(at);
  plant.position = corner + vec3f(place.x, under.w, place.y);
  let grown = saturate((1 - length(plant.position) / reach) / 0.15);
  if grown == 0 || where_in_plot.z >= chance_of_plant(at, under) {
    return plant;
  }
  plant.scale = mix(kind.scales.x, kind.scales.y, looks.x) * grown;
  plant.turn = round(looks.y * 255) / 255;
  let gusts = ripples(place / 23 - view.time * vec2f(0.31, 0.13)).x;
  plant.gust = max(1 + kind.gusts * 1.6 * gusts, 0);
  plant.tilt = normalize(mix(vec3f(0, 1, 0), under.xyz, kind.lean)).xz;
  plant.openness = openness_at(at);
  // Neighbours are somewhat alike.
  let shade = saturate(0.5 + (looks.z - 0.5) * 0.7 + 0.7 * ripples(place / kind.patch_size + 9.1).x);
  plant.color = mix(kind.color, kind.other_color, shade);
  if ground.has_tint != 0 {
    let tinted = textureSampleLevel(tint, map_sampler, at / ground.cells, 0).rgb;
    plant.color *= mix(vec3f(1), tinted, kind.ground_tint);
  }
  return plant;
}
