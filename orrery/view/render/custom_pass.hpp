#pragma once

#include <orrery/view/render/viewpoint.hpp>
#include <orrery/view/rhi/gpu_scheduler.hpp>

namespace orrery {

/// One camera's picture, for a pass to add to.
struct PassInput {
  /// Of the picture and of the pass's target. Both hold sRGB values.
  static constexpr rhi::Format format = rhi::Format::rgba8;

  rhi::Texture picture;  ///< For shaders to read. The target starts as a copy of it.
  rhi::Size size;
  Viewpoint viewpoint;
};

/// Appends draws to a pass whose target is set. It is called on the thread that draws.
using PassRecorder = std::move_only_function<Result<>(const PassInput& input, rhi::Pass& pass)>;

/// A pass of somebody else's, after a camera's effects and under the interface.
struct CustomPass {
  std::string name;
  /// Is called before the first frame on each device, so again after one is lost. The recorder owns
  /// what it makes there, and goes before that device does.
  std::function<Result<PassRecorder>(rhi::Device& device)> prepare;
};

}  // namespace orrery
