#pragma once

#include <orrery/world/gui/widget.hpp>

// Sharing out the room along one line of a UiFlex. It knows nothing of widgets.

namespace orrery::ui {

struct FlexItem {
  float size = 0;  ///< What it would like, and then what it gets.
  float least = 0;
  float most = 0;
  float grow = 0;
  float margins = 0;
  float start = 0;  ///< Of its margin.
};

/// Spare room goes by `grow`. A lack of it is taken from each by what it has above its least.
void share_room(std::span<FlexItem> items, float room, const UiFlex& flex);

/// How many of the first items fit in a line. It is at least one.
std::size_t count_fitting(std::span<const FlexItem> items, float room, float gap);

}  // namespace orrery::ui
