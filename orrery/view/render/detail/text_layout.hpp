#pragma once

#include <orrery/view/render/detail/glyph_atlas.hpp>
#include <orrery/view/render/detail/gpu_types.hpp>
#include <orrery/world/visual/components.hpp>

namespace orrery::detail {

/// The quads that show `texts` on a picture of this size, in the order to draw them.
Result<std::vector<GpuQuad>> lay_out(std::span<const Text> texts, rhi::Size picture,
                                     GlyphAtlas& atlas);

}  // namespace orrery::detail
