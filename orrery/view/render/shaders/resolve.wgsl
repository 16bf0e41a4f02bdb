// The average of a pixel's four samples.

@group(0) @binding(0) var scene: texture_multisampled_2d<f32>;

fn finish(pixel: vec2i) -> vec4f {
  let sum = displayed(textureLoad(scene, pixel, 0)) + displayed(textureLoad(scene, pixel, 1)) +
            displayed(textureLoad(scene, pixel, 2)) + displayed(textureLoad(scene, pixel, 3));
  return sum / 4;
}
