#pragma once

#include <orrery/view/render/detail/lighting.hpp>
#include <orrery/view/render/detail/shot_passes.hpp>

namespace orrery::detail {

/// All that one camera draws, with its lists made and its lights ready.
struct SceneDraws {
  MeshDrawer drawer;
  GpuView view;
  Color flat_color;  ///< With an alpha of 0 if the background is the sky.
  DrawList meshes;
  std::vector<Layer> layers;
  LandDraws land;
  SpriteDraws sprites;
  Inputs lit;  ///< Those of shading.wgsl.
  bool has_prepass = false;
  bool is_capture = false;  ///< A reflection probe has no sprites and no lines.
};

/// Draws opaque meshes, foliage, terrain, the sky, blended meshes, sprites and lines, to
/// `images.color` and `images.depth`. That is one pass, unless an effect has to come between them.
void add_scene(const Set& set, const SceneDraws& draws, SceneImages& images);

}  // namespace orrery::detail
