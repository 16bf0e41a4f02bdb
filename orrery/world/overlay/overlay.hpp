#pragma once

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

  std::vector<Line> lines;
  std::vector<Text> texts;

  void clear();
};

}  // namespace orrery
