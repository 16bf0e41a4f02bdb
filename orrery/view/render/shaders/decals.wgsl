// Decals change a surface before it is lit. They are listed in clusters as lights are, in the order
// in which they go on.

#include "ladder.wgsl"
#include "lights.wgsl"
#include "region.wgsl"
#include "surface.wgsl"

// First each decal's bounds, as the words of a point light, and then each one's seven words: its
// region, with the cosine of its angle; its colour; its light and metalness; and its roughness, with
// the numbers of its two images. Those four are -1 where it has none.
@group(0) var<storage, read> decals: array<vec4f>;
@group(0) var<storage, read> decal_clusters: array<u32>;
@group(0) var decal_images: texture_2d<f32>;  // See decal_image.wgsl.

fn decal_texel(image: f32, uv: vec2f, level: f32) -> vec4f {
  let ladder = Ladder(vec2f(image % 4 * 768, floor(image / 4) * 512), vec2f(512), 7, false);
  let texel = read_ladder(decal_images, sky_sampler, ladder, uv, level);
  return vec4f(texel.rgb * texel.rgb, texel.a);
}

// `slopes` are how the position changes from one pixel to the next.
fn with_decal(plain: Surface, decal: u32, position: vec3f, normal: vec3f, slopes: mat2x3f) -> Surface {
  let first = lighting.decal_count * light_words + decal * 7;
  let region = Region(decals[first], decals[first + 1], decals[first + 2], decals[first + 3].xyz, decals[first + 3].w);
  let local = place_in(region, position) / half_of(region);
  let cover = saturate((1 - abs(local.z)) * 5) * saturate((dot(normal, region.z.xyz) - region.fade) * 5);
  if any(abs(local.xy) > vec2f(1)) || cover == 0 {
    return plain;
  }
  let uv = local.xy * vec2f(0.5, -0.5) + 0.5;
  let texels = vec2f(length((along_axes(region, slopes[0]) / half_of(region)).xy),
                     length((along_axes(region, slopes[1]) / half_of(region)).xy)) * 256;
  let level = log2(max(texels.x * texels.y, 1e-9)) / 2 + view.texture_bias;
  let glow = decals[first + 5];
  let rest = decals[first + 6];
  var texel = vec4f(1);
  if rest.y >= 0 {
    texel = decal_texel(rest.y, uv, level);
  }
  let paint = texel * decals[first + 4];
  let amount = paint.a * cover;
  var surface = plain;
  surface.color = vec4f(mix(plain.color.rgb, paint.rgb, amount), plain.color.a);
  surface.emissive = mix(plain.emissive, glow.rgb * texel.rgb, amount);
  surface.metallic = mix(plain.metallic, glow.w, select(0, amount, glow.w >= 0));
  surface.roughness = mix(plain.roughness, rest.x, select(0, amount, rest.x >= 0));
  if rest.z >= 0 {
    let bump = decal_texel(rest.z, uv, level).xyz * 2 - 1;
    let bent = unit(region.x.xyz * bump.x + region.y.xyz * bump.y + normal * bump.z);
    surface.normal = unit(mix(plain.normal, bent, amount));
  }
  return surface;
}

fn decorated(plain: Surface, position: vec3f, normal: vec3f, pixel: vec2f) -> Surface {
  let slopes = mat2x3f(dpdx(position), dpdy(position));
  let slice = slice_of(position);
  var surface = plain;
  if lighting.decal_count == 0 || slice >= slice_count {
    return surface;
  }
  let cluster = cluster_at(vec2u(pixel) / tile_pixels, slice);
  for (var words = decal_clusters[cluster]; words != 0; words &= words - 1) {
    let word = firstTrailingBit(words);
    for (var bits = decal_clusters[cluster + 1 + word]; bits != 0; bits &= bits - 1) {
      surface = with_decal(surface, word * 32 + firstTrailingBit(bits), position, normal, slopes);
    }
  }
  return surface;
}
