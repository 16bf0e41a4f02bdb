#pragma once

#include <orrery/view/render/detail/fixtures.hpp>
#include <orrery/view/render/detail/views.hpp>

namespace orrery::detail {

/// What temporal antialiasing remembers of one camera.
class History {
 public:
  /// Starts a frame, and gives the view with that frame's jitter. What is remembered counts only if
  /// `ticks` is shortly after the frame before, so a rewind or a load leaves no ghost.
  /// If `size` is larger than the view, the picture is upscaled to it.
  GpuView begin(const GpuView& view, rhi::Size size, double ticks);
  void reset() { frames_ = 0; }
  /// `inputs` are those of taa.wgsl that are about this frame.
  Result<Resource> resolve(Frame& frame, Features features, Inputs inputs);

 private:
  std::array<KeptTexture, 2> pictures_;
  std::uint64_t frames_ = 0;  ///< That the average holds.
  rhi::Size size_;
  GpuView view_;
  GpuView earlier_view_;
  double ticks_ = 0;
  float elapsed_ticks_ = 0;
};

/// What a camera's meshes have been drawn to.
struct SceneImages {
  Uniform view;
  Resource color;
  Resource depth;
  Resource particles;      ///< Under TAA, what is still to be laid over it; or null.
  Resource motion;         ///< Null if nothing moves, or nothing needs to know.
  float motion_stamp = 0;  ///< The alpha of its pixels that are of this frame.
  Features features;       ///< With `multisampled` if they are, and `decode` if they hold sRGB.
  bool has_edges = false;  ///< Whether anything but the background may have been drawn.
};

/// Ambient occlusion, antialiasing, bloom, tone mapping and the project's own passes. It gives the
/// picture, in sRGB.
Result<Resource> develop(Frame& frame, const Fixtures& fixtures, const SceneImages& scene,
                         const std::optional<PostProcess>& post, History& history);

}  // namespace orrery::detail
