// What is seen through glass. Where the mesh is flat, it is taken for a slab of its thickness, and
// where it is curved, for a ball. The ray that leaves is followed through the backdrop.

#include "ladder.wgsl"
#include "layers.wgsl"
#include "shading.wgsl"

@group(0) var backdrop: texture_2d<f32>;  // See backdrop.wgsl.
@group(0) var blurred_backdrop: texture_2d<f32>;

struct Passage {
  exit: vec3f,
  way: vec3f,
  length: f32,  // Inside.
}

fn passage_from(position: vec3f, normal: vec3f, curved: bool) -> Passage {
  let sight = unit(line_of_sight(position));
  let inside = refract(sight, normal, 1 / layers.ior);
  let cosine = max(-dot(inside, normal), 0.1);
  let length = layers.thickness * select(1 / cosine, cosine, curved);
  let bent = refract(inside, -unit(normal + inside * (2 * cosine)), layers.ior);
  let bends = curved && layers.thickness > 0 && any(bent != vec3f(0));
  return Passage(position + inside * length, select(sight, bent, bends), length);
}

fn backdrop_distance(uv: vec2f) -> f32 {
  let size = vec2f(textureDimensions(backdrop));
  return textureLoad(backdrop, vec2i(clamp(uv * size, vec2f(0), size - 1)), 0).a;
}

// What is nearer than `nearest` is in front of the glass, and no ray from it gets there.
fn is_in_backdrop(point: vec3f, nearest: f32) -> bool {
  let distance = backdrop_distance(screen_place(point));
  return distance > nearest && distance < dot(point, view.forward);
}

// How far it goes.
fn follow_passage(passage: Passage, nearest: f32) -> f32 {
  var clear = 0.0;
  var blocked = 0.05;
  while blocked < 100 && !is_in_backdrop(passage.exit + passage.way * blocked, nearest) {
    clear = blocked;
    blocked *= 1.6;
  }
  for (var step = 0; step < 6; step++) {
    let middle = (clear + blocked) / 2;
    let inside = is_in_backdrop(passage.exit + passage.way * middle, nearest);
    clear = select(middle, clear, inside);
    blocked = select(blocked, middle, inside);
  }
  return blocked;
}

// Without the fog between the glass and the eye.
fn seen_through(position: vec3f, surface: Surface, curved: bool) -> vec3f {
  let passage = passage_from(position, surface.normal, curved);
  let nearest = dot(position, view.forward);
  let gap = follow_passage(passage, nearest);
  let end = passage.exit + passage.way * gap;
  var uv = screen_place(end);
  if backdrop_distance(uv) < nearest {
    uv = screen_place(position);
  }
  let size = vec2f(view.width, view.height);
  var light = textureSampleLevel(backdrop, sky_sampler, clamp(uv * size, vec2f(0.5), size - 0.5) / size, 0).rgb;

  let scatter = surface.roughness * surface.roughness * saturate(2 * layers.ior - 2);
  let path = min(gap, 5) + passage.length;
  let pixels = scatter * path / (length(view.up) * spread_at(nearest + path)) * view.height / 2;
  if pixels > 0.5 {
    let ladder = Ladder(vec2f(0), vec2f(textureDimensions(blurred_backdrop)) / vec2f(1.5, 1), 5, false);
    let blurred = read_ladder(blurred_backdrop, sky_sampler, ladder, uv, log2(pixels) - 1.5);
    light = mix(light, blurred.rgb, saturate(pixels / 2 - 0.25));
  }
  light = max(light - fogged(vec4f(0), position).rgb, vec3f(0));

  let beyond = abs(uv - 0.5) - 0.5;
  let lost = select(saturate(max(beyond.x, beyond.y) * 10), 1, dot(end, view.forward) < view.near);
  if lost > 0 {
    let far = distant_light(passage.exit, passage.way, max(surface.roughness, 0.08), findings.gathered);
    light = mix(light, far * lighting.exposure, lost);
  }
  return light * exp(-material.absorption * passage.length);
}
