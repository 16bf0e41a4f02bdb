// Which instance a vertex belongs to. Where it can, the shader reads the list itself: as a vertex
// stream, it costs a scene of small meshes an eighth more.

#include "instance.wgsl"

#if COMPUTE
@group(0) var<storage, read> order: array<u32>;

const first_attribute = 0;

struct Drawn {
  @builtin(instance_index) number: u32,
}

fn instance_of(drawn: Drawn) -> u32 {
  return order[drawn.number];
}
#else
const first_attribute = 1;

struct Drawn {
  @location(0) instance: u32,
}

fn instance_of(drawn: Drawn) -> u32 {
  return drawn.instance;
}
#endif
