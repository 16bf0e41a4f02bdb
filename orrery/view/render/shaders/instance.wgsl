// An instance is eight words of a table: the current transform, the colour, the emissive light with
// the surface, and the previous transform. A transform is its three axes, with a coordinate of its
// origin in each w.

#include "table.wgsl"
#include "view.wgsl"

// A draw names each instance by its slot, with this bit if the two transforms differ.
const moving_bit = 0x80000000u;

#if COMPUTE
@group(0) var<storage, read> instances: array<vec4u>;
#else
@group(0) var instances: texture_2d<u32>;
#endif

fn instance_bits(instance: u32, word: u32) -> vec4u {
  let index = (instance & ~moving_bit) * 8 + word;
#if COMPUTE
  return instances[index];
#else
  return textureLoad(instances, table_texel(index), 0);
#endif
}

fn instance_word(instance: u32, word: u32) -> vec4f {
  return bitcast<vec4f>(instance_bits(instance, word));
}

struct Placement {
  axes: mat3x3f,
  origin: vec3f,
}

fn placement_from(instance: u32, word: u32) -> Placement {
  let x = instance_word(instance, word);
  let y = instance_word(instance, word + 1);
  let z = instance_word(instance, word + 2);
  return Placement(mat3x3f(x.xyz, y.xyz, z.xyz), vec3f(x.w, y.w, z.w) - view.eye);
}

fn current_placement(instance: u32) -> Placement {
  return placement_from(instance, 0);
}

fn previous_placement(instance: u32) -> Placement {
  return placement_from(instance, 5);
}

// Mixing alone would shrink an axis that turns, so this restores its length.
fn blend_axis(previous: vec3f, current: vec3f) -> vec3f {
  let size = mix(length(previous), length(current), view.fraction);
  return unit(mix(previous, current, view.fraction)) * size;
}

// Exactly one tick's transform at a fraction of 0 or 1, and wherever the two are equal.
fn place(instance: u32) -> Placement {
  let b = current_placement(instance);
  if instance < moving_bit || view.fraction >= 1 {
    return b;
  }
  let a = previous_placement(instance);
  if view.fraction <= 0 {
    return a;
  }
  let axes = mat3x3f(blend_axis(a.axes[0], b.axes[0]), blend_axis(a.axes[1], b.axes[1]),
                     blend_axis(a.axes[2], b.axes[2]));
  return Placement(axes, mix(a.origin, b.origin, view.fraction));
}

fn placed(placement: Placement, point: vec3f) -> vec3f {
  return placement.axes * point + placement.origin;
}
