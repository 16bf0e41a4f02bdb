// A mesh's vertices, and what its material makes of a point between them.

#include "drawn.wgsl"
#include "material.wgsl"
#if SKINNED
#include "skinned.wgsl"
#endif

struct MeshVertex {
  @location(first_attribute) position: vec3f,
  @location(first_attribute + 1) normal: vec3f,
  @location(first_attribute + 2) tangent: vec4f,
  @location(first_attribute + 3) uv: vec4f,  // Both sets.
  @location(first_attribute + 4) color: vec4f,
#if SKINNED
  @builtin(vertex_index) number: u32,
#endif
}

// With several samples a pixel, its centre can lie outside the triangle: hence the centroids.
struct Varyings {
  @builtin(position) @invariant clip: vec4f,
  @location(0) @interpolate(perspective, centroid) position: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) @interpolate(flat) instance: u32,
#if COLORED
  @location(3) @interpolate(perspective, centroid) color: vec4f,
#endif
#if TEXTURED || CUSTOM
  @location(4) uv: vec4f,
  @location(5) tangent: vec4f,
#endif
}

#if CUSTOM
// What a project's shader is told of a point, in the world.
struct Fragment {
  position: vec3f,
  origin: vec3f,
  to_eye: vec3f,
  uv: vec2f,
  uv2: vec2f,
  time: f32,
}

#include CUSTOM
#endif

@vertex
fn vertex(in: MeshVertex, drawn: Drawn) -> Varyings {
  let instance = instance_of(drawn);
#if SKINNED
  let shape = deformed_vertex(instance, in.number);
#else
  let shape = in;
#endif
  let placement = place(instance);
  let axes = placement.axes;
  let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  let handedness = select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0);

  var out: Varyings;
  out.position = placed(placement, shape.position);
  out.clip = project(out.position);
  out.normal = unit(cofactors * shape.normal) * handedness;
  out.instance = instance;
#if COLORED
  out.color = in.color;
#endif
#if TEXTURED || CUSTOM
  out.uv = in.uv;
  out.tangent = vec4f(unit(axes * shape.tangent.xyz), shape.tangent.w * handedness);
#endif
  return out;
}

fn surface_of(in: Varyings, side: f32) -> Surface {
  var surface = Surface(material.base_color * instance_word(in.instance, 3), material.emissive,
                        unit(in.normal), material.metallic, material.roughness, 1);
#if COLORED
  surface.color *= in.color;
#endif
#if TEXTURED
  surface = apply_textures(surface, in.uv, in.tangent);
#endif
  // The instance's metallic and roughness are 16 bits each, and all ones for the material's own.
  let own = instance_bits(in.instance, 4);
  let factors = vec2u(own.w & 0xffff, own.w >> 16);
  surface.metallic = select(f32(factors.x) / 0xfffe, surface.metallic, factors.x == 0xffff);
  surface.roughness = select(f32(factors.y) / 0xfffe, surface.roughness, factors.y == 0xffff);
  surface.emissive += bitcast<vec3f>(own.xyz);
  surface.normal *= side;
#if CUSTOM
  surface = project_surface(Fragment(in.position + view.eye, place(in.instance).origin + view.eye,
                                     unit(-line_of_sight(in.position)), in.uv.xy, in.uv.zw,
                                     view.time), surface);
#endif
#if BROKEN
  surface.color = vec4f(1, 0, 1, 1);
  surface.emissive = vec3f(0.3, 0, 0.3);
#endif
  return surface;
}
