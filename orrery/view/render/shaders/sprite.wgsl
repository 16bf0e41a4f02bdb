// Sprites and tiles. A draw binds eight images, and each quad names one of them.
//
// Texels are fetched and blended here, not by a sampler. That keeps every tap inside the quad's own
// part of an atlas, at each mipmap level, and weighs colours by their alpha, so edges get no fringe.

#include "encoding.wgsl"
#include "view.wgsl"

@group(0) var image_0: texture_2d<f32>;
@group(0) var image_1: texture_2d<f32>;
@group(0) var image_2: texture_2d<f32>;
@group(0) var image_3: texture_2d<f32>;
@group(0) var image_4: texture_2d<f32>;
@group(0) var image_5: texture_2d<f32>;
@group(0) var image_6: texture_2d<f32>;
@group(0) var image_7: texture_2d<f32>;

const plain = 8u;

struct Quad {
  @location(0) top_left: vec3f,
  @location(1) top_right: vec3f,
  @location(2) bottom_left: vec3f,
  @location(3) bottom_right: vec3f,
  @location(4) area: vec4f,   // Left, top, right and bottom, as parts of the image.
  @location(5) color: vec4f,  // 4096 of 65535 is 1.
  @location(6) paint: u32,    // Four bits of slot, four of the last mipmap level, and one for smooth.
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) part: vec2f,
  @location(1) @interpolate(flat) area: vec4f,
  @location(2) @interpolate(flat) color: vec4f,
  @location(3) @interpolate(flat) paint: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Varyings {
  let corner = (0xda4u >> (2 * index)) & 3;
  let side = vec2u(corner & 1, corner >> 1) == vec2u(1);
  let position = select(select(quad.top_left, quad.top_right, side.x),
                        select(quad.bottom_left, quad.bottom_right, side.x), side.y);
  let tint = quad.color * (65535.0 / 4096);
  return Varyings(project(position - view.eye), vec2f(side), quad.area,
                  vec4f(tint.rgb, min(tint.a, 1)), quad.paint);
}

fn texel_at(image: texture_2d<f32>, at: vec2f, inside: vec4f, level: i32) -> vec4f {
  let texel = textureLoad(image, vec2i(clamp(at, inside.xy, inside.zw)), level);
  return vec4f(texel.rgb, 1) * texel.a;
}

// `change` is how far `part` moves for a pixel to the right, and for one down.
fn painted(image: texture_2d<f32>, in: Varyings, change: vec4f) -> vec4f {
  let whole = vec2f(textureDimensions(image));
  let area = round(in.area * whole.xyxy);
  let size = max(area.zw - area.xy, vec2f(1));
  let at = area.xy + in.part * size;
  let texels_a_pixel = max(length(change.xy * size), length(change.zw * size));
  if (in.paint & 256) == 0 && texels_a_pixel < 1.05 {
    return texel_at(image, floor(at), vec4f(area.xy, area.xy + size - 1), 0);
  }
  let coarsest = min(f32(in.paint >> 4 & 15), log2(min(size.x, size.y)) - 1);
  let level = i32(max(min(log2(texels_a_pixel) + 0.25, coarsest), 0));
  let scale = vec2f(textureDimensions(image, level)) / whole;
  let low = ceil(area.xy * scale - 0.01);
  let inside = vec4f(low, max(floor((area.xy + size) * scale + 0.01) - 1, low));
  let first = floor(at * scale - 0.5);
  let share = at * scale - 0.5 - first;
  return mix(mix(texel_at(image, first, inside, level),
                 texel_at(image, first + vec2f(1, 0), inside, level), share.x),
             mix(texel_at(image, first + vec2f(0, 1), inside, level),
                 texel_at(image, first + 1, inside, level), share.x), share.y);
}

fn stand_in(part: vec2f) -> vec4f {
  let square = vec2u(clamp(part * 4, vec2f(0), vec2f(3)));
  return select(vec4f(1, 0, 1, 1), vec4f(0.02, 0, 0.02, 1), ((square.x ^ square.y) & 1) == 1);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let change = vec4f(dpdx(in.part), dpdy(in.part));
  var color = vec4f(1);
  var tint = in.color;
  switch in.paint & 15 {
    case 0u { color = painted(image_0, in, change); }
    case 1u { color = painted(image_1, in, change); }
    case 2u { color = painted(image_2, in, change); }
    case 3u { color = painted(image_3, in, change); }
    case 4u { color = painted(image_4, in, change); }
    case 5u { color = painted(image_5, in, change); }
    case 6u { color = painted(image_6, in, change); }
    case 7u { color = painted(image_7, in, change); }
    case plain {}
    default {
      color = stand_in(in.part);
      tint = vec4f(1);
    }
  }
  let light = color.rgb / max(color.a, 1e-6) * tint.rgb;
  return vec4f(to_texel(light), 1) * (color.a * tint.a);
}
