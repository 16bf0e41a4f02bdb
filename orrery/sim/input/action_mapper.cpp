#include <orrery/sim/input/action_mapper.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <algorithm>

namespace orrery {
namespace {

bool share_a_button(const InputMap& map, std::string_view first, std::string_view second) {
  constexpr auto control = [](const Binding& binding) { return binding.control.view(); };
  return std::ranges::any_of(map.actions, [&](const Action& action) {
    return action.type == ActionType::button &&
           std::ranges::contains(action.bindings, first, control) &&
           std::ranges::contains(action.bindings, second, control);
  });
}

}  // namespace

ActionMapper::ActionMapper(InputMap map) : map_(std::move(map)), sent_(map_.actions.size()) {
  for (const Action& action : map_.actions) {
    for (const Binding& binding : action.bindings) {
      controls_[binding.control.view()] = 0;
    }
  }
}

void ActionMapper::add(const DeviceEvent& event) {
  if (const auto bound = controls_.find(event.control); bound != controls_.end()) {
    waiting_.push_back({bound->first, event.value});
  }
}

void ActionMapper::release_all() {
  for (const auto& [control, value] : controls_) {
    waiting_.push_back({control, 0});
  }
}

std::vector<Value> ActionMapper::next_tick() {
  take_events();
  std::vector<Value> commands;
  for (std::size_t i = 0; i < sent_.size(); ++i) {
    const Action& action = map_.actions[i];
    if (const Vec2 value = value_of(action); value != sent_[i]) {
      sent_[i] = value;
      commands.push_back(Value::object(
          {{"action", action.name},
           {"value", action.type == ActionType::vector ? to_value(value) : Value(value.x)}}));
    }
  }
  return commands;
}

/// Takes every movement, and at most one change of each key or button. Controls of one button take
/// turns too, or a tap of each would run together.
void ActionMapper::take_events() {
  for (auto& [control, value] : controls_) {
    value = is_relative_control(control) ? 0 : value;
  }
  std::vector<std::string_view> changed;
  std::deque<DeviceEvent> later;
  for (const DeviceEvent& event : waiting_) {
    float& value = controls_[event.control];
    if (is_relative_control(event.control)) {
      value += event.value;
    } else if (std::ranges::any_of(changed, [&](std::string_view other) {
                 return other == event.control || share_a_button(map_, other, event.control);
               })) {
      later.push_back(event);
    } else if (std::exchange(value, event.value) != event.value) {
      changed.push_back(event.control);
    }
  }
  waiting_ = std::move(later);
}

Vec2 ActionMapper::value_of(const Action& action) const {
  Vec2 held;
  Vec2 moved;
  float strongest = 0;
  for (const Binding& binding : action.bindings) {
    const bool relative = is_relative_control(binding.control.view());
    const Vec2 part =
        Vec2{binding.scale.x, action.type == ActionType::vector ? binding.scale.y : 0} *
        controls_.at(binding.control.view());
    Vec2& sum = relative ? moved : held;
    sum = sum + part;
    strongest = relative ? strongest : std::max(strongest, length(part));
  }
  // Two keys together are no stronger than one, so a diagonal is no faster.
  if (length(held) > strongest) {
    held = held * (strongest / length(held));
  }
  return held + moved;
}

}  // namespace orrery
