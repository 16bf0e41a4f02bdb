// Plants with their materials: as a camera sees them, or with SHADOW, only their depth. With LISTED
// they come from scatter.wgsl. Without, each instance is a plot, which may be empty.

#include "plant.wgsl"
#if !SHADOW
#include "shading.wgsl"
#endif
#if MASKED || !SHADOW
#include "material.wgsl"
#endif

#if LISTED
@group(0) var<storage, read> plants: array<ListedPlant>;
const first_attribute = 0;

struct Drawn {
  @builtin(instance_index) number: u32,
}

fn plant_of(drawn: Drawn) -> Plant {
  return unpack_plant(plants[drawn.number]);
}
#else
#include "plants.wgsl"
const first_attribute = 1;

struct Drawn {
  @location(0) plot: u32,
}

fn plant_of(drawn: Drawn) -> Plant {
  return plant_in(vec2u(drawn.plot >> 16, drawn.plot & 0xffff));
}
#endif

// The part's place in its model: three axes, with a coordinate of the origin in each w.
struct Node {
  x: vec4f,
  y: vec4f,
  z: vec4f,
}

@group(0) var<uniform> node: Node;

struct PlantVertex {
  @location(first_attribute) position: vec3f,
  @location(first_attribute + 1) normal: vec3f,
  @location(first_attribute + 2) tangent: vec4f,
  @location(first_attribute + 3) uv: vec4f,
  @location(first_attribute + 4) color: vec4f,
}

struct Varyings {
  @builtin(position) @invariant clip: vec4f,
#if !SHADOW || MASKED
  @location(0) @interpolate(perspective, centroid) color: vec4f,
#endif
#if !SHADOW
  @location(1) @interpolate(perspective, centroid) position: vec3f,
  @location(2) @interpolate(perspective, centroid) normal: vec3f,
  @location(3) @interpolate(flat) openness: vec2f,
#endif
#if TEXTURED
  @location(4) uv: vec4f,
#endif
#if TEXTURED && !SHADOW
  @location(5) tangent: vec4f,
#endif
}

fn axes_of(plant: Plant) -> mat3x3f {
  let up = vec3f(plant.tilt.x, sqrt(saturate(1 - dot(plant.tilt, plant.tilt))), plant.tilt.y);
  let right = unit(cross(up, vec3f(sin(2 * pi * plant.turn), 0, cos(2 * pi * plant.turn))));
  return mat3x3f(right, up, cross(right, up));
}

// How far the wind moves a point of a plant with a scale of 1. Tall plants swing slowly.
fn swayed(plant: Plant, own: vec3f) -> vec3f {
  let part = saturate(own.y / kind.top);
  let phase = view.time * (0.9 + 2 * inverseSqrt(kind.top)) + plant.turn * 40 +
              (own.x + own.z) * 3 / kind.top;
  let wind = kind.wind.xz * (kind.sway * plant.gust / 10);
  let push = wind * (1 + 0.35 * sin(phase)) + vec2f(-wind.y, wind.x) * (0.25 * sin(phase * 1.37));
  let lean = push * inverseSqrt(1 + dot(push, push)) * part;
  return vec3f(lean.x, -0.5 * dot(lean, lean), lean.y) * own.y;
}

@vertex
fn vertex(in: PlantVertex, drawn: Drawn) -> Varyings {
  let plant = plant_of(drawn);
  let in_model = mat3x3f(node.x.xyz, node.y.xyz, node.z.xyz);
  let own = in_model * in.position + vec3f(node.x.w, node.y.w, node.z.w);
  let axes = axes_of(plant);
  // All the vertices of an empty plot are in one place, so it draws nothing.
  let position = plant.position + (axes * own + swayed(plant, own)) * plant.scale;
  var out: Varyings;
  out.clip = project(position);
#if !SHADOW || MASKED
  out.color = in.color * vec4f(plant.color, 1);
#endif
#if !SHADOW
  out.position = position;
  out.normal = axes * unit(in_model * in.normal);
  out.openness = plant.openness;
#endif
#if TEXTURED
  out.uv = in.uv;
#endif
#if TEXTURED && !SHADOW
  out.tangent = vec4f(axes * unit(in_model * in.tangent.xyz), in.tangent.w);
#endif
  return out;
}

#if MASKED
// Most of a forest's time goes here, so it takes one plain sample, with no anisotropy.
fn is_gap(in: Varyings) -> bool {
  var alpha = material.base_color.a * in.color.a;
#if TEXTURED
  let slot = material.base_color_slot;
  let uv = vec2f(dot(slot.u, in.uv), dot(slot.v, in.uv)) + slot.offset;
  let texels = fwidth(uv) * vec2f(textureDimensions(base_color_texture));
  let level = max(log2(texels.x * texels.y) / 2 - 0.5, 0);
  if slot.used != 0 {
    // Mipmaps average leaves with the gaps between them, which would leave a far tree bare.
    alpha *= textureSampleLevel(base_color_texture, base_color_sampler, uv, level).a *
             (1 + 0.15 * level);
  }
#endif
  return alpha < material.alpha_cutoff;
}
#endif

#if SHADOW && MASKED
@fragment
fn fragment(in: Varyings) {
  if is_gap(in) {
    discard;
  }
}
#endif

#if !SHADOW
@fragment
fn fragment(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  var surface = Surface(material.base_color * in.color, material.emissive, unit(in.normal),
                        material.metallic, material.roughness, 1);
#if TEXTURED
  surface = apply_textures(surface, in.uv, in.tangent);
#endif
#if MASKED
  if is_gap(in) {
    discard;
  }
#endif
  // A thin leaf is lit alike from both sides, which lets its normals be those of the whole crown.
  let side = select(-1.0, 1.0, front || kind.translucency > 0);
  surface.normal *= side;
  surface.occlusion *= in.openness.y;
  return fogged(shade_outdoors(surface, in.position, unit(in.normal) * side, in.clip.xy,
                               in.openness.x, kind.translucency), in.position);
}
#endif
