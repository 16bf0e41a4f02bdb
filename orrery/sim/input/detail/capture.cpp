#include <orrery/sim/input/detail/capture.hpp>

namespace orrery::detail {
namespace {

/// Far enough that a stick at rest, or one pushed another way, is not taken.
constexpr float deliberate_push = 0.6F;

std::string_view direction_of(std::string_view axis, bool positive) {
  static constexpr std::string_view directions[] = {"pad:left_stick_left",  "pad:left_stick_right",
                                                    "pad:left_stick_down",  "pad:left_stick_up",
                                                    "pad:right_stick_left", "pad:right_stick_right",
                                                    "pad:right_stick_down", "pad:right_stick_up"};
  return directions[(axis.starts_with("pad:right") ? 4 : 0) + (axis.ends_with("_y") ? 2 : 0) +
                    (positive ? 1 : 0)];
}

}  // namespace

std::optional<std::string_view> pressed_control(const DeviceEvent& event, const Devices& devices,
                                                std::uint32_t player) {
  const std::optional<ControlKind> kind = control_kind(event.control);
  if (!kind || *kind > ControlKind::axis || event.control.starts_with("touch:") ||
      (event.control.starts_with("pad:") && devices.owner_of(event.device) != player)) {
    return std::nullopt;
  }
  const Binding raw = {.dead_zone = 0.0F};
  if (math::abs(event.value) < deliberate_push ||
      math::abs(devices.read(event.control, raw, player).x) >= deliberate_push) {
    return std::nullopt;
  }
  return *kind == ControlKind::axis ? direction_of(event.control, event.value > 0) : event.control;
}

std::optional<std::vector<Binding>> with_control(std::vector<Binding> bindings, std::uint32_t slot,
                                                 std::string_view control) {
  const auto is_like = [&](const Binding& binding) {
    const std::string_view old = binding.control.view();
    return !old.starts_with("touch:") && old.starts_with("pad:") == control.starts_with("pad:");
  };
  auto place = slot == 0
                   ? std::ranges::find_if(bindings, is_like)
                   : bindings.begin() + std::min<std::ptrdiff_t>(slot - 1, std::ssize(bindings));
  if (place == bindings.end()) {
    place = bindings.insert(place, Binding{control});
  }
  const ControlKind old = *control_kind(parts_of(place->control.view()).back());
  if (old >= ControlKind::axis) {
    const std::string_view stick = whole_control(control);
    if (stick == control || old == ControlKind::movement || old == ControlKind::position) {
      return std::nullopt;
    }
    const bool across = control.ends_with("_left") || control.ends_with("_right");
    place->control =
        old == ControlKind::stick
            ? std::string(stick)
            : format_text("{}{}", stick.substr(0, stick.size() - 5), across ? "x" : "y");
    place->area = Binding().area;
    return bindings;
  }
  *place = {.control = control, .scale = place->scale};
  return bindings;
}

}  // namespace orrery::detail
