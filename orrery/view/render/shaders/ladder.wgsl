// Mipmaps side by side, since a compute shader can write only a texture of one level. The first
// rung is on the left, and the rest go down its right side. detail/effects/ladder.hpp fills them.

struct Ladder {
  corner: vec2f,
  size: vec2f,  // Of the first rung.
  last: f32,
  has_edge_texels: bool,  // As octahedron.wgsl has.
}

// Its corner, from the ladder's, and its size.
fn rung_area(size: vec2f, level: u32) -> vec4f {
  let part = 1 / f32(1u << level);
  return vec4f(select(vec2f(size.x, size.y * (1 - 2 * part)), vec2f(0), level == 0), size * part);
}

fn read_rung(image: texture_2d<f32>, reader: sampler, ladder: Ladder, uv: vec2f, level: u32) -> vec4f {
  let area = rung_area(ladder.size, level);
  let texel = select(uv * area.zw, 0.5 + uv * (area.zw - 1), ladder.has_edge_texels);
  let at = ladder.corner + area.xy + clamp(texel, vec2f(0.5), area.zw - 0.5);
  return textureSampleLevel(image, reader, at / vec2f(textureDimensions(image)), 0);
}

fn read_ladder(image: texture_2d<f32>, reader: sampler, ladder: Ladder, uv: vec2f, level: f32) -> vec4f {
  let kept = clamp(level, 0, ladder.last);
  let lower = u32(min(kept, ladder.last - 1));
  return mix(read_rung(image, reader, ladder, uv, lower),
             read_rung(image, reader, ladder, uv, lower + 1), kept - f32(lower));
}
