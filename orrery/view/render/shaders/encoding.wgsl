// With DECODE, the scene's texels are sRGB and not light, so that sprites blend as they did in the
// program that painted them. Either way they may be above 1.

fn to_texel(light: vec3f) -> vec3f {
#if DECODE
  return select(1.055 * pow(light, vec3f(1 / 2.4)) - 0.055, 12.92 * light, light < vec3f(0.0031308));
#else
  return light;
#endif
}

fn to_light(texel: vec3f) -> vec3f {
#if DECODE
  return select(pow((texel + 0.055) / 1.055, vec3f(2.4)), texel / 12.92, texel < vec3f(0.04045));
#else
  return texel;
#endif
}
