#include <orrery/sim/input/detail/devices.hpp>

#include <numeric>

namespace orrery::detail {
namespace {

/// In pixels: how far a finger goes to push a touch stick all the way.
constexpr float touch_stick_reach = 80;

float value_in(const std::map<std::string_view, float>& values, std::string_view control) {
  const auto found = values.find(control);
  return found != values.end() ? found->second : 0;
}

Vec2 past_dead_zone(Vec2 value, float dead_zone) {
  const float strength = length(value);
  return strength > dead_zone
             ? value * ((std::min(strength, 1.0F) - dead_zone) / (1 - dead_zone) / strength)
             : Vec2();
}

Vec2 read_gamepad(const std::map<std::string_view, float>& values, std::string_view control,
                  std::optional<float> dead_zone) {
  const ControlKind kind = *control_kind(control);
  const std::string_view whole = whole_control(control);
  if (kind == ControlKind::button || control.ends_with("_trigger")) {
    const Vec2 value = {value_in(values, control), 0};
    return kind == ControlKind::button ? value : past_dead_zone(value, dead_zone.value_or(0.05F));
  }
  const bool left = whole == "pad:left_stick";
  Vec2 stick = {value_in(values, left ? "pad:left_x" : "pad:right_x"),
                value_in(values, left ? "pad:left_y" : "pad:right_y")};
  if (kind != ControlKind::stick) {
    const bool across =
        control.ends_with("_x") || control.ends_with("_left") || control.ends_with("_right");
    const bool backwards = control.ends_with("_left") || control.ends_with("_down");
    const float along = (across ? stick.x : stick.y) * (backwards ? -1.0F : 1.0F);
    stick = {kind == ControlKind::axis ? along : std::max(along, 0.0F), 0};
  }
  return past_dead_zone(stick, dead_zone.value_or(0.15F));
}

}  // namespace

std::string_view whole_control(std::string_view control) {
  if (!control.starts_with("pad:") || control_kind(control) == ControlKind::button ||
      control.ends_with("_trigger")) {
    return control;
  }
  return control.starts_with("pad:left") ? "pad:left_stick" : "pad:right_stick";
}

void Devices::set_players(const InputMap& map) {
  std::vector<std::uint32_t> order(std::from_range, map.gamepad_order);
  if (order.empty()) {
    order.resize(map.players);
    std::iota(order.begin(), order.end(), 1U);
  }
  if (order != order_) {
    order_ = std::move(order);
    for (Gamepad& gamepad : std::exchange(gamepads_, {})) {
      plug_in(gamepad.id);
      gamepads_.back().values = std::move(gamepad.values);
    }
  }
}

void Devices::plug_in(std::uint64_t id) {
  const auto held_by = [&](std::uint32_t player) {
    return std::ranges::count(gamepads_, player, &Gamepad::player);
  };
  gamepads_.push_back({id, *std::ranges::min_element(order_, {}, held_by)});
}

void Devices::apply(const DeviceEvent& event) {
  const auto gamepad = std::ranges::find(gamepads_, event.device, &Gamepad::id);
  if (event.control == gamepad_plug) {
    if (gamepad == gamepads_.end() && event.value != 0) {
      plug_in(event.device);
    } else if (gamepad != gamepads_.end() && event.value == 0) {
      gamepads_.erase(gamepad);
    }
  } else if (event.control.starts_with("pad:")) {
    if (gamepad != gamepads_.end()) {
      gamepad->values[event.control] = event.value;
    }
  } else if (event.control == "touch:press") {
    touch(event);
  } else if (event.control == "mouse:position") {
    pointer_ = event.position;
  } else if (event.control == "mouse:ground") {
    ground_ = event.position;
  } else {
    float& value = desk_[event.control];
    value = event.value + (control_kind(event.control) == ControlKind::movement ? value : 0);
  }
}

void Devices::touch(const DeviceEvent& event) {
  const auto finger = std::ranges::find(fingers_, event.device, &Finger::id);
  if (finger == fingers_.end()) {
    if (event.value != 0) {
      fingers_.push_back({event.device, event.position, event.pixel, event.position, event.pixel});
    }
  } else if (event.value == 0) {
    fingers_.erase(finger);
  } else {
    finger->moved = finger->moved + (event.pixel - finger->pixel);
    finger->position = event.position;
    finger->pixel = event.pixel;
  }
}

void Devices::release_all() {
  desk_.clear();
  fingers_.clear();
  for (Gamepad& gamepad : gamepads_) {
    gamepad.values.clear();
  }
}

void Devices::forget_movements() {
  std::erase_if(desk_, [](const auto& entry) {
    return entry.second == 0 || control_kind(entry.first) == ControlKind::movement;
  });
  for (Finger& finger : fingers_) {
    finger.moved = {};
  }
}

std::uint32_t Devices::owner_of(std::uint64_t gamepad) const {
  const auto found = std::ranges::find(gamepads_, gamepad, &Gamepad::id);
  return found != gamepads_.end() ? found->player : 0;
}

std::vector<std::uint64_t> Devices::gamepads_of(std::uint32_t player) const {
  std::vector<std::uint64_t> ids;
  for (const Gamepad& gamepad : gamepads_) {
    if (gamepad.player == player) {
      ids.push_back(gamepad.id);
    }
  }
  return ids;
}

Vec2 Devices::read(std::string_view control, const Binding& binding, std::uint32_t player) const {
  if (control.starts_with("touch:")) {
    return read_touch(control, binding);
  }
  if (!control.starts_with("pad:")) {
    if (control == "mouse:position" || control == "mouse:ground") {
      return control == "mouse:ground" ? ground_ : pointer_;
    }
    return {value_in(desk_, control), 0};
  }
  Vec2 strongest;
  for (const Gamepad& gamepad : gamepads_) {
    if (gamepad.player == player) {
      const Vec2 value = read_gamepad(gamepad.values, control, binding.dead_zone);
      strongest = length(value) > length(strongest) ? value : strongest;
    }
  }
  return strongest;
}

Vec2 Devices::read_touch(std::string_view control, const Binding& binding) const {
  const auto finger = std::ranges::find_if(fingers_, [area = binding.area](const Finger& one) {
    return one.landed.x >= area.x && (one.landed.x < area.z || area.z == 1) &&
           one.landed.y >= area.y && (one.landed.y < area.w || area.w == 1);
  });
  if (finger == fingers_.end()) {
    return {};
  }
  if (control == "touch:stick") {
    const Vec2 push = (finger->pixel - finger->landed_pixel) * (1 / touch_stick_reach);
    return past_dead_zone({push.x, -push.y}, binding.dead_zone.value_or(0.15F));
  }
  if (control == "touch:position") {
    return finger->position;
  }
  if (control == "touch:press") {
    return {1, 0};
  }
  return {control == "touch:x" ? finger->moved.x : finger->moved.y, 0};
}

}  // namespace orrery::detail
