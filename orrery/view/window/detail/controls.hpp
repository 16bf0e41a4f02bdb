#pragma once

#include <string_view>

namespace orrery::detail {

/// The name among device_controls() for one of SDL's scancodes or mouse buttons, or "".
std::string_view key_control(int scancode);
std::string_view button_control(int button);

}  // namespace orrery::detail
