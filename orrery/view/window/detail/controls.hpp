#pragma once

#include <string_view>

namespace orrery::detail {

/// The name among device_controls() for one of SDL's scancodes, buttons or axes, or "".
std::string_view key_control(int scancode);
std::string_view button_control(int button);
std::string_view gamepad_button_control(int button);
std::string_view gamepad_axis_control(int axis);

}  // namespace orrery::detail
