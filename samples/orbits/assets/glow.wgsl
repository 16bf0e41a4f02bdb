// Darkens the edges of the picture, and turns them blue for a moment after a catch.

@group(0) @binding(0) var<uniform> settings: vec4f;  // x: the glow, from 0 to 1.
@group(0) @binding(1) var picture: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let from_centre = position.xy / vec2f(textureDimensions(picture)) - 0.5;
  let edge = smoothstep(0.3, 0.75, length(from_centre));
  let color = textureLoad(picture, vec2i(position.xy), 0).rgb;
  return vec4f(mix(color, vec3f(0.15, 0.5, 0.9) * settings.x, edge * 0.6), 1);
}
