#pragma once

#include <orrery/view/ui/detail/media.hpp>

namespace orrery::ui {

/// Gives each node under `root` its position and size, in a canvas of size `room`. Widths are found
/// first, and heights follow from them, as wrapped text needs. A subtree that has not changed, and
/// gets the size that it had, is not entered.
void lay_out(Node& root, Vec2 room, Media& media);

}  // namespace orrery::ui
