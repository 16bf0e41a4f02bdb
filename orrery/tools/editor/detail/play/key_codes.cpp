#include <orrery/base/core/text.hpp>
#include <orrery/tools/editor/detail/play/key_codes.hpp>
#include <orrery/world/devices/controls.hpp>

#include <algorithm>
#include <cstdint>
#include <span>

namespace orrery::editor::detail {
namespace {

// By Linux's event code, ten to a line.
// clang-format off
constexpr std::string_view keys_by_code[] = {
    "", "escape", "1", "2", "3", "4", "5", "6", "7", "8",
    "9", "0", "minus", "equals", "backspace", "tab", "q", "w", "e", "r",
    "t", "y", "u", "i", "o", "p", "left_bracket", "right_bracket", "enter", "left_ctrl",
    "a", "s", "d", "f", "g", "h", "j", "k", "l", "semicolon",
    "apostrophe", "grave", "left_shift", "backslash", "z", "x", "c", "v", "b", "n",
    "m", "comma", "period", "slash", "right_shift", "keypad_multiply", "left_alt", "space", "caps_lock", "f1",
    "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "",
    "", "keypad_7", "keypad_8", "keypad_9", "keypad_minus", "keypad_4", "keypad_5", "keypad_6", "keypad_plus", "keypad_1",
    "keypad_2", "keypad_3", "keypad_0", "keypad_period", "", "", "iso_backslash", "f11", "f12", "",
    "", "", "", "", "", "", "keypad_enter", "right_ctrl", "keypad_divide", "",
    "right_alt", "", "home", "up", "page_up", "left", "right", "end", "down", "page_down",
    "insert", "delete", "", "", "", "", "", "", "", "pause",
    "", "", "", "", "", "left_meta", "right_meta"};
// clang-format on

}  // namespace

std::string_view control_of(const QKeyEvent& event) {
  // X11 and Wayland both add 8.
  const std::uint32_t code = event.nativeScanCode() - 8;
  const std::span<const std::string_view> controls = device_controls();
  const auto found = code < std::size(keys_by_code)
                         ? std::ranges::find(controls, format_text("key:{}", keys_by_code[code]))
                         : controls.end();
  return found != controls.end() ? *found : "";
}

std::string_view control_of(Qt::MouseButton button) {
  switch (button) {
    case Qt::LeftButton:
      return "mouse:left";
    case Qt::RightButton:
      return "mouse:right";
    case Qt::MiddleButton:
      return "mouse:middle";
    case Qt::BackButton:
      return "mouse:back";
    case Qt::ForwardButton:
      return "mouse:forward";
    default:
      return {};
  }
}

}  // namespace orrery::editor::detail
