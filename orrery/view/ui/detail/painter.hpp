#pragma once

#include <orrery/view/ui/detail/brush.hpp>
#include <orrery/view/ui/detail/controller.hpp>

namespace orrery::ui {

/// Every surface, and then the popup or the tooltip.
Drawing paint(const Tree& tree, const Placement& placement, const Controller& controller,
              Media& media, std::span<const Overlay::Paint> paints);

/// A widget's background and content, without its children. The content is painted with `inside`.
void paint_widget(const Brush& brush, const Brush& inside, const Node& node,
                  const Controller& controller);

struct RowChoice {
  std::int32_t chosen = -1;
  std::int32_t hovered = -1;
};

/// Only those that are in view.
void paint_rows(const Brush& brush, const Node& owner, const Look& look, const Rows& rows,
                std::span<const SharedString> items, RowChoice choice);

}  // namespace orrery::ui
