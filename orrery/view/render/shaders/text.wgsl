// Glyphs over the finished picture, one texel of the atlas to a pixel.

@group(0) var atlas: texture_2d<f32>;

struct Quad {
  @location(0) clip: vec4f,     // Left, top, right, bottom.
  @location(1) texels: vec4f,
  @location(2) color: vec4f,    // sRGB.
  @location(3) channel: vec2f,  // Selects the glyph, in red, or its blurred shadow, in green.
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) texel: vec2f,
  @location(1) @interpolate(flat) color: vec4f,
  @location(2) @interpolate(flat) channel: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Varyings {
  let corner = array(0u, 1u, 2u, 2u, 1u, 3u)[index];
  let far = vec2((corner & 1) == 1, corner >= 2);
  return Varyings(vec4f(select(quad.clip.xy, quad.clip.zw, far), 0, 1),
                  select(quad.texels.xy, quad.texels.zw, far), quad.color, quad.channel);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let coverage = dot(textureLoad(atlas, vec2i(in.texel), 0).rg, in.channel);
  return vec4f(in.color.rgb, 1) * (in.color.a * coverage);
}
