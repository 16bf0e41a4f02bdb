#pragma once

#include <span>
#include <string_view>

namespace orrery {

/// Something that a player did. The window reports these; the input map turns them into actions.
struct DeviceEvent {
  std::string_view control;  ///< One of device_controls().
  /// 1 or 0 for a key or button; for a relative control, how far it moved since its last event.
  float value = 0;
};

/// Every control's name. Keys are named by their place on a US keyboard, whatever the layout.
std::span<const std::string_view> device_controls();

/// True for "mouse:x" and "mouse:y", in pixels to the right and down, and for "mouse:wheel".
bool is_relative_control(std::string_view control);

}  // namespace orrery
