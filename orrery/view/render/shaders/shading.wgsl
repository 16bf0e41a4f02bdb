// The light that leaves a surface: Lambert diffuse, and GGX specular with Smith's height-correlated
// visibility and Schlick's Fresnel.

struct Surface {
  position: vec3f,
  normal: vec3f,
  to_eye: vec3f,
  diffuse: vec3f,
  specular: vec3f,  // Reflectance when seen straight on.
  roughness: f32,
}

fn fifth_power(x: f32) -> f32 {
  return x * x * x * x * x;
}

fn reflect_light(surface: Surface, to_light: vec3f) -> vec3f {
  let sum = to_light + surface.to_eye;
  let halfway = sum * inverseSqrt(max(dot(sum, sum), 1e-8));
  let n_l = saturate(dot(surface.normal, to_light));
  let n_v = max(dot(surface.normal, surface.to_eye), 1e-3);
  let n_h = saturate(dot(surface.normal, halfway));
  let alpha = surface.roughness * surface.roughness;
  let peak = alpha / (1 - n_h * n_h + n_h * n_h * alpha * alpha);
  let visibility = 0.5 / mix(2 * n_l * n_v, n_l + n_v, alpha);
  let grazing = fifth_power(1 - saturate(dot(surface.to_eye, halfway)));
  let fresnel = mix(surface.specular, vec3f(1), grazing);
  return mix(surface.diffuse, vec3f(peak * peak * visibility), fresnel) * (n_l / pi);
}

fn point_lights(surface: Surface) -> vec3f {
  var sum = vec3f(0);
  for (var index = 0u; index < lighting.point_light_count; index++) {
    let light = lighting.point_lights[index];
    let offset = light.position - surface.position;
    let squared = max(dot(offset, offset), 1e-4);
    let reach = squared / (light.range * light.range);
    // The inverse square, eased to nothing at the light's range.
    if reach < 1 {
      let window = 1 - reach * reach;
      sum += light.color * reflect_light(surface, offset * inverseSqrt(squared)) *
             (window * window / squared);
    }
  }
  return sum;
}

fn sky_irradiance(y: f32) -> vec3f {
  return lighting.irradiance * vec3f(1, y, y * y);
}

fn ambient_light(surface: Surface) -> vec3f {
  // Karis's fit to the specular lobe's integral, as a scale and a bias on the reflectance.
  let n_v = saturate(dot(surface.normal, surface.to_eye));
  let fit = surface.roughness * vec4f(-1, -0.0275, -0.572, 0.022) + vec4f(1, 0.0425, 1.04, -0.04);
  let edge = min(fit.x * fit.x, exp2(-9.28 * n_v)) * fit.x + fit.y;
  let terms = vec2f(-1.04, 1.04) * edge + fit.zw;
  // Rough metal keeps the light that bounces more than once between its facets.
  let bounces = 1 + surface.specular * (1 / (terms.x + terms.y) - 1);
  let specular = saturate((surface.specular * terms.x + terms.y) * bounces);

  let mirrored = reflect(-surface.to_eye, surface.normal).y;
  let alpha = surface.roughness * surface.roughness;
  var reflection = sky_irradiance(mix(mirrored, surface.normal.y, alpha));
  let sharpness = 1 - surface.roughness / 0.59;
  if sharpness > 0 {
    let sky = sky_gradient(mirrored) * lighting.ambient;
    let gray = vec3f(dot(sky, vec3f(0.2126, 0.7152, 0.0722)));
    reflection = mix(reflection, mix(gray, sky, lighting.saturation), sharpness);
  }
  // The sky is brighter around the sun, which gives shape to things in the shade.
  let facing = 1 + dot(surface.normal, lighting.to_sun);
  let halo = lighting.sun_color * (0.02 * lighting.ambient * facing);
  return mix(surface.diffuse * (sky_irradiance(surface.normal.y) + halo), reflection, specular);
}
