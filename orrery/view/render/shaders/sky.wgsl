// A triangle on the far plane that fills what the meshes left.

#include "encoding.wgsl"
#include "fog.wgsl"

const clouds_distance = 2000.0;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) direction: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
  let corner = vec2f(vec2u(index & 1, index >> 1)) * 4 - 1;
  let spread = select(corner, vec2f(0), view.orthographic != 0);
  return Varyings(vec4f(corner, 0, 1), view.forward + view.right * spread.x + view.up * spread.y);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let direction = normalize(in.direction);
  let angle = distance(direction, lighting.to_sun);
  let disc = 8 * (1 - smoothstep(0.014, 0.02, angle));
  let glow = 0.25 / (1 + 900 * angle * angle) + 0.06 / (1 + 12 * angle * angle);
  let risen = smoothstep(-0.04, 0.01, direction.y) * lighting.sun_disc;
  var light = sky_at(direction, 0) + lighting.sun_color * ((disc + glow) * risen);
  if lighting.fog > 0 {
    // Clouds and the sun fade as hills do, into the same blur: see fog.wgsl.
    light = mix(sky_at(direction, 6), light, exp(-lighting.fog * clouds_distance));
  }
  var texel = vec4f(min(light * lighting.exposure, vec3f(1000)), 0);
#if MIST
  // Fog shows against a flat background too.
  texel = mix(texel, lighting.flat_color, lighting.flat_color.a);
  texel = misted(texel, position_at(in.clip.xy, 0));
#endif
  return vec4f(to_texel(texel.rgb), texel.a);
}
