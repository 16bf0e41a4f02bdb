#pragma once

#include <orrery/view/ui/drawing.hpp>
#include <orrery/world/visual/components.hpp>

namespace orrery::detail {

/// One sheet that shows `texts` on a picture of this size.
ui::Drawing draw_texts(std::span<const Text> texts, Vec2 picture);

}  // namespace orrery::detail
