// A deformed vertex, for a pass that draws it. It comes from skin.wgsl, or where that has not run,
// is worked out here.

#include "deform.wgsl"
#include "instance.wgsl"

// By an instance's slot: its first vertex in `skinned`, its pose, and its mesh.
#if COMPUTE
@group(0) var<storage, read> skin_slots: array<vec4u>;
@group(0) var<storage, read> skinned: array<vec4u>;
#else
@group(0) var skin_slots: texture_2d<u32>;
#endif

fn deformed_vertex(instance: u32, vertex: u32) -> Deformed {
#if COMPUTE
  let slot = skin_slots[instance & ~moving_bit];
  if slot.x != 0xffffffffu {
    let rest = skinned[2 * (slot.x + vertex) + 1];
    let middle = unpack2x16float(rest.y);
    return Deformed(bitcast<vec3f>(skinned[2 * (slot.x + vertex)].xyz),
                    vec3f(middle.y, unpack2x16float(rest.z)), unpack4x8snorm(rest.w),
                    vec3f(unpack2x16float(rest.x), middle.x));
  }
#else
  let slot = textureLoad(skin_slots, table_texel(instance & ~moving_bit), 0);
#endif
  return deform(slot.z, slot.y, vertex);
}
