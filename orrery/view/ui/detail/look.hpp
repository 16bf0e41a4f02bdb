#pragma once

#include <orrery/world/gui/theme.hpp>

namespace orrery::ui {

struct Node;

inline constexpr Color clear{0, 0, 0, 0};

/// A UiStyle with nothing left open.
struct Look {
  Color background = clear;
  Color color{0.86F, 0.88F, 0.92F};
  Color accent{0.07F, 0.33F, 1};
  Color border_color{1, 1, 1, 0.06F};
  Color text_shadow = clear;
  float border = 0;
  float radius = 0;
  float shadow = 0;
  float font_size = 22;
  float seconds = 0.14F;
  Vec4 padding;
  SharedArray<AssetRef> fonts;
  AssetRef image;
  Vec4 slice;
  float pixel_size = 0;
};

/// Of the widget at rest.
Look look_of(const Node& node);
/// Of something that the widget brings up: "menu", "tooltip" or "backdrop".
Look look_of(const Node& node, std::string_view part);
/// With as much of each state as the widget has now.
Look present_look(const Node& node);

Color mix(Color from, Color to, float part);
inline Color faded(Color color, float alpha) {
  return {color.r, color.g, color.b, color.a * alpha};
}

}  // namespace orrery::ui
