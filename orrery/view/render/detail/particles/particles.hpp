#pragma once

#include <orrery/view/render/detail/fixtures.hpp>
#include <orrery/view/render/detail/post.hpp>
#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/render/detail/texture_stream.hpp>
#include <orrery/view/render/stats.hpp>

namespace orrery::detail {

/// For each frame: want(), then advance() once the stream has been updated, and then add_to_scene()
/// for each camera.
class Particles {
 public:
  void want(const Extract& /*extract*/, const Assets& /*assets*/, TextureStream& /*stream*/,
            Warnings& /*warnings*/) {}
  /// An image owes nothing to earlier frames.
  Result<> advance(Frame& /*frame*/, const Fixtures& /*fixtures*/, const Scene& /*scene*/,
                   const TextureStream& /*stream*/, bool /*is_image*/, RenderStats& /*counted*/) {
    return {};
  }
  /// `lit` are the inputs of the scene's pass.
  Result<> add_to_scene(Frame& /*frame*/, const GpuView& /*view*/, const Inputs& /*lit*/,
                        SceneImages& /*images*/) {
    return {};
  }
};

}  // namespace orrery::detail
