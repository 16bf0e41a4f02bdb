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

// A ray on its way through one tree: the scene's, or that of an instance.
struct Walk {
  origin: vec3f,
  way: vec3f,
  inverse: vec3f,
  node: u32,
  end: u32,
  instance: u32,
}

fn walk_into(instance: u32, outer: Walk) -> Walk {
  let way = vec4f(outer.way, 0) * to_local(instance);
  return Walk(vec4f(outer.origin, 1) * to_local(instance), way, inverse_of(way),
              placed[instance + 3].x, placed[instance + 3].y, instance);
}

// For a shadow, only casters count, and any one of them will do. Both trees are walked in one loop:
// with two, rays that run side by side would each wait while another was inside an instance.
fn trace(origin: vec3f, way: vec3f, limit: f32, is_shadow: bool) -> Hit {
  var outer = Walk(origin, way, inverse_of(way), 1, placed[0].x, 0);
  var walk = outer;
  var hit = Hit(limit, 0, 0);
  while walk.node < walk.end && !(is_shadow && hit.instance != 0) {
    var low: vec4u;
    var high: vec4u;
    if walk.instance == 0 {
      low = placed[walk.node];
      high = placed[walk.node + 1];
    } else {
      low = shapes[walk.node];
      high = shapes[walk.node + 1];
    }
    let inside = crosses(low, high, walk.origin, walk.inverse, hit.distance);
    walk.node = select(low.w, walk.node + 2, inside);
    let first = high.w >> 3;
    let count = select(0, high.w & 7, inside);
    if walk.instance == 0 {
      if count > 0 && (!is_shadow || placed[first + 4].w != 0) {
        outer.node = walk.node;
        walk = walk_into(first, outer);
      }
    } else {
      for (var triangle = first; triangle < first + 3 * count; triangle += 3) {
        let distance = triangle_distance(triangle, walk.origin, walk.way);
        if distance > 0 && distance < hit.distance && has_primitive(placed[walk.instance + 3].w, triangle) {
          hit = Hit(distance, walk.instance, triangle);
        }
      }
    }
    if walk.instance != 0 && walk.node >= walk.end {
      walk = outer;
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
