#pragma once

#include <orrery/world/gui/widget.hpp>

// What a widget shows, or lets the player change. An entity has one of these at most. Their values
// are simulation state, and the view asks for a change by command. controls.cpp documents each
// field.

namespace orrery {

enum class UiTextAlign : std::uint8_t { start, center, end };

struct UiLabel {
  SharedString text;
  Value values = Value::object();
  std::optional<float> size;
  std::optional<Color> color;
  UiTextAlign align = UiTextAlign::start;
  bool wrap = true;

  bool operator==(const UiLabel&) const = default;
};

struct UiImage {
  AssetRef image;
  Vec4 region;
  Vec4 slice;
  Color color;
  bool nearest = false;

  bool operator==(const UiImage&) const = default;
};

struct UiButton {
  SharedString text;
  Value values = Value::object();

  bool operator==(const UiButton&) const = default;
};

struct UiToggle {
  SharedString text;
  bool value = false;

  bool operator==(const UiToggle&) const = default;
};

struct UiSlider {
  float value = 0;
  float min = 0;
  float max = 1;
  float step = 0;

  bool operator==(const UiSlider&) const = default;
  /// The nearest value that it can take.
  [[nodiscard]] float snapped(float wanted) const;
};

struct UiProgress {
  float value = 0;
  float max = 1;

  bool operator==(const UiProgress&) const = default;
};

struct UiTextField {
  SharedString value;
  SharedString placeholder;
  std::uint32_t max_length = 256;
  bool secret = false;

  bool operator==(const UiTextField&) const = default;
};

struct UiDropDown {
  SharedArray<SharedString> items;
  std::int32_t value = 0;

  bool operator==(const UiDropDown&) const = default;
};

struct UiList {
  SharedArray<SharedString> items;
  std::int32_t value = -1;

  bool operator==(const UiList&) const = default;
};

void describe(Describer<UiTextAlign>& type);
void describe(Describer<UiLabel>& type);
void describe(Describer<UiImage>& type);
void describe(Describer<UiButton>& type);
void describe(Describer<UiToggle>& type);
void describe(Describer<UiSlider>& type);
void describe(Describer<UiProgress>& type);
void describe(Describer<UiTextField>& type);
void describe(Describer<UiDropDown>& type);
void describe(Describer<UiList>& type);

}  // namespace orrery
