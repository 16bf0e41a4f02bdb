// Meshes as the camera sees them. See tone_map.wgsl for what the target's alpha means.

override unlit: bool = false;
override blended: bool = false;

struct Varyings {
  @builtin(position) clip: vec4f,
  // With several samples a pixel, its centre can lie outside the triangle.
  @location(0) @interpolate(perspective, centroid) position: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) @interpolate(perspective, centroid) color: vec4f,
  @location(3) tangent: vec4f,
  @location(4) uv: vec4f,
  @location(5) @interpolate(flat) emissive: vec3f,
  @location(6) @interpolate(flat) surface: vec2f,
}

fn unit(v: vec3f) -> vec3f {
  return v * inverseSqrt(max(dot(v, v), 1e-36));
}

@vertex
fn vertex(in: MeshVertex) -> Varyings {
  let placement = place(in.instance);
  let axes = placement.axes;
  let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  let handedness = select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0);

  var out: Varyings;
  out.position = axes * in.position + placement.origin;
  out.clip = project(out.position);
  out.normal = unit(cofactors * in.normal) * handedness;
  out.tangent = vec4f(unit(axes * in.tangent.xyz), in.tangent.w * handedness);
  out.uv = in.uv;
  out.color = in.color * instances[in.instance].color;
  out.emissive = instances[in.instance].emissive;
  out.surface = unpack2x16snorm(instances[in.instance].surface);
  return out;
}

fn mapped_normal(in: Varyings, normal: vec3f) -> vec3f {
  if !textured || material.normal_slot.used == 0 {
    return normal;
  }
  let bump = read_slot(material.normal_slot, normal_texture, normal_sampler, in.uv).xyz * 2 - 1;
  let tangent = unit(in.tangent.xyz - normal * dot(normal, in.tangent.xyz));
  let bitangent = cross(normal, tangent) * sign(in.tangent.w);
  return unit((tangent * bump.x + bitangent * bump.y) * material.normal_scale + normal * bump.z);
}

fn shade(in: Varyings, albedo: vec3f, front: bool) -> vec3f {
  let side = select(-1.0, 1.0, front);
  let smooth_normal = unit(in.normal);
  let own = vec2f(material.metallic, material.roughness) *
            read_slot(material.metallic_roughness_slot, metallic_roughness_texture,
                      metallic_roughness_sampler, in.uv).bg;
  let factors = saturate(select(own, in.surface, in.surface >= vec2f(0)));
  let occlusion = read_slot(material.occlusion_slot, occlusion_texture, occlusion_sampler, in.uv).r;
  let glow = read_slot(material.emissive_slot, emissive_texture, emissive_sampler, in.uv).rgb;

  let surface = Surface(in.position, mapped_normal(in, smooth_normal) * side,
                        unit(-line_of_sight(in.position)), albedo * (1 - factors.x),
                        mix(vec3f(0.04), albedo, factors.x), max(factors.y, 0.08));
  var light = ambient_light(surface) * mix(1, occlusion, material.occlusion_strength) +
              point_lights(surface) + (material.emissive * glow + in.emissive) * lighting.exposure;
  if dot(surface.normal, lighting.to_sun) > 0 {
    light += lighting.sun_color * reflect_light(surface, lighting.to_sun) *
             sunlight(in.position, smooth_normal * side);
  }
  return light;
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  let base = base_color(in.color, in.uv);
  var color = vec4f(base.rgb, 1);
  if !unlit {
    // The limit keeps highlights inside the range of a 16-bit float.
    color = vec4f(min(shade(in, base.rgb, front), vec3f(1000)), 0);
  }
  if masked && base.a < material.alpha_cutoff {
    discard;
  }
  if lighting.fog > 0 {
    let sight = line_of_sight(in.position);
    let range = length(sight);
    let behind = mix(vec4f(sky_gradient(sight.y / range), 0), lighting.flat_color,
                     lighting.flat_color.a);
    color = mix(behind, color, exp(-lighting.fog * range));
  }
  if blended {
    return vec4f(color.rgb, 1) * saturate(base.a);
  }
  return color;
}
