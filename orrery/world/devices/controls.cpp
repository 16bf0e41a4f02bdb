#include <orrery/world/devices/controls.hpp>

#include <algorithm>
#include <map>
#include <ranges>
#include <vector>

namespace orrery {
namespace {

// clang-format off
constexpr std::string_view buttons[] = {
    "key:a", "key:b", "key:c", "key:d", "key:e", "key:f", "key:g", "key:h", "key:i", "key:j",
    "key:k", "key:l", "key:m", "key:n", "key:o", "key:p", "key:q", "key:r", "key:s", "key:t",
    "key:u", "key:v", "key:w", "key:x", "key:y", "key:z",
    "key:0", "key:1", "key:2", "key:3", "key:4", "key:5", "key:6", "key:7", "key:8", "key:9",
    "key:f1", "key:f2", "key:f3", "key:f4", "key:f5", "key:f6", "key:f7", "key:f8", "key:f9",
    "key:f10", "key:f11", "key:f12",
    "key:up", "key:down", "key:left", "key:right",
    "key:space", "key:enter", "key:escape", "key:tab", "key:backspace", "key:caps_lock",
    "key:insert", "key:delete", "key:home", "key:end", "key:page_up", "key:page_down", "key:pause",
    "key:left_shift", "key:right_shift", "key:left_ctrl", "key:right_ctrl", "key:left_alt",
    "key:right_alt", "key:left_meta", "key:right_meta",
    "key:minus", "key:equals", "key:left_bracket", "key:right_bracket", "key:backslash",
    "key:semicolon", "key:apostrophe", "key:grave", "key:comma", "key:period", "key:slash",
    "key:iso_backslash",
    "key:keypad_0", "key:keypad_1", "key:keypad_2", "key:keypad_3", "key:keypad_4", "key:keypad_5",
    "key:keypad_6", "key:keypad_7", "key:keypad_8", "key:keypad_9", "key:keypad_plus",
    "key:keypad_minus", "key:keypad_multiply", "key:keypad_divide", "key:keypad_period",
    "key:keypad_enter",
    "mouse:left", "mouse:right", "mouse:middle", "mouse:back", "mouse:forward", "mouse:wheel_up",
    "mouse:wheel_down",
    "pad:south", "pad:east", "pad:west", "pad:north", "pad:left_shoulder", "pad:right_shoulder",
    "pad:left_stick_press", "pad:right_stick_press", "pad:back", "pad:start",
    "pad:dpad_up", "pad:dpad_down", "pad:dpad_left", "pad:dpad_right",
    "touch:press"};
constexpr std::string_view pressures[] = {
    "pad:left_trigger", "pad:right_trigger",
    "pad:left_stick_up", "pad:left_stick_down", "pad:left_stick_left", "pad:left_stick_right",
    "pad:right_stick_up", "pad:right_stick_down", "pad:right_stick_left", "pad:right_stick_right"};
constexpr std::string_view axes[] = {"pad:left_x", "pad:left_y", "pad:right_x", "pad:right_y"};
constexpr std::string_view movements[] = {
    "mouse:x", "mouse:y", "mouse:wheel", "mouse:wheel_x", "touch:x", "touch:y"};
constexpr std::string_view sticks[] = {"pad:left_stick", "pad:right_stick", "touch:stick"};
constexpr std::string_view positions[] = {"mouse:position", "mouse:ground", "touch:position"};
// clang-format on

const std::map<std::string_view, ControlKind>& kinds() {
  static const auto table = [] {
    std::map<std::string_view, ControlKind> made;
    const auto add = [&](std::span<const std::string_view> names, ControlKind kind) {
      for (const std::string_view name : names) {
        made.emplace(name, kind);
      }
    };
    add(buttons, ControlKind::button);
    add(pressures, ControlKind::pressure);
    add(axes, ControlKind::axis);
    add(movements, ControlKind::movement);
    add(sticks, ControlKind::stick);
    add(positions, ControlKind::position);
    return made;
  }();
  return table;
}

}  // namespace

std::span<const std::string_view> device_controls() {
  static const std::vector<std::string_view> names(std::from_range, std::views::keys(kinds()));
  return names;
}

std::optional<ControlKind> control_kind(std::string_view control) {
  const auto found = kinds().find(control);
  return found != kinds().end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace orrery
