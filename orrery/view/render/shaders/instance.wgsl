// Where a mesh is. Each transform is its three axes, with a coordinate of its origin in each w.

struct Instance {
  previous: mat3x4f,
  current: mat3x4f,
  color: vec4f,
  emissive: vec3f,
  surface: u32,  // Metallic and roughness as two snorm16; negative for the material's own.
}

@group(0) @binding(1) var<storage, read> instances: array<Instance>;

struct Placement {
  axes: mat3x3f,
  origin: vec3f,
}

// Mixing alone would shrink an axis that turns, so this restores its length.
fn blend_axis(previous: vec3f, current: vec3f) -> vec3f {
  let axis = mix(previous, current, view.fraction);
  let size = mix(length(previous), length(current), view.fraction);
  return axis * (size / max(length(axis), 1e-20));
}

// Exactly one tick's transform at a fraction of 0 or 1, and wherever the two are equal.
fn place(index: u32) -> Placement {
  let a = instances[index].previous;
  let b = instances[index].current;
  let still = all(a[0] == b[0]) && all(a[1] == b[1]) && all(a[2] == b[2]);
  let origin_a = vec3f(a[0].w, a[1].w, a[2].w) - view.eye;
  let origin_b = vec3f(b[0].w, b[1].w, b[2].w) - view.eye;
  if still || view.fraction >= 1 {
    return Placement(mat3x3f(b[0].xyz, b[1].xyz, b[2].xyz), origin_b);
  }
  if view.fraction <= 0 {
    return Placement(mat3x3f(a[0].xyz, a[1].xyz, a[2].xyz), origin_a);
  }
  let axes = mat3x3f(blend_axis(a[0].xyz, b[0].xyz), blend_axis(a[1].xyz, b[1].xyz),
                     blend_axis(a[2].xyz, b[2].xyz));
  return Placement(axes, mix(origin_a, origin_b, view.fraction));
}

struct MeshVertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) tangent: vec4f,
  @location(3) uv: vec4f,  // Both sets.
  @location(4) color: vec4f,
  @location(5) instance: u32,
}
