#pragma once

#include <orrery/base/math/vector.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace orrery {

/// Is sent with 1 when a gamepad is plugged in, and 0 when it is taken out. Nothing binds it.
inline constexpr std::string_view gamepad_plug = "pad:plug";

/// Something that a player did. The window reports these; the input map turns them into actions.
///
/// Controls that follow from others have no events: a stick is its two axes, a notch is a turn of
/// the wheel, and all that a finger does is a "touch:press" with its place.
struct DeviceEvent {
  std::string_view control;  ///< One of device_controls(), or gamepad_plug.
  /// 1 or 0 for a key, a button or a finger; for a movement, how far since its last event.
  float value = 0;
  double time = 0;           ///< By wall_seconds().
  std::uint64_t device = 0;  ///< Tells gamepads apart, and fingers.
  Vec2 position;             ///< Of the mouse or a finger, from [0, 0] at the top left to [1, 1].
  Vec2 pixel;                ///< The same for a finger, in pixels.
  bool cancelled = false;    ///< Of a finger that the system has taken away.
};

enum class ControlKind : std::uint8_t {
  button,    ///< 0 or 1.
  pressure,  ///< 0 to 1: a trigger, or one direction of a stick.
  axis,      ///< -1 to 1.
  movement,  ///< Any number, for one tick.
  stick,     ///< A vector no longer than 1.
  position,  ///< A vector.
};

/// Every control's name. Keys are named by their place on a US keyboard, whatever the layout.
std::span<const std::string_view> device_controls();

/// Nothing for a name that is no control.
std::optional<ControlKind> control_kind(std::string_view control);

}  // namespace orrery
