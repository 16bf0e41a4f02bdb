// Debug lines, as quads of a steady width on the screen.

#include "encoding.wgsl"
#include "view.wgsl"

struct Segment {
  @location(0) start: vec3f,
  @location(1) end: vec3f,
  @location(2) color: vec4f,
  @location(3) on_top: u32,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat) color: vec4f,
}

// `point`, or where the line from it to `other` comes through the near plane.
fn in_front(point: vec4f, other: vec4f) -> vec4f {
  let behind = point.z - point.w;
  if behind <= 0 {
    return point;
  }
  return mix(point, other, saturate(behind / (behind - (other.z - other.w))));
}

// Lines come a little nearer, so that one which lies on a surface shows.
fn project_nearer(position: vec3f) -> vec4f {
  return project(position - line_of_sight(position) * 0.002);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, segment: Segment) -> Varyings {
  let ends = array(project_nearer(segment.start - view.eye), project_nearer(segment.end - view.eye));
  let start = in_front(ends[0], ends[1]);
  let end = in_front(ends[1], ends[0]);
  let screen = vec2f(view.width, view.height);
  let along = (end.xy / end.w - start.xy / start.w) * screen;
  let width = max(view.height / 400, 1.5);
  let across = vec2f(-along.y, along.x) * (width / max(length(along), 1e-12)) / screen;

  let corner = array(0u, 1u, 2u, 2u, 1u, 3u)[index];
  var clip = select(start, end, corner >= 2);
  clip += vec4f(across * select(-clip.w, clip.w, (corner & 1) == 1), 0, 0);
  // One that is wholly behind the eye must stay there, to be clipped.
  if segment.on_top == 1 && clip.z <= clip.w * 1.0001 {
    clip.z = clip.w * 0.9999;
  }
  return Varyings(clip, vec4f(to_texel(segment.color.rgb), 1) * saturate(segment.color.a));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  return in.color;
}
