// Sprites and tiles. A draw binds eight images, and each quad names one of them.
//
// Texels are fetched and blended here, not by a sampler. That keeps every tap inside the quad's own
// part of an atlas, at each mipmap level, and weighs colours by their alpha, so edges get no fringe.
// With DECODE, the images give their sRGB values as they are.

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

// The slots after the images.
const plain = 8u;
const stand_in = 9u;

struct Quad {
  @location(0) top_left: vec3f,
  @location(1) top_right: vec3f,
  @location(2) bottom_left: vec3f,
  @location(3) bottom_right: vec3f,
  @location(4) area: vec4f,   // Left, top, right and bottom: the image's pixels, over 65535.
  @location(5) color: vec4f,  // 4096 of 65535 is 1.
  // Four bits each: the slot, the texture's last level, and how many larger ones it lacks. Then
  // one for smooth.
  @location(6) paint: u32,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) at: vec2f,                      // In texels.
  @location(1) @interpolate(flat) area: vec4f, // Its first and last texels.
  @location(2) @interpolate(flat) tint: vec4f,
  @location(3) @interpolate(flat) paint: u32,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, quad: Quad) -> Varyings {
  let side = vec2u(corner & 1, corner >> 1) == vec2u(1);
  let position = select(select(quad.top_left, quad.top_right, side.x),
                        select(quad.bottom_left, quad.bottom_right, side.x), side.y);
  var area = round(quad.area * 65535 / f32(1u << ((quad.paint >> 8) & 15)));
  let color = quad.color * (65535.0 / 4096);
  var tint = vec4f(to_texel(color.rgb), 1) * min(color.a, 1);
  if (quad.paint & 15) == stand_in {
    area = vec4f(0, 0, 4, 4);
    tint = vec4f(1);
  }
  return Varyings(project(position - view.eye), select(area.xy, area.zw, side),
                  vec4f(area.xy, max(area.zw - 1, area.xy)), tint, quad.paint);
}

// With its colour multiplied by its alpha.
fn texel_at(slot: u32, place: vec2f, inside: vec4f, level: i32) -> vec4f {
  let at = vec2i(clamp(place, inside.xy, inside.zw));
  var texel = vec4f(1);
  switch slot {
    case 0u { texel = textureLoad(image_0, at, level); }
    case 1u { texel = textureLoad(image_1, at, level); }
    case 2u { texel = textureLoad(image_2, at, level); }
    case 3u { texel = textureLoad(image_3, at, level); }
    case 4u { texel = textureLoad(image_4, at, level); }
    case 5u { texel = textureLoad(image_5, at, level); }
    case 6u { texel = textureLoad(image_6, at, level); }
    case 7u { texel = textureLoad(image_7, at, level); }
    case plain {}
    default { texel = vec4f(vec3f(1, 0, 1) * f32((at.x + at.y + 1) & 1), 1); }
  }
  return vec4f(texel.rgb, 1) * texel.a;
}

fn size_of(slot: u32) -> vec2u {
  switch slot {
    case 0u { return textureDimensions(image_0); }
    case 1u { return textureDimensions(image_1); }
    case 2u { return textureDimensions(image_2); }
    case 3u { return textureDimensions(image_3); }
    case 4u { return textureDimensions(image_4); }
    case 5u { return textureDimensions(image_5); }
    case 6u { return textureDimensions(image_6); }
    default { return textureDimensions(image_7); }
  }
}

// The four nearest texels, at the level whose texels are about a pixel wide.
fn blended(in: Varyings, slot: u32, texels_a_pixel: f32) -> vec4f {
  let size = in.area.zw - in.area.xy + 1;
  let coarsest = min(f32((in.paint >> 4) & 15), log2(min(size.x, size.y)) - 1);
  let level = u32(max(min(log2(texels_a_pixel) + 0.25, coarsest), 0));
  let whole = size_of(slot);
  let scale = vec2f(max(whole >> vec2u(level), vec2u(1))) / vec2f(whole);
  let low = ceil(in.area.xy * scale - 0.01);
  let inside = vec4f(low, max(floor((in.area.zw + 1) * scale + 0.01) - 1, low));
  let at = in.at * scale - 0.5;
  var sum = vec4f(0);
  for (var tap = 0u; tap < 4; tap++) {
    let place = floor(at) + vec2f(vec2u(tap & 1, tap >> 1));
    let share = 1 - abs(place - at);
    sum += texel_at(slot, place, inside, i32(level)) * (share.x * share.y);
  }
  return sum;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let across = dpdx(in.at);
  let down = dpdy(in.at);
  let squared = max(dot(across, across), dot(down, down));
  let slot = in.paint & 15;
  if slot < plain && ((in.paint & 4096) != 0 || squared > 1.1) {
    return blended(in, slot, sqrt(squared)) * in.tint;
  }
  return texel_at(slot, in.at, in.area, 0) * in.tint;
}
