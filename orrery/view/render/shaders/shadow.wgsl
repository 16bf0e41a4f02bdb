// The depth of meshes as the sun sees them. Only a masked material needs the fragment stage.

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) uv: vec4f,
  @location(1) color: vec4f,
}

@vertex
fn vertex(in: MeshVertex) -> Varyings {
  let placement = place(in.instance);
  return Varyings(project(placement.axes * in.position + placement.origin), in.uv, in.color);
}

@fragment
fn fragment(in: Varyings) {
  if base_color(in.color, in.uv).a < material.alpha_cutoff {
    discard;
  }
}
