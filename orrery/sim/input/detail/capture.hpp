#pragma once

#include <orrery/sim/input/detail/devices.hpp>
#include <orrery/sim/input/input.hpp>

namespace orrery::detail {

/// The control that a player who is rebinding means by an event, which has not been applied yet.
/// Nothing if it is no press, or is on another's gamepad.
std::optional<std::string_view> pressed_control(const DeviceEvent& event, const Devices& devices,
                                                std::uint32_t player);

/// The bindings with `control` in the slot that was asked for. Nothing if it cannot go there.
std::optional<std::vector<Binding>> with_control(std::vector<Binding> bindings, std::uint32_t slot,
                                                 std::string_view control);

}  // namespace orrery::detail
