#pragma once

#include <orrery/view/ui/detail/node.hpp>

// The proportions of controls, and where their parts are. Layout, painting and the pointer all go
// by these. Lengths without a unit are in ems.

namespace orrery::ui {

inline constexpr Vec2 switch_size{1.9F, 1.05F};
inline constexpr float switch_gap = 0.55F;
inline constexpr float knob_size = 0.95F;
inline constexpr float arrow_room = 1.2F;
inline constexpr float row_height = 1.7F;
inline constexpr float row_indent = 0.6F;
inline constexpr std::size_t usual_rows = 6;
/// In the canvas's pixels.
inline constexpr float scroll_bar_room = 14;

/// The middle of a slider's knob runs along this.
Area slider_run(const Node& slider);

/// Items of equal height in a window that scrolls. All is in the sheet's pixels.
struct Rows {
  Area window;
  float height = 1;
  float scroll = 0;
  std::size_t count = 0;

  [[nodiscard]] Area row(std::size_t index) const;
  /// -1 for none.
  [[nodiscard]] std::int32_t at(Vec2 point) const;
  [[nodiscard]] float range() const;
  /// The nearest scroll at which all of that row is seen.
  [[nodiscard]] float scroll_to(std::size_t index) const;
};

Rows rows_of(const Node& list);

struct ScrollBar {
  Area track;
  Area thumb;
  float gain = 0;  ///< How far the content moves for a pixel of the thumb.
};

/// `scroll` and `range` are in the sheet's pixels. `axis` is 0 for x.
ScrollBar scroll_bar(const Area& area, int axis, float scroll, float range, float scale);

inline float& along(Vec2& vector, int axis) {
  return axis == 0 ? vector.x : vector.y;
}
inline float along(const Vec2& vector, int axis) {
  return axis == 0 ? vector.x : vector.y;
}

}  // namespace orrery::ui
