// Point and spot lights, as five words each of a table, and the clusters that list them.
//
// A cluster is a tile of the picture, between two depths. It has a word that tells which of the
// next 32 are in use, and in those, a bit for each light.

#include "environment.wgsl"
#include "table.wgsl"

const tile_pixels = 32u;
const slice_count = 64u;
const cluster_words = 33u;
const light_words = 5u;

#if COMPUTE
@group(0) var<storage, read> lights: array<vec4f>;
#else
@group(0) var lights: texture_2d<u32>;
#endif

// The words are: the position, and one over the range squared; the colour, and the scale of the
// cone's fade; the direction, and the offset of that fade; the range, the first shadow map or -1,
// and the sine and cosine of the cone's angle; and the bulb's radius, and the slope of the maps'
// sides. A point light's cosine is -1.
fn light_word(light: u32, word: u32) -> vec4f {
#if COMPUTE
  return lights[light * light_words + word];
#else
  return bitcast<vec4f>(textureLoad(lights, table_texel(light * light_words + word), 0));
#endif
}

// The inverse square, eased to nothing at the light's range and at the edge of its cone. `offset` is
// towards the light, and its square counts as at least `least`.
fn light_strength(light: u32, offset: vec3f, least: f32) -> f32 {
  let squared = dot(offset, offset);
  let reach = squared * light_word(light, 0).w;
  if reach >= 1 {
    return 0;
  }
  let direction = light_word(light, 2);
  let cone = saturate(direction.w - dot(unit(offset), direction.xyz) * light_word(light, 1).w);
  let window = (1 - reach * reach) * cone;
  return window * window / max(squared, least);
}

fn slice_of(position: vec3f) -> u32 {
  return u32(max(log2(dot(position, view.forward)) * lighting.slice_scale + lighting.slice_bias, 0));
}

fn cluster_at(tile: vec2u, slice: u32) -> u32 {
  return ((tile.y * lighting.tiles_across + tile.x) * slice_count + slice) * cluster_words;
}
