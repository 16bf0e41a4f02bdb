// The marks of the interface: boxes, lines, glyphs and images, in premultiplied linear light. Each
// is a quad in its sheet's pixels. With BLENDED, the sheet stands in the world.

#include "encoding.wgsl"
#if BLENDED
#include "view.wgsl"
#endif

// On the screen, `across` and `down` hold the size of a pixel in clip space.
struct Sheet {
  origin: vec4f,
  across: vec4f,
  down: vec4f,
}

@group(0) var<uniform> sheet: Sheet;
@group(0) var atlas: texture_2d<f32>;
@group(0) var image: texture_2d<f32>;
@group(0) var smooth_sampler: sampler;

const box_kind = 0;
const line_kind = 1;
const glyph_kind = 2;
const halo_kind = 3;
const pixel_art_kind = 5;

struct Quad {
  @location(0) area: vec4f,    // Left, top, right, bottom; or a line's two ends.
  @location(1) clip: vec4f,
  @location(2) region: vec4f,  // Of the atlas or the image, as fractions.
  @location(3) color: vec4f,
  @location(4) border_color: vec4f,
  @location(5) shape: vec4f,   // Radius, border, softness, kind.
}

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) pixel: vec2f,
  @location(1) @interpolate(flat) area: vec4f,
  @location(2) @interpolate(flat) region: vec4f,
  @location(3) @interpolate(flat) color: vec4f,
  @location(4) @interpolate(flat) border_color: vec4f,
  @location(5) @interpolate(flat) shape: vec4f,
}

fn premultiplied(color: vec4f) -> vec4f {
  return vec4f(to_texel(color.rgb), 1) * saturate(color.a);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Varyings {
  let kind = i32(quad.shape.w);
  let margin = select(0, 2 + quad.shape.z, kind <= line_kind) +
               select(0, quad.shape.x, kind == line_kind);
  let low = max(min(quad.area.xy, quad.area.zw) - margin, quad.clip.xy);
  let high = max(min(max(quad.area.xy, quad.area.zw) + margin, quad.clip.zw), low);
  let corner = array(0u, 1u, 2u, 2u, 1u, 3u)[index];
  let pixel = select(low, high, vec2((corner & 1) == 1, corner >= 2));
  var position = sheet.origin + sheet.across * pixel.x + sheet.down * pixel.y;
#if BLENDED
  // A little nearer, so that one which lies on a wall shows.
  position = project(position.xyz - line_of_sight(position.xyz) * 0.001);
#endif
  return Varyings(position, pixel, quad.area, quad.region, premultiplied(quad.color),
                  premultiplied(quad.border_color), quad.shape);
}

// How far outside the shape a point is.
fn outside(in: Varyings) -> f32 {
  if i32(in.shape.w) == line_kind {
    let way = in.area.zw - in.area.xy;
    let off = in.pixel - in.area.xy;
    return length(off - way * saturate(dot(off, way) / max(dot(way, way), 1e-9))) - in.shape.x;
  }
  let half = (in.area.zw - in.area.xy) / 2;
  let radius = min(in.shape.x, min(half.x, half.y));
  let past = abs(in.pixel - in.area.xy - half) - half + radius;
  return length(max(past, vec2f(0))) + min(max(past.x, past.y), 0) - radius;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let dx = dpdx(in.pixel);
  let dy = dpdy(in.pixel);
  let footprint = max(max(length(dx), length(dy)), 1e-4);
  let kind = i32(in.shape.w);
  if kind <= line_kind {
    let beyond = outside(in);
    if in.shape.z > 0 {
      return in.color * (1 - smoothstep(-in.shape.z, in.shape.z, beyond));
    }
    let inside = saturate(0.5 - beyond / footprint);
    let within_border = saturate(0.5 - (beyond + in.shape.y) / footprint);
    return in.color * within_border + in.border_color * (inside - within_border);
  }

  let step = (in.region.zw - in.region.xy) / (in.area.zw - in.area.xy);
  var place = in.region.xy + (in.pixel - in.area.xy) * step;
  if kind <= halo_kind {
    let both = textureSampleLevel(atlas, smooth_sampler, place, 0);
    let cover = select(both.r, both.g, kind == halo_kind);
#if DECODE
    return in.color * cover;
#else
    // Fonts are drawn for blending in sRGB. In linear light, pale text would swell and dark thin.
    let pale = sqrt(saturate(dot(in.color.rgb, vec3f(0.3, 0.6, 0.1)) / max(in.color.a, 1e-4)));
    return in.color * mix(1 - pow(1.0001 - cover, 1.8), pow(cover + 1e-6, 1.6), pale);
#endif
  }
  let size = vec2f(textureDimensions(image));
  var spread = step;
  if kind == pixel_art_kind {
    // Texels are flat, and blend only across the one pixel that holds their seam.
    let seam = round(place * size);
    let across = (place * size - seam) / max(step * size * footprint, vec2f(1e-4));
    place = (seam + clamp(across, vec2f(-0.5), vec2f(0.5))) / size;
    spread = vec2f(0);
  }
  let edge = min(0.5 / size, (in.region.zw - in.region.xy) / 2);
  place = clamp(place, in.region.xy + edge, in.region.zw - edge);
  return in.color *
         premultiplied(textureSampleGrad(image, smooth_sampler, place, dx * spread, dy * spread));
}
