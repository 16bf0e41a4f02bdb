// What a pass sees from: a camera, or a light for its shadow map. Shaders work in world axes with
// the eye at the origin, which keeps precision far from the world's own.

const pi = 3.14159265;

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
  jitter: vec2f,        // How far `projection` shifts the picture, in clip space.
  near: f32,
  far: f32,
  time: f32,            // Of the simulation, in seconds.
  texture_bias: f32,    // Below 0 when the picture is to be upscaled, which needs finer mipmaps.
  noise_shift: f32,
}

@group(0) var<uniform> view: View;

fn project(position: vec3f) -> vec4f {
  return vec4f(position, 1) * view.projection;
}

// From the point of the picture that shows `position`, to `position`.
fn line_of_sight(position: vec3f) -> vec3f {
  return select(position, view.forward * dot(position, view.forward), view.orthographic != 0);
}

// How much wider the picture is at this distance than at a depth of 1.
fn spread_at(distance: f32) -> f32 {
  return select(distance, 1, view.orthographic != 0);
}

// From what a depth buffer holds to metres along the view.
fn distance_at(depth: f32) -> f32 {
  let span = view.far - view.near;
  return select(view.near * view.far / (depth * span + view.near), view.far - depth * span,
                view.orthographic != 0);
}

fn position_in_view(clip: vec2f, distance: f32) -> vec3f {
  return view.forward * distance + (view.right * clip.x + view.up * clip.y) * spread_at(distance);
}

// Where a pixel looks, in clip space without the jitter.
fn pixel_place(pixel: vec2f) -> vec2f {
  return (pixel / vec2f(view.width, view.height) - 0.5) * vec2f(2, -2) - view.jitter;
}

fn position_at(pixel: vec2f, depth: f32) -> vec3f {
  return position_in_view(pixel_place(pixel), distance_at(depth));
}

// From 0 at the picture's top left to 1.
fn screen_place(position: vec3f) -> vec2f {
  let clip = project(position);
  return clip.xy / max(clip.w, 1e-6) * vec2f(0.5, -0.5) + 0.5;
}

fn unit(v: vec3f) -> vec3f {
  return v * inverseSqrt(max(dot(v, v), 1e-36));
}

fn luminance(color: vec3f) -> f32 {
  return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}
