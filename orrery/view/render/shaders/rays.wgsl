// Rays through the scene's rigid meshes. detail/effects/ray_scene.hpp describes the tables.

#include "region.wgsl"
#include "view.wgsl"

@group(0) var<storage, read> shapes: array<vec4u>;
@group(0) var<storage, read> placed: array<vec4u>;
@group(0) var<storage, read> swatches: array<vec2u>;

struct Hit {
  distance: f32,
  instance: u32,  // 0 if there is none.
  triangle: u32,
}

fn vector_in(word: vec4u) -> vec3f {
  return bitcast<vec3f>(word.xyz);
}

fn crosses(low: vec4u, high: vec4u, origin: vec3f, inverse: vec3f, limit: f32) -> bool {
  let a = (vector_in(low) - origin) * inverse;
  let b = (vector_in(high) - origin) * inverse;
  return max(largest_of(min(a, b)), 0) <= min(smallest_of(max(a, b)) * 1.00001, limit);
}

// Moller and Trumbore's test, with a hair to spare so that no ray slips between two triangles.
fn triangle_distance(triangle: u32, origin: vec3f, way: vec3f) -> f32 {
  let first = vector_in(shapes[triangle + 1]);
  let second = vector_in(shapes[triangle + 2]);
  let offset = origin - vector_in(shapes[triangle]);
  let p = cross(way, second);
  let q = cross(offset, first);
  let determinant = dot(first, p);
  let found = vec3f(dot(offset, p), dot(way, q), dot(second, q)) / determinant;
  let inside = determinant != 0 && min(found.x, found.y) > -1e-5 && found.x + found.y < 1.00001;
  return select(-1, found.z, inside);
}

fn to_local(instance: u32) -> mat3x4f {
  return mat3x4f(bitcast<vec4f>(placed[instance]), bitcast<vec4f>(placed[instance + 1]),
                 bitcast<vec4f>(placed[instance + 2]));
}

fn primitive_of(triangle: u32) -> u32 {
  return shapes[triangle + 1].w & 0xffff;
}

fn has_primitive(mask: u32, triangle: u32) -> bool {
  return ((mask >> min(primitive_of(triangle), 31)) & 1) != 0;
}

fn trace_instance(instance: u32, from_here: vec3f, direction: vec3f, before: Hit) -> Hit {
  let origin = vec4f(from_here, 1) * to_local(instance);
  let way = vec4f(direction, 0) * to_local(instance);
  let inverse = inverse_of(way);
  let shape = placed[instance + 3];
  var hit = before;
  for (var node = shape.x; node < shape.y;) {
    let low = shapes[node];
    let high = shapes[node + 1];
    let inside = crosses(low, high, origin, inverse, hit.distance);
    node = select(low.w, node + 2, inside);
    for (var index = 0u; index < select(0, high.w & 7, inside); index++) {
      let triangle = (high.w >> 3) + 3 * index;
      let distance = triangle_distance(triangle, origin, way);
      if distance > 0 && distance < hit.distance && has_primitive(shape.w, triangle) {
        hit = Hit(distance, instance, triangle);
      }
    }
  }
  return hit;
}

// For a shadow, only casters count, and any one of them will do.
fn trace(origin: vec3f, way: vec3f, limit: f32, is_shadow: bool) -> Hit {
  let inverse = inverse_of(way);
  var hit = Hit(limit, 0, 0);
  for (var node = 1u; node < placed[0].x && !(is_shadow && hit.instance != 0);) {
    let low = placed[node];
    let high = placed[node + 1];
    let inside = crosses(low, high, origin, inverse, hit.distance);
    node = select(low.w, node + 2, inside);
    let instance = high.w >> 3;
    if inside && instance != 0 && (!is_shadow || placed[instance + 4].w != 0) {
      hit = trace_instance(instance, origin, way, hit);
    }
  }
  return hit;
}

// Of the triangle's front.
fn hit_normal(hit: Hit) -> vec3f {
  let own = cross(vector_in(shapes[hit.triangle + 1]), vector_in(shapes[hit.triangle + 2]));
  return unit((to_local(hit.instance) * unit(own)).xyz);
}

fn is_two_sided(hit: Hit) -> bool {
  return has_primitive(placed[hit.instance + 5].w, hit.triangle);
}

// Its colour, and the light that it gives off.
fn hit_look(hit: Hit) -> mat2x3f {
  let cell = min(vec2u(unpack2x16unorm(shapes[hit.triangle].w) * 16), vec2u(15));
  let is_wide = shapes[hit.triangle + 1].w > 0xffff;
  let swatch = placed[hit.instance + 3].z + primitive_of(hit.triangle);
  let texel = swatches[swatch * 257 + select(cell.y * 16 + cell.x, 256, is_wide)];
  let own = unpack4x8unorm(texel.x);
  let color = own.rgb * own.rgb * vector_in(placed[hit.instance + 4]) *
              unpack4x8unorm(shapes[hit.triangle + 2].w).rgb;
  let glow = unpack4x8unorm(texel.y);
  let light = glow.rgb * exp2(glow.a * 16 - 4) + vector_in(placed[hit.instance + 5]);
  // Alpha is 0 for an unlit material.
  return mat2x3f(min(color, vec3f(0.95)) * own.a, mix(color, light, own.a));
}
