#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/base/math/vector.hpp>

#include <string>
#include <vector>

namespace orrery {

/// What is drawn over one frame and then forgotten. It is no part of any world, so writing to it
/// cannot change a simulation.
struct Overlay {
  struct Line {
    Vec3 from;  ///< In world space.
    Vec3 to;
    Color color;
    bool on_top = false;  ///< It shows through what is in front of it.
  };

  struct Text {
    std::string text;
    Vec2 anchor;  ///< Of the text's top left corner, as a fraction of the screen from its top left.
    float size = 24;  ///< As for the Text component.
    Color color;
  };

  /// Goes into a widget, over its own look and under its children.
  struct Paint {
    enum class Shape : std::uint8_t { box, line, text, image };

    Entity widget;
    Shape shape = Shape::box;
    Vec2 from;  ///< As fractions of the widget, from its top left. A text is centred here.
    Vec2 to;
    Color color;
    float size = 0;  ///< In the canvas's pixels: a corner's radius, a line's width, a font's size.
    std::string text;  ///< Or an image's path.

    bool operator==(const Paint&) const = default;
  };

  std::vector<Paint> paints;
  std::vector<Line> lines;
  std::vector<Text> texts;

  void clear();
};

}  // namespace orrery
