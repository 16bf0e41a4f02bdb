#pragma once

#include <orrery/world/overlay/overlay.hpp>

namespace orrery::moba {

/// Paints into one widget. Places are fractions of it, and sizes are pixels.
struct Brush {
  using Shape = Overlay::Paint::Shape;

  Overlay& overlay;
  Entity widget;

  void box(Vec2 from, Vec2 to, Color color, float radius = 0) const {
    if (to.x > from.x) {
      overlay.paints.push_back({widget, Shape::box, from, to, color, radius});
    }
  }

  void line(Vec2 from, Vec2 to, Color color, float width) const {
    overlay.paints.push_back({widget, Shape::line, from, to, color, width});
  }

  void text(Vec2 center, std::string words, float size, Color color) const {
    if (!words.empty()) {
      overlay.paints.push_back(
          {widget, Shape::text, center, center, color, size, std::move(words)});
    }
  }
};

}  // namespace orrery::moba
