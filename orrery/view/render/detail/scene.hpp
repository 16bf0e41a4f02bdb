#pragma once

#include <orrery/view/render/detail/gpu_types.hpp>
#include <orrery/view/render/detail/warnings.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/world/visual/extract.hpp>

#include <vector>

namespace orrery::detail {

struct PlacedSun {
  Vec3 to_sun;
  Sun sun;
};

struct PlacedLight {
  Vec3 position;
  PointLight light;
};

/// All of an extract but its meshes, at the extract's fraction of a tick.
struct Scene {
  std::optional<PlacedSun> sun;
  std::vector<PlacedLight> lights;
  std::optional<Environment> environment;
  std::vector<GpuLine> lines;
  std::vector<Text> texts;
};

Scene gather_scene(const Extract& extract, Warnings& warnings);

/// The scene's camera, by the rule in docs/rendering.md, if it has any.
std::optional<Viewpoint> choose_camera(const Extract& extract, Warnings& warnings);

}  // namespace orrery::detail
