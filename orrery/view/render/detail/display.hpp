#pragma once

#include <orrery/view/render/detail/frame.hpp>
#include <orrery/world/visual/components.hpp>

namespace orrery::detail {

/// Viewports that share an edge share it to the pixel. A very small one may be empty.
rhi::Rect area_of(const Viewport& viewport, rhi::Size target);

struct Panel {
  Resource picture;
  rhi::Rect area;
};

/// Puts pictures on a target, with the interface's layer over them. With a layer and no pictures,
/// the target gets the layer's alpha. Gives the target's next version, which is a result of the
/// frame.
Resource add_display(Frame& frame, std::string name, Resource target, std::span<const Panel> panels,
                     std::optional<Resource> layer = {});

}  // namespace orrery::detail
