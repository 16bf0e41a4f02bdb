// Draws a cloud's quads, 1,024 to an instance. A point is three words:
//
//     its centre, from the eye    its frame, and how much it hides of what it covers
//     half its width              the square roots of red and green, over 16
//     half its height             that of blue, and how much of it shows
//
// With TRAILS, a particle's first point is itself, and a quad joins each two of the rest. With
// SOFT, there is no depth target, and the test is made here. UNLIT is for 2D, which has no fog.

#include "encoding.wgsl"
#include "table.wgsl"
#include "view.wgsl"
#if !UNLIT
#include "fog.wgsl"
#endif

struct Drawing {
  first_point: u32,
  points: u32,       // For each particle.
  count: u32,        // Of quads.
  first_entry: u32,  // In the order, if it is sorted.
  frames: vec2u,     // Columns and rows; 0 without an image.
  softness: f32,
  lit: u32,
}

const unsorted = 0xffffffffu;

@group(0) var<uniform> drawing: Drawing;
@group(0) var image: texture_2d<f32>;
@group(0) var image_sampler: sampler;
#if COMPUTE
@group(0) var<storage, read> quads: array<vec4u>;
@group(0) var<storage, read> order: array<vec2u>;
#else
@group(0) var quads: texture_2d<u32>;
#endif
#if SOFT && MULTISAMPLED
@group(0) var depths: texture_multisampled_2d<f32>;
#endif
#if SOFT && !MULTISAMPLED
#include "unfiltered.wgsl"
@group(0) var depths: unfiltered_texture;
#endif

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) at: vec2f,  // In the image, or without one, from -1 to 1 across the dot.
  @location(1) tint: vec4f,
  @location(2) @interpolate(flat) haze: vec4f,  // The fog's light, and how much it hides.
}

fn word_of(point: u32, word: u32) -> vec4u {
#if COMPUTE
  return quads[3 * point + word];
#else
  return textureLoad(quads, table_texel(3 * point + word), 0);
#endif
}

fn halves(bits: u32) -> vec2f {
  return vec2f(vec2u(bits & 0xffff, bits >> 16));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) batch: u32) -> Varyings {
  var particle = batch * 1024 + index / 4;
  var out: Varyings;
  if particle >= drawing.count {
    out.clip = vec4f(0, 0, -1, 1);
    return out;
  }
  var corner = vec2f(vec2u(index & 1, (index >> 1) & 1)) * 2 - 1;
  var joint = 0u;
#if TRAILS
  // From the tail, so that the particle itself is on top.
  joint = drawing.points - 2 - particle % (drawing.points - 1);
  particle /= drawing.points - 1;
  if joint > 0 {
    joint += u32(corner.y < 0);
    corner.y = 0;
  }
#else
  if drawing.frames.x == 0 {
    // A dot takes one triangle around it.
    corner = select(vec2f(corner.x * sqrt(3.0), -1), vec2f(0, 2), corner.y > 0);
  }
#endif
#if COMPUTE
  if drawing.first_entry != unsorted {
    particle = order[drawing.first_entry + particle].y;
  }
#endif
  let point = drawing.first_point + particle * drawing.points + joint;
  let center = word_of(point, 0);
  let right = word_of(point, 1);
  let up = word_of(point, 2);
  let position = bitcast<vec3f>(center.xyz) + bitcast<vec3f>(right.xyz) * corner.x +
                 bitcast<vec3f>(up.xyz) * corner.y;
  let parts = vec4f(halves(right.w), halves(up.w)) / 65535;
  out.clip = project(position);
  // Soft edges gain nothing from TAA's jitter.
  out.clip -= vec4f(view.jitter * out.clip.w, 0, 0);
  out.tint = vec4f(parts.rgb * parts.rgb * 256, parts.a);
  out.haze = vec4f(0, 0, 0, halves(center.w).y / 65535);
  out.at = corner;
  if drawing.frames.x > 0 {
    let frame = center.w & 0xffff;
    let cell = vec2f(vec2u(frame % drawing.frames.x, frame / drawing.frames.x));
    out.at = (cell + corner * vec2f(0.5, -0.5) + 0.5) / vec2f(drawing.frames);
  }
#if !UNLIT
  var light = vec3f(lighting.exposure);
  if drawing.lit != 0 {
    // As a small matt ball would be, on average.
    light *= sky_light_at(vec3f(0, 0.3, -0.954), 8) * lighting.ambient + lighting.sun_color * 0.16;
  }
  if lighting.fog > 0 {
    let sight = line_of_sight(bitcast<vec3f>(center.xyz));
    let clear = exp(-lighting.fog * length(sight));
    let behind = mix(sky_at(unit(sight), 6) * lighting.exposure, lighting.flat_color.rgb,
                     lighting.flat_color.a);
    light *= clear;
    out.haze = vec4f(behind * (1 - clear), 1) * out.haze.a;
  }
#if MIST
  let air = mist_before(bitcast<vec3f>(center.xyz));
  light *= air.a;
  out.haze = vec4f(out.haze.rgb * air.a + air.rgb * out.haze.a, out.haze.a);
#endif
  out.tint = vec4f(out.tint.rgb * light, out.tint.a);
#endif
  return out;
}

#if SOFT
fn clear_of(clip: vec4f, sample: i32) -> f32 {
  let surface = distance_at(textureLoad(depths, vec2i(clip.xy), sample).r);
  return saturate((surface - distance_at(clip.z)) / max(drawing.softness, 1e-4));
}
#endif

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let dot_edge = saturate(1 - dot(in.at, in.at));
  var texel = vec4f(1, 1, 1, dot_edge * dot_edge);
  if drawing.frames.x > 0 {
    texel = textureSample(image, image_sampler, in.at);
  }
  var amount = texel.a * saturate(in.tint.a);
#if SOFT && MULTISAMPLED
  amount *= (clear_of(in.clip, 0) + clear_of(in.clip, 1) + clear_of(in.clip, 2) +
             clear_of(in.clip, 3)) / 4;
#endif
#if SOFT && !MULTISAMPLED
  amount *= clear_of(in.clip, 0);
#endif
  return vec4f(to_texel(min(texel.rgb * in.tint.rgb + in.haze.rgb, vec3f(1000))), in.haze.a) * amount;
}
