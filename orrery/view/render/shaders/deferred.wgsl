// Lights what mesh.wgsl has left for later, with the code that would have lit it there.

#include "filter.wgsl"
#include "gloss.wgsl"
#include "octahedron.wgsl"
#include "shading.wgsl"

@group(0) var scene: texture_2d<f32>;

fn filtered(pixel: vec2i) -> vec4f {
  let drawn = textureLoad(scene, pixel, 0);
  let color = textureLoad(colors, pixel, 0);
  if color.a != 2 {
    return drawn;
  }
  let normal = textureLoad(normals, pixel, 0);
  let rest = textureLoad(rests, pixel, 0);
  let surface = Surface(vec4f(color.rgb, 1), drawn.rgb, unit(normal.xyz), rest.z, normal.w, rest.w);
  let position = surface_position(pixel);
  let plain_normal = square_direction((rest.xy * 255 - 1) / 254);
  return fogged(shade(surface, position, plain_normal, vec2f(pixel) + 0.5), position);
}
