#pragma once

#include <orrery/view/render/detail/gpu_types.hpp>
#include <orrery/view/render/detail/warnings.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/world/visual/cutting.hpp>
#include <orrery/world/visual/effects.hpp>
#include <orrery/world/visual/extract.hpp>
#include <orrery/world/visual/probes.hpp>

#include <vector>

namespace orrery::detail {

struct PlacedSun {
  Vec3 to_sun;
  Sun sun;
};

/// A point light or a spot light.
struct PlacedLight {
  Vec3 position;
  Vec3 direction;
  Vec3 color;  ///< With its intensity.
  float range = 0;
  std::optional<float> angle;  ///< Of a spot light.
  float softness = 0;
  bool shadows = false;
  float radius = 0;
  bool caustics = false;
};

template <class Component>
struct Placed {
  Entity entity;
  Affine place;
  Component value;
};

/// A picture that a frame shows, or draws for materials.
struct Shot {
  Entity camera;  ///< Null for a viewpoint that is no entity's.
  Viewpoint viewpoint;
  std::optional<PostProcess> post;
  Viewport viewport;
  std::optional<RenderTexture> texture;
  Entity lens;  ///< `camera`, or the one that the viewpoint was given with.
};

/// All of an extract but its meshes and cameras, at the extract's fraction of a tick.
struct Scene {
  double ticks = 0;  ///< Since the start.
  float seconds = 0;
  std::optional<PlacedSun> sun;
  std::vector<PlacedLight> lights;
  std::optional<Environment> environment;
  std::optional<PostProcess> post;  ///< For cameras with none of their own.
  Rendering rendering;
  std::optional<ScreenReflections> reflections;
  std::vector<Placed<ReflectionProbe>> reflection_probes;  ///< These five are by rising index.
  std::vector<Placed<IrradianceVolume>> volumes;
  std::vector<Placed<VolumetricFog>> fogs;
  std::vector<Placed<Decal>> decals;
  std::vector<Placed<Cutter>> cutters;
  std::vector<GpuLine> lines;
  std::vector<Text> texts;
  bool shows_stats = false;
};

Scene gather_scene(const Extract& extract, Warnings& warnings);

/// By the rules in docs/rendering.md: those for textures, then the main camera's, and then those
/// with viewports. A `viewpoint` takes the place of all but the first kind, and is that of `camera`
/// if that is not null.
std::vector<Shot> gather_shots(const Extract& extract, const Scene& scene,
                               const std::optional<Viewpoint>& viewpoint, Entity camera,
                               Warnings& warnings);

}  // namespace orrery::detail
