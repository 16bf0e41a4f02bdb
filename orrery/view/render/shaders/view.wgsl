// What a pass sees from: the camera, or the sun for one cascade. Shaders work in world axes with
// the camera at the origin, which keeps precision far from the world's own.

struct View {
  projection: mat4x4f,  // A point goes on its left. Depth is reversed.
  eye: vec3f,
  fraction: f32,        // From the previous tick to the current one.
  right: vec3f,         // To the right edge of the picture, at a depth of 1.
  width: f32,
  up: vec3f,            // To its top edge.
  height: f32,
  forward: vec3f,
  orthographic: u32,    // If it is not 0, `right` and `up` are the same at every depth.
}

@group(0) @binding(0) var<uniform> view: View;

fn project(position: vec3f) -> vec4f {
  return vec4f(position, 1) * view.projection;
}

// From the point of the picture that shows `position`, to `position`.
fn line_of_sight(position: vec3f) -> vec3f {
  return select(position, view.forward * dot(position, view.forward), view.orthographic != 0);
}
