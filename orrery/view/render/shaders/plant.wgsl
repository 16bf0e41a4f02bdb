// A kind of foliage, and one plant of it.

#include "view.wgsl"

struct PlantKind {
  first_plot: vec2u,  // The plots around the camera, from the terrain's corner.
  plot_count: vec2u,
  spacing: f32,       // The side of a plot, in metres.
  seed: u32,
  distance: f32,
  fade: f32,
  slopes: vec2f,
  heights: vec2f,
  layers: vec4f,
  color: vec3f,
  ground_tint: f32,
  other_color: vec3f,
  translucency: f32,
  scales: vec2f,
  lean: f32,
  sway: f32,
  coverage: f32,
  patch_size: f32,
  has_map: u32,
  has_paint: u32,
  wind: vec3f,
  gusts: f32,
  level_starts: vec4f,  // Distances.
  top: f32,             // These three are of a plant with a scale of 1.
  middle: f32,          // The height of the centre of the sphere around it.
  radius: f32,
}

@group(0) var<uniform> kind: PlantKind;

struct Plant {
  position: vec3f,  // From the eye.
  scale: f32,       // 0 if there is none.
  turn: f32,        // A part of a whole turn.
  gust: f32,        // Multiplies the wind.
  tilt: vec2f,      // X and Z of its up.
  openness: vec2f,
  color: vec3f,
}

#if LISTED
struct ListedPlant {
  position: vec3f,
  scale: f32,
  rest: vec4u,
}

fn pack_plant(plant: Plant) -> ListedPlant {
  return ListedPlant(plant.position, plant.scale,
                     vec4u(pack2x16float(plant.color.rg), pack2x16float(vec2f(plant.color.b, plant.gust)),
                           pack2x16snorm(plant.tilt),
                           pack4x8unorm(vec4f(plant.openness, plant.turn, 0))));
}

fn unpack_plant(listed: ListedPlant) -> Plant {
  let second = unpack2x16float(listed.rest.y);
  let last = unpack4x8unorm(listed.rest.w);
  return Plant(listed.position, listed.scale, last.z, second.y, unpack2x16snorm(listed.rest.z),
               last.xy, vec3f(unpack2x16float(listed.rest.x), second.x));
}
#endif
