// Shadows of lights that have a size (Fernando's percentage-closer soft shadows). The casters
// around a point tell how wide the penumbra is there, and the map is filtered that widely. In both
// kinds of map that width, and the depth of a plane, are linear in clip space.

#include "unfiltered.wgsl"

// The atlases again, to be read and not compared with.
@group(0) var sun_depths: unfiltered_texture;
@group(0) var local_depths: unfiltered_texture;

var<private> shadow_noise: f32;

struct Receiver {
  clip: vec3f,
  tilt: vec2f,  // How its depth changes across the map.
  growth: f32,  // The penumbra's radius, for each unit of depth between it and a caster.
  widest: f32,
}

// 0 where no caster is near.
fn penumbra_radius(depths: unfiltered_texture, center: vec2f, size: f32, receiver: Receiver) -> f32 {
  let texel = 2 / size;
  let reach = clamp(receiver.growth * (1 - receiver.clip.z), 2 * texel, receiver.widest);
  let taps = lighting.shadow_taps * 3 / 4;
  var spoke = turned_by(shadow_noise);
  var sum = vec2f(0, 1e-20);
  for (var tap = 0u; tap < taps; tap++) {
    // Densest in the middle, where a thin caster close by would be missed.
    let part = f32(tap) / f32(taps - 1);
    let away = reach * part * sqrt(part);
    let depth = textureLoad(depths, vec2i(center + spoke * vec2f(away, -away) / texel), 0).r;
    let gap = depth - receiver.clip.z - dot(receiver.tilt, spoke * away);
    if gap > 0 {
      // A caster counts for little if its penumbra ends short of the point.
      let radius = gap * receiver.growth;
      let short = away * away / (radius * radius + texel * texel);
      sum += vec2f(radius, 1) * ((0.1 + part) / (1 + short * short * short));
    }
    spoke = next_spoke(spoke);
  }
  return min(sum.x / sum.y, receiver.widest);
}

fn soft_shadow(maps: texture_depth_2d, depths: unfiltered_texture, size: f32, map: i32,
               receiver: Receiver) -> f32 {
  let atlas = vec2f(textureDimensions(maps));
  let center = atlas_texel(atlas, size, map, receiver.clip.xy);
  let radius = penumbra_radius(depths, center, size, receiver);
  if radius * size < 3 {
    return filter_shadow(maps, size, map, receiver.clip);
  }
  var spoke = turned_by(shadow_noise);
  var lit = 0.0;
  for (var tap = 0u; tap < lighting.shadow_taps; tap++) {
    let offset = spoke * (radius * sqrt((f32(tap) + 0.5) / f32(lighting.shadow_taps)));
    lit += textureSampleCompareLevel(maps, shadow_sampler,
                                     (center + offset * vec2f(0.5, -0.5) * size) / atlas,
                                     receiver.clip.z + dot(receiver.tilt, offset));
    spoke = next_spoke(spoke);
  }
  return lit / f32(lighting.shadow_taps);
}
