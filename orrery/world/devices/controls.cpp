#include <orrery/world/devices/controls.hpp>

namespace orrery {

std::span<const std::string_view> device_controls() {
  // clang-format off
  static constexpr std::string_view controls[] = {
      "key:a", "key:b", "key:c", "key:d", "key:e", "key:f", "key:g", "key:h", "key:i", "key:j",
      "key:k", "key:l", "key:m", "key:n", "key:o", "key:p", "key:q", "key:r", "key:s", "key:t",
      "key:u", "key:v", "key:w", "key:x", "key:y", "key:z",
      "key:0", "key:1", "key:2", "key:3", "key:4", "key:5", "key:6", "key:7", "key:8", "key:9",
      "key:f1", "key:f2", "key:f3", "key:f4", "key:f5", "key:f6", "key:f7", "key:f8", "key:f9",
      "key:f10", "key:f11", "key:f12",
      "key:up", "key:down", "key:left", "key:right",
      "key:space", "key:enter", "key:escape", "key:tab", "key:backspace", "key:caps_lock",
      "key:insert", "key:delete", "key:home", "key:end", "key:page_up", "key:page_down",
      "key:left_shift", "key:right_shift", "key:left_ctrl", "key:right_ctrl", "key:left_alt",
      "key:right_alt",
      "key:minus", "key:equals", "key:left_bracket", "key:right_bracket", "key:backslash",
      "key:semicolon", "key:apostrophe", "key:grave", "key:comma", "key:period", "key:slash",
      "mouse:left", "mouse:right", "mouse:middle", "mouse:x", "mouse:y", "mouse:wheel"};
  // clang-format on
  return controls;
}

bool is_relative_control(std::string_view control) {
  return control == "mouse:x" || control == "mouse:y" || control == "mouse:wheel";
}

}  // namespace orrery
