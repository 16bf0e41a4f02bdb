// Patterns for effects that take a few samples of many.

#include "view.wgsl"

// From 0 to 1, and unlike its neighbours' (Jimenez, 2014). Under TAA it differs in each frame.
fn pixel_noise(pixel: vec2f) -> f32 {
  return fract(52.982918 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))) + view.noise_shift);
}

fn turned_by(turns: f32) -> vec2f {
  return vec2f(cos(2 * pi * turns), sin(2 * pi * turns));
}

// Turns by the golden angle, which keeps any number of steps evenly spread.
fn next_spoke(spoke: vec2f) -> vec2f {
  return vec2f(dot(spoke, vec2f(-0.73736888, -0.67549029)), dot(spoke, vec2f(0.67549029, -0.73736888)));
}

// Two directions across `forward`, and then itself.
fn axes_around(forward: vec3f) -> mat3x3f {
  let right = unit(cross(forward, select(vec3f(0, 1, 0), vec3f(1, 0, 0), abs(forward.y) > 0.9)));
  return mat3x3f(right, cross(right, forward), forward);
}
