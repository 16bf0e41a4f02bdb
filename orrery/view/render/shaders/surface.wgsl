// What a material makes of one point. Projects' shaders rely on it.
struct Surface {
  color: vec4f,
  emissive: vec3f,
  normal: vec3f,
  metallic: f32,
  roughness: f32,
  occlusion: f32,
}
