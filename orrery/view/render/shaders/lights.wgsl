// Point and spot lights, as four words each of a table, and the clusters that list them.
//
// A cluster is a tile of the picture, between two depths. It has a word that tells which of the
// next 32 are in use, and in those, a bit for each light.

#include "environment.wgsl"
#include "table.wgsl"

const tile_pixels = 32u;
const slice_count = 64u;
const cluster_words = 33u;

#if COMPUTE
@group(0) var<storage, read> lights: array<vec4f>;
#else
@group(0) var lights: texture_2d<u32>;
#endif

// The words are: the position, and one over the range squared; the colour, and the scale of the
// cone's fade; the direction, and the offset of that fade; and the range, the first shadow map or
// -1, and the sine and cosine of the cone's angle. A point light's cosine is -1.
fn light_word(light: u32, word: u32) -> vec4f {
#if COMPUTE
  return lights[light * 4 + word];
#else
  return bitcast<vec4f>(textureLoad(lights, table_texel(light * 4 + word), 0));
#endif
}

fn cluster_at(tile: vec2u, slice: u32) -> u32 {
  return ((tile.y * lighting.tiles_across + tile.x) * slice_count + slice) * cluster_words;
}
