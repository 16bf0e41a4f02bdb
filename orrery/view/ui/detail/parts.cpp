#include <orrery/view/ui/detail/parts.hpp>

namespace orrery::ui {

Area slider_run(const Node& slider) {
  const float end = knob_size / 2 * slider.em();
  return slider.inner().inset({end, 0, end, 0});
}

Area Rows::row(std::size_t index) const {
  const float top = window.low.y + static_cast<float>(index) * height - scroll;
  return {{window.low.x, top}, {window.high.x, top + height}};
}

std::int32_t Rows::at(Vec2 point) const {
  const float index = (point.y - window.low.y + scroll) / height;
  return window.contains(point) && index < static_cast<float>(count)
             ? static_cast<std::int32_t>(index)
             : -1;
}

float Rows::range() const {
  const float excess = static_cast<float>(count) * height - window.size().y;
  return excess > 0.5F ? excess : 0;
}

float Rows::scroll_to(std::size_t index) const {
  const float top = static_cast<float>(index) * height;
  return std::min(std::max(scroll, top + height - window.size().y), top);
}

Rows rows_of(const Node& list) {
  Rows rows{list.inner(), row_height * list.em(), list.scroll.y * list.scale,
            list.as<UiList>()->items.size()};
  rows.window.high.x -= list.scroll_range.y > 0 ? (scroll_bar_room - 4) * list.scale : 0;
  return rows;
}

ScrollBar scroll_bar(const Area& area, int axis, float scroll, float range, float scale) {
  ScrollBar bar{area};
  along(bar.track.low, 1 - axis) = along(area.high, 1 - axis) - scroll_bar_room * scale;
  const float room = along(area.size(), axis);
  const float length = std::min(std::max(room * room / (room + range), 32 * scale), room);
  bar.gain = range / std::max(room - length, 1.0F);
  bar.thumb = bar.track;
  along(bar.thumb.low, axis) += range > 0 ? scroll / range * (room - length) : 0;
  along(bar.thumb.high, axis) = along(bar.thumb.low, axis) + length;
  return bar;
}

}  // namespace orrery::ui
