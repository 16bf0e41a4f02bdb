// Antialiasing from one sample a pixel, after Lottes's FXAA. A slanted edge is a staircase. A pixel
// on one looks along its stair for the two ends, and from its place between them knows how much of
// it the true edge gives to the other side.

#include "scene.wgsl"

// Roughly as the eye will see it, from 0 to 1.
fn lightness(pixel: vec2i) -> f32 {
  return sqrt(dot(saturate(scene_sample(pixel, 0).rgb), vec3f(0.3, 0.59, 0.11)));
}

struct StairEnd {
  distance: f32,
  change: f32,  // Of the lightness across the edge, there.
}

fn find_end(start: vec2i, along: vec2i, across: vec2i, level: f32, threshold: f32) -> StairEnd {
  var end = StairEnd(0, 0);
  for (var distance = 1; distance < 28 && abs(end.change) < threshold; distance += 1 + distance / 3) {
    let pixel = start + along * distance;
    end = StairEnd(f32(distance) - 0.5, (lightness(pixel) + lightness(pixel + across)) / 2 - level);
  }
  return end;
}

struct Edge {
  across: vec2i,  // To the pixel on its other side.
  share: f32,     // Of that pixel's colour.
}

fn find_edge(pixel: vec2i) -> Edge {
  let here = lightness(pixel);
  let before = vec2f(lightness(pixel - vec2i(1, 0)), lightness(pixel - vec2i(0, 1))) - here;
  let after = vec2f(lightness(pixel + vec2i(1, 0)), lightness(pixel + vec2i(0, 1))) - here;
  let steepest = max(abs(before), abs(after));
  let contrast = max(steepest.x, steepest.y);
  if contrast < max(0.03, 0.08 * here) {
    return Edge();
  }

  // The edge is upright if lightness bends more along the rows than along the columns.
  let corners = vec4f(lightness(pixel - 1), lightness(pixel + vec2i(1, -1)),
                      lightness(pixel + vec2i(-1, 1)), lightness(pixel + 1)) - here;
  let bend = 2 * abs(before + after) + abs(corners.xx + corners.yz - 2 * before.yx) +
             abs(corners.zy + corners.ww - 2 * after.yx);
  let upright = bend.x > bend.y;
  let sides = select(vec2f(before.y, after.y), vec2f(before.x, after.x), upright);
  let forwards = abs(sides.y) > abs(sides.x);
  let step = select(sides.x, sides.y, forwards);
  let along = select(vec2i(1, 0), vec2i(0, 1), upright);
  let across = along.yx * select(-1, 1, forwards);

  let first = find_end(pixel, -along, across, here + step / 2, abs(step) / 4);
  let last = find_end(pixel, along, across, here + step / 2, abs(step) / 4);
  let change = select(last.change, first.change, first.distance < last.distance);
  let span = max(first.distance + last.distance, 1);
  // Only where the other side takes over at the nearer end does it cover part of this pixel.
  let share = select(0, 0.5 - min(first.distance, last.distance) / span, change * step > 0);
  // A speck or a short stair has no ends to find, so it is softened by how much it stands out.
  let around = dot(before + after, vec2f(2)) + dot(corners, vec4f(1));
  let speck = smoothstep(0, 1, abs(around) / (12 * contrast));
  return Edge(across, max(share, 0.5 * speck * speck));
}
