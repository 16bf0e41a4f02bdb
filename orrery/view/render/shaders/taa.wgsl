// Temporal antialiasing. Each frame is drawn a part of a pixel aside, and joins an average of those
// before it, fetched from where its surfaces were. That average is held to the colours now around
// the pixel, which drops what is no longer there.
//
// With UPWARD, the average has more pixels than the scene. Each takes as much from a frame as that
// has samples near its centre, so over several frames it gains detail that none of them has.

#include "filter.wgsl"
#include "scene.wgsl"
#include "scene_depth.wgsl"

struct Settings {
  to_history: mat4x4f,  // Like View.projection, for the frame before.
  share: f32,           // Of this frame.
  ticks: f32,           // Since the frame before.
}

@group(0) var<uniform> settings: Settings;
@group(0) var history: texture_2d<f32>;
@group(0) var smooth_sampler: sampler;
#if MOTION
@group(0) var motion: texture_2d<f32>;
@group(0) var<uniform> stamp: vec4f;  // Only texels with this alpha are of this frame.
#endif

const sharpness = 4.5;

// Averaging these keeps one very bright sample from taking over.
fn squeeze(texel: vec4f) -> vec4f {
  return vec4f(texel.rgb / (1 + brightest(texel.rgb) / 2), texel.a);
}

fn unsqueeze(texel: vec4f) -> vec4f {
  return vec4f(texel.rgb / max(1 - brightest(texel.rgb) / 2, 1e-3), texel.a);
}

fn history_tap(texel: vec2f) -> vec4f {
  return squeeze(textureSampleLevel(history, smooth_sampler, texel / output.size, 0));
}

// A Catmull-Rom filter without its corners. A bilinear one would blur a little more each frame.
fn read_history(texel: vec2f) -> vec4f {
  let middle = floor(texel - 0.5) + 0.5;
  let t = texel - middle;
  let before = t * (t * (1 - 0.5 * t) - 0.5);
  let after = t * t * (0.5 * t - 0.5);
  let inner = 1 - before - after;
  let at = middle + t * (0.5 + t * (2 - 1.5 * t)) / inner;
  let sum = history_tap(at) * (inner.x * inner.y) +
            history_tap(vec2f(middle.x - 1, at.y)) * (before.x * inner.y) +
            history_tap(vec2f(middle.x + 2, at.y)) * (after.x * inner.y) +
            history_tap(vec2f(at.x, middle.y - 1)) * (inner.x * before.y) +
            history_tap(vec2f(at.x, middle.y + 2)) * (inner.x * after.y);
  return sum / (inner.x + inner.y - inner.x * inner.y);
}

// In pixels of the average, from where the surface at `pixel` is now to where it was.
fn way_back(pixel: vec2i, depth: f32) -> vec2f {
  var position = position_at(vec2f(pixel) + 0.5, depth);
#if MOTION
  let moved = textureLoad(motion, pixel, 0);
  position -= select(vec3f(0), moved.xyz * settings.ticks, moved.w == stamp.x);
#endif
  let clip = vec4f(position, 1) * settings.to_history;
  let was = ((clip.xy / max(clip.w, 1e-9) + view.jitter) * vec2f(0.5, -0.5) + 0.5) * output.size;
  return was - (vec2f(pixel) + 0.5) * (output.size / vec2f(view.width, view.height));
}

fn filtered(own: vec2i) -> vec4f {
#if UPWARD
  let drawn = vec2f(view.width, view.height);
  let scale = drawn.y / output.size.y;
  let place = (place_of(own) + view.jitter * vec2f(0.5, -0.5)) * drawn;
  let pixel = within_view(vec2i(place));
  var blurred = vec4f(0);
  var sharp = vec4f(0);
  var totals = vec2f(1e-20);
#else
  let pixel = own;
#endif
  var now = squeeze(scene_sample(pixel, 0));
  var low = now;
  var high = now;
  var nearest = pixel;
  var nearest_depth = depth_at(pixel);
  for (var index = 0; index < 9; index++) {
    let other = within_view(pixel + vec2i(index % 3, index / 3) - 1);
    let color = squeeze(scene_sample(other, 0));
#if UPWARD
    let apart = vec2f(other) + 0.5 - place;
    let weights = exp(-dot(apart, apart) * vec2f(2.5, sharpness / (scale * scale)));
    blurred += color * weights.x;
    sharp += color * weights.y;
    totals += weights;
#endif
    low = min(low, color);
    high = max(high, color);
    // An edge moves with the thing in front.
    let depth = depth_at(other);
    if depth > nearest_depth {
      nearest_depth = depth;
      nearest = other;
    }
  }
#if UPWARD
  now = blurred / totals.x;
#endif
  let back = way_back(nearest, nearest_depth);
  let texel = vec2f(own) + 0.5 + back;
  if settings.share >= 1 || any(texel < vec2f(0)) || any(texel > output.size) {
    return unsqueeze(now);
  }
  // What moves fast forgets sooner, which keeps it sharp.
  var share = max(settings.share, min(length(back) / 40, 0.25));
#if UPWARD
  now = sharp / totals.y;
  // The exponent is 1 on average.
  share = 1 - pow(1 - share, totals.y * sharpness / (pi * scale * scale));
#endif
  return unsqueeze(mix(clamp(read_history(texel), low, high), now, share));
}
