// Sheen and then clearcoat, over the rest of a material. Each dims what is below it by as much as
// it gives back itself. It is a part of shading.wgsl.

// A fit to the integral of the lobe below.
fn sheen_albedo(point: Point) -> f32 {
  let roughness = max(layers.sheen_roughness, 0.1);
  let n_v = saturate(dot(point.normal, point.to_eye));
  return min(0.58 * pow(roughness, -0.6) * exp(-1.4 * n_v / roughness), 1);
}

fn under_sheen(point: Point) -> f32 {
  return 1 - max(layers.sheen.r, max(layers.sheen.g, layers.sheen.b)) * sheen_albedo(point);
}

fn coat_part(point: Point) -> f32 {
  let grazing = fifth_power(1 - saturate(dot(layers.coat_normal, point.to_eye)));
  return layers.coat * mix(plain_reflectance, 1, grazing);
}

fn coated_light(below: vec3f, point: Point, to_light: vec3f, halfway: vec3f) -> vec3f {
  // Estevez and Kulla's distribution of fibres, with Neubelt and Pettineo's visibility.
  let n_l = saturate(dot(point.normal, to_light));
  let n_v = max(dot(point.normal, point.to_eye), 1e-3);
  let n_h = dot(point.normal, halfway);
  let sharpness = 1 / max(layers.sheen_roughness * layers.sheen_roughness, 0.01);
  let fibres = (2 + sharpness) * pow(max(1 - n_h * n_h, 1e-6), sharpness / 2) / (2 * pi);
  let cloth = below * under_sheen(point) + layers.sheen * (fibres * n_l / (4 * (n_l + n_v - n_l * n_v)));

  let varnish = specular_lobe(layers.coat_normal, max(layers.coat_roughness, 0.08), point.to_eye,
                              to_light, halfway) * saturate(dot(layers.coat_normal, to_light)) / pi;
  return mix(cloth, vec3f(varnish), coat_part(point));
}

fn coated_ambient(below: vec3f, point: Point) -> vec3f {
  let cloth = below * under_sheen(point) + layers.sheen * sheen_albedo(point) * findings.gathered.rgb;
  let roughness = max(layers.coat_roughness, 0.08);
  let part = layers.coat *
             mirrored_parts(vec4f(plain_reflectance), roughness, dot(layers.coat_normal, point.to_eye)).x;
  findings.mirrored *= under_sheen(point) * (1 - part);
  findings.entering *= under_sheen(point) * (1 - part);
  if part == 0 {
    return cloth;
  }
  if roughness < point.roughness {
    findings.mirror = vec4f(layers.coat_normal, roughness);
    findings.mirrored = vec3f(part);
  }
  return mix(cloth, mirrored_light(point.position, layers.coat_normal, roughness, findings.gathered), part);
}
