#pragma once

#include <orrery/world/reflect/describe.hpp>

// What widgets look like. theme.cpp documents each field.

namespace orrery {

struct UiStyle {
  SharedString select{"*"};
  std::optional<Color> background;
  std::optional<Color> color;
  std::optional<Color> accent;
  std::optional<Color> border_color;
  std::optional<float> border;
  std::optional<float> radius;
  std::optional<float> shadow;
  std::optional<Color> text_shadow;
  std::optional<Vec4> padding;
  std::optional<float> font_size;
  SharedArray<AssetRef> fonts;
  AssetRef image;
  Vec4 slice;
  float pixel_size = 0;
  std::optional<float> seconds;

  bool operator==(const UiStyle&) const = default;
};

struct UiTheme {
  SharedArray<UiStyle> styles;

  bool operator==(const UiTheme&) const = default;
};

void describe(Describer<UiStyle>& type);
void describe(Describer<UiTheme>& type);

}  // namespace orrery
