#pragma once

#include <orrery/base/image/image.hpp>
#include <orrery/base/math/vector.hpp>

#include <span>

namespace orrery {

struct Label {
  std::string text;  ///< One line. A long one is cut short.
  Vec2 pixel;        ///< What it points at.
};

/// Draws a dot at each label's pixel, and its text on a plate nearby. No plate covers another, or
/// another's dot or line. The first labels get the best places, and one that finds no room is left
/// out. Returns the numbers of those that were drawn.
Result<std::vector<std::size_t>> draw_labels(Image& image, std::span<const Label> labels);

}  // namespace orrery
