#pragma once

#include <orrery/world/reflect/describe.hpp>

// Where a widget is, and what holds it. The tree of widgets is the tree of entities. Lengths are in
// the canvas's pixels, and four sides go left, top, right, bottom. widget.cpp documents each field.

namespace orrery {

enum class UiAlign : std::uint8_t { stretch, start, center, end };
enum class UiTransition : std::uint8_t {
  none,
  fade,
  grow,
  slide_up,
  slide_down,
  slide_left,
  slide_right
};

struct UiWidget {
  bool visible = true;
  bool enabled = true;
  std::optional<Vec4> anchor;
  Vec2 size;
  Vec2 min_size;
  Vec2 max_size;
  Vec4 margin;
  std::optional<Vec4> padding;
  float grow = 0;
  std::optional<UiAlign> align;
  Vec2 offset;
  float scale = 1;
  float opacity = 1;
  bool clip = false;
  UiTransition transition = UiTransition::none;
  SharedString style;
  SharedString name;
  SharedString tooltip;
  bool autofocus = false;
  bool translate = true;

  bool operator==(const UiWidget&) const = default;
};

enum class UiScaling : std::uint8_t { fit, height, width, none };
enum class UiSpace : std::uint8_t { screen, world };

struct UiCanvas {
  UiSpace space = UiSpace::screen;
  Vec2 size{1280, 720};
  UiScaling scaling = UiScaling::fit;
  std::int32_t order = 0;
  float pixels_per_meter = 200;
  bool billboard = false;

  bool operator==(const UiCanvas&) const = default;
};

enum class UiDirection : std::uint8_t { column, row };
enum class UiJustify : std::uint8_t { start, center, end, between, around };

struct UiFlex {
  UiDirection direction = UiDirection::column;
  float gap = 10;
  UiJustify justify = UiJustify::start;
  UiAlign align = UiAlign::stretch;
  bool wrap = false;

  bool operator==(const UiFlex&) const = default;
};

struct UiPanel {
  std::optional<Color> color;

  bool operator==(const UiPanel&) const = default;
};

struct UiScroll {};
struct UiModal {};

struct UiMenu {
  SharedArray<SharedString> items;

  bool operator==(const UiMenu&) const = default;
};

struct UiBinding {
  Entity entity;
  SharedString field;
};

void describe(Describer<UiAlign>& type);
void describe(Describer<UiTransition>& type);
void describe(Describer<UiWidget>& type);
void describe(Describer<UiScaling>& type);
void describe(Describer<UiSpace>& type);
void describe(Describer<UiCanvas>& type);
void describe(Describer<UiDirection>& type);
void describe(Describer<UiJustify>& type);
void describe(Describer<UiFlex>& type);
void describe(Describer<UiPanel>& type);
void describe(Describer<UiScroll>& type);
void describe(Describer<UiModal>& type);
void describe(Describer<UiMenu>& type);
void describe(Describer<UiBinding>& type);

}  // namespace orrery
