#pragma once

#include <orrery/view/render/detail/post.hpp>
#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/ui/drawing.hpp>

// The parts of an Overlay that depend on the camera.

namespace orrery::detail {

/// Gives the finished picture under the shroud. `cells` is the camera's own.
Result<Resource> add_shroud(Frame& frame, const Fixtures& fixtures, const Overlay::Shroud& shroud,
                            const SceneImages& scene, Resource picture, KeptTexture& cells);

/// The marks of the bars, for each shot that is shown in a picture of this size.
std::vector<ui::Mark> bar_marks(const Extract& extract, std::span<const Shot> shots,
                                rhi::Size size);

}  // namespace orrery::detail
