// Finds the lights that reach each cluster. A workgroup is a tile: it first finds those that reach
// the tile at all, and then each thread tries them on one slice.

#include "lights.wgsl"

@group(0) var<storage, read_write> clusters: array<u32>;

var<workgroup> in_tile: array<u32, 32>;

// To the right, up, and away from the eye.
fn in_view(v: vec3f) -> vec3f {
  return vec3f(dot(v, unit(view.right)), dot(v, unit(view.up)), dot(v, view.forward));
}

// `low` and `high` are the tile's corners at a depth of 1.
fn reaches_tile(light: u32, low: vec2f, high: vec2f) -> bool {
  let center = in_view(light_word(light, 0).xyz);
  let edges = vec4f(low, high);
  let outside = (center.xyxy - edges * spread_at(center.z)) * vec4f(-1, -1, 1, 1);
  let lean = select(sqrt(1 + edges * edges), vec4f(1), view.orthographic != 0);
  return all(outside <= lean * light_word(light, 3).x);
}

fn reaches_box(light: u32, center: vec3f, half: vec3f) -> bool {
  let offset = center - in_view(light_word(light, 0).xyz);
  let shape = light_word(light, 3);
  if length(max(abs(offset) - half, vec3f(0))) > shape.x {
    return false;
  }
  if shape.w < 0 {
    return true;
  }
  // How far the box's centre is outside the cone's side.
  let along = dot(offset, in_view(light_word(light, 2).xyz));
  let aside = sqrt(max(dot(offset, offset) - along * along, 0));
  return max(aside * shape.w - along * shape.z, -along) <= length(half);
}

fn slice_start(slice: u32) -> f32 {
  return select(exp2((f32(slice) - lighting.slice_bias) / lighting.slice_scale), 0, slice == 0);
}

@compute @workgroup_size(slice_count)
fn compute(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) slice: u32) {
  // A pixel more on each side allows for the jitter.
  let scale = vec2f(length(view.right), -length(view.up));
  let size = vec2f(view.width, view.height);
  let first = ((vec2f(tile.xy * tile_pixels) - 1) / size * 2 - 1) * scale;
  let last = ((vec2f((tile.xy + 1) * tile_pixels) + 1) / size * 2 - 1) * scale;
  let low = min(first, last);
  let high = max(first, last);
  if slice < 32 {
    var bits = 0u;
    for (var light = slice * 32; light < min(slice * 32 + 32, lighting.light_count); light++) {
      bits |= u32(reaches_tile(light, low, high)) << (light % 32);
    }
    in_tile[slice] = bits;
  }
  workgroupBarrier();

  let start = slice_start(slice) * 0.999;
  let end = slice_start(slice + 1) * 1.001;
  let box_low = vec3f(min(low * spread_at(start), low * spread_at(end)), start);
  let box_high = vec3f(max(high * spread_at(start), high * spread_at(end)), end);
  let cluster = cluster_at(tile.xy, slice);
  var used = 0u;
  for (var word = 0u; word * 32 < lighting.light_count; word++) {
    var kept = 0u;
    for (var bits = in_tile[word]; bits != 0; bits &= bits - 1) {
      let bit = firstTrailingBit(bits);
      let reaches = reaches_box(word * 32 + bit, (box_low + box_high) / 2, (box_high - box_low) / 2);
      kept |= u32(reaches) << bit;
    }
    if kept != 0 {
      used |= 1u << word;
      clusters[cluster + 1 + word] = kept;
    }
  }
  clusters[cluster] = used;
}
