#pragma once

#include <orrery/view/render/detail/fixtures.hpp>
#include <orrery/view/render/detail/particles/particle_draws.hpp>
#include <orrery/view/render/detail/post.hpp>
#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/render/stats.hpp>

namespace orrery::detail {

/// Draws particles over a scene. Those with a layer are the SpriteDrawer's, and are only counted.
///
/// For each frame: want(), then advance() once the stream has been updated, and then add_to_scene()
/// for each camera.
class Particles {
 public:
  void want(const Extract& extract, const Assets& assets, TextureStream& stream,
            Warnings& warnings);
  /// An image owes nothing to earlier frames.
  Result<> advance(Frame& frame, const Fixtures& fixtures, const Scene& scene,
                   const TextureStream& stream, bool is_image, RenderStats& counted);
  /// `lit` are the inputs of the scene's pass.
  Result<> add_to_scene(Frame& frame, const GpuView& view, const Inputs& lit, SceneImages& images);

 private:
  /// So that nothing is compiled later because an emitter comes into view.
  Result<> prepare(Frame& frame, Features features, const Raster& raster) const;

  ParticleKit kit_;
  // Of this frame.
  std::vector<Cloud> clouds_;
  double alive_ = 0;
  Scheduler* scheduler_ = nullptr;
  Warnings* warnings_ = nullptr;
  const TextureStream* stream_ = nullptr;
  rhi::Texture blank_;
  bool is_image_ = false;
};

}  // namespace orrery::detail
