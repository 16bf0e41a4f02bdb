#pragma once

#include <orrery/view/render/detail/frame.hpp>
#include <orrery/view/render/detail/glyph_atlas.hpp>
#include <orrery/world/visual/components.hpp>

namespace orrery::detail {

/// Viewports that share an edge share it to the pixel. A very small one may be empty.
rhi::Rect area_of(const Viewport& viewport, rhi::Size target);

struct Panel {
  Resource picture;
  rhi::Rect area;
};

/// Puts pictures on a target, with text over them.
class Display {
 public:
  /// Gives the target's next version, which is a result of the frame. Only one pass of a frame may
  /// have texts.
  Result<Resource> add(Frame& frame, std::string name, Resource target,
                       std::span<const Panel> panels, std::span<const Text> texts);

 private:
  std::optional<GlyphAtlas> atlas_;
  StreamBuffer quads_{"text", rhi::BufferUsage::vertex};
};

}  // namespace orrery::detail
