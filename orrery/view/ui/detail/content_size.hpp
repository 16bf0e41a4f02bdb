#pragma once

#include <orrery/view/ui/detail/media.hpp>

// How much room a widget's own content needs, without padding or children.

namespace orrery::ui {

struct Widths {
  float least = 0;
  float best = 0;
};

/// It also shapes the widget's caption.
Widths content_widths(Node& node, Media& media);
float content_height(const Node& node, Media& media, float width);

/// The lines of its caption in a box of this width.
std::vector<ShapedText::Line> caption_lines(const Node& node, float width);

}  // namespace orrery::ui
