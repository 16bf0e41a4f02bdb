// The probe's two frames.

// The first texture is black. A driver that mixes up bindings reads that one twice. The second has
// its colours in its lower half, which is lost where a texture can only be square.
@group(0) @binding(0) var black: texture_2d<f32>;
@group(0) @binding(1) var colors: texture_2d<f32>;

// Each instance covers the picture. The second lies behind the first.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32)
    -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0.75 - 0.5 * f32(instance), 1);
}

// Four squares of 8 pixels, in the texture's colours; or grey, if the depth test lets it through.
@fragment
fn known(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let color = textureLoad(colors, vec2i(position.xy) / 8 + vec2i(0, 2), 0) -
              textureLoad(black, vec2i(0), 0);
  return select(vec4f(0.5), color, position.z > 0.5);
}

// About 3,000 operations that no compiler can leave out.
@fragment
fn busy(@builtin(position) position: vec4f) -> @location(0) vec4f {
  var value = fract(position.xyxy * 0.013) + textureLoad(colors, vec2i(0), 0);
  for (var turn = 0; turn < 180; turn++) {
    value = value.yzwx * value + 0.21;
    value = value.wxyz * -0.9 + value * 0.4;
    value = min(value, vec4f(0.7));
  }
  return value;
}
