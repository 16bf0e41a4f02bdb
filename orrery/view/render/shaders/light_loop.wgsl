// Adds up `fn local_light(point: Point, light: u32) -> vec3f` over the lights that may reach a point.

#include "lights.wgsl"

#if COMPUTE
@group(0) var<storage, read> clusters: array<u32>;
#endif

fn local_lights(point: Point, pixel: vec2f) -> vec3f {
  var sum = vec3f(0);
#if COMPUTE
  let slice = slice_of(point.position);
  if lighting.light_count == 0 || slice >= slice_count {
    return sum;
  }
  let cluster = cluster_at(vec2u(pixel) / tile_pixels, slice);
  var words = clusters[cluster];
  var word = 0u;
  for (var bits = 0u; (bits | words) != 0; bits &= bits - 1) {
    if bits == 0 {
      word = firstTrailingBit(words);
      words &= words - 1;
      bits = clusters[cluster + 1 + word];
    }
    sum += local_light(point, word * 32 + firstTrailingBit(bits));
  }
#else
  for (var light = 0u; light < lighting.light_count; light++) {
    sum += local_light(point, light);
  }
#endif
  return sum;
}
