#pragma once

#include <orrery/view/render/detail/post.hpp>
#include <orrery/world/visual/probes.hpp>

// Effects that read the scene as far as it has been drawn.

namespace orrery::detail {

/// Gives the inputs of glass.wgsl.
Inputs add_backdrop(Frame& frame, const Fixtures& fixtures, const SceneImages& images);

/// `inputs` are those of gloss.wgsl and of shading.wgsl, and `features` theirs too. This moves
/// `images.color` on.
void add_reflections(Frame& frame, const ScreenReflections& settings, Features features,
                     Inputs inputs, SceneImages& images);

}  // namespace orrery::detail
