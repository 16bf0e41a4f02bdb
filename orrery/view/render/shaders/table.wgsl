// A GpuTable is a storage buffer, or for a GPU that has none, a texture of this width.

fn table_texel(index: u32) -> vec2u {
  return vec2u(index % 2048, index / 2048);
}
