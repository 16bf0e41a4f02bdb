// Morphs and skins one vertex, for both ticks. detail/skins.hpp describes the table, and
// world/assets/deform.cpp does the same on the processor.

#include "table.wgsl"

#if COMPUTE
@group(0) var<storage, read> skins: array<vec4u>;
#else
@group(0) var skins: texture_2d<u32>;
#endif

fn skin_bits(index: u32) -> vec4u {
#if COMPUTE
  return skins[index];
#else
  return textureLoad(skins, table_texel(index), 0);
#endif
}

fn skin_word(index: u32) -> vec4f {
  return bitcast<vec4f>(skin_bits(index));
}

// From the previous tick to the current one.
fn skin_fraction() -> f32 {
  return bitcast<f32>(skin_bits(0).z);
}

struct Deformed {
  position: vec3f,
  normal: vec3f,
  tangent: vec4f,
  step: vec3f,  // How far it has come in this tick.
}

// Its columns are the three axes, with a coordinate of the origin in each w.
fn joint_at(word: u32) -> mat3x4f {
  return mat3x4f(skin_word(word), skin_word(word + 1), skin_word(word + 2));
}

fn moved_by(joint: mat3x4f, point: vec3f) -> vec3f {
  return (joint * point).xyz + vec3f(joint[0].w, joint[1].w, joint[2].w);
}

fn direction_of(v: vec3f) -> vec3f {
  return v * inverseSqrt(max(dot(v, v), 1e-36));
}

// `shape` and `pose` are where the mesh and the instance's pose are in the table.
fn deform(shape: u32, pose: u32, vertex: u32) -> Deformed {
  let poses = skin_bits(0).xy + pose;
  let fraction = skin_fraction();
  let joints = skin_bits(shape).x;
  let sets = skin_bits(shape).y;
  let first = shape + 1 + vertex * (3 + sets);
  let rest = skin_bits(first);
  let facing = skin_bits(first + 1);
  let tangent = skin_word(first + 2);

  var before = bitcast<vec3f>(rest.xyz);
  var now = before;
  var normal = bitcast<vec3f>(facing.xyz);
  for (var word = shape + rest.w; word < shape + facing.w; word += 2) {
    let offset = skin_bits(word);
    let at = poses + 3 * joints + offset.w / 4;
    let weights = vec2f(skin_word(at.x)[offset.w % 4], skin_word(at.y)[offset.w % 4]);
    before += bitcast<vec3f>(offset.xyz) * weights.x;
    now += bitcast<vec3f>(offset.xyz) * weights.y;
    normal += skin_word(word + 1).xyz * mix(weights.x, weights.y, fraction);
  }
  if sets == 0 {
    return Deformed(mix(before, now, fraction), direction_of(normal), tangent, now - before);
  }

  var a = mat3x4f();
  var b = mat3x4f();
  for (var index = 0u; index < 4 * sets; index++) {
    let pulls = skin_bits(first + 3 + index / 4);
    let shift = index % 2 * 16;
    let weight = f32((pulls[2 + index % 4 / 2] >> shift) & 0xffff) / 0xffff;
    if weight == 0 {
      continue;
    }
    let at = poses + 3 * ((pulls[index % 4 / 2] >> shift) & 0xffff);
    a += joint_at(at.x) * weight;
    b += joint_at(at.y) * weight;
  }
  before = moved_by(a, before);
  now = moved_by(b, now);
  let blended = a * (1 - fraction) + b * fraction;
  let axes = mat3x3f(blended[0].xyz, blended[1].xyz, blended[2].xyz);
  let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  let handedness = select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0);
  return Deformed(mix(before, now, fraction), direction_of(cofactors * normal) * handedness,
                  vec4f(direction_of(axes * tangent.xyz), tangent.w * handedness), now - before);
}
