// The keyboard and gamepads.

#include <orrery/view/ui/detail/controller.hpp>

namespace orrery::ui {
namespace {

constexpr double seconds_before_repeats = 0.4;
constexpr float stick_push = 0.6F;
constexpr float stick_return = 0.4F;
constexpr float steps_in_a_slider = 20;

}  // namespace

Controller::Intent Controller::intent_of(std::string_view control) {
  using enum Intent;
  static constexpr std::pair<std::string_view, Intent> intents[] = {{"key:left", left},
                                                                    {"pad:dpad_left", left},
                                                                    {"key:right", right},
                                                                    {"pad:dpad_right", right},
                                                                    {"key:up", up},
                                                                    {"pad:dpad_up", up},
                                                                    {"key:down", down},
                                                                    {"pad:dpad_down", down},
                                                                    {"key:enter", accept},
                                                                    {"key:keypad_enter", accept},
                                                                    {"key:space", accept},
                                                                    {"pad:south", accept},
                                                                    {"key:escape", back},
                                                                    {"pad:east", back},
                                                                    {"pad:start", back},
                                                                    {"key:tab", next},
                                                                    {"key:f10", menu},
                                                                    {"pad:west", menu},
                                                                    {"key:home", home},
                                                                    {"key:end", end},
                                                                    {"key:page_up", page_up},
                                                                    {"key:page_down", page_down},
                                                                    {"key:backspace", erase_back},
                                                                    {"key:delete", erase_forward}};
  const auto* found = std::ranges::find(intents, control, [](const auto& it) { return it.first; });
  return found != std::end(intents) ? found->second : none;
}

bool Controller::is_held(std::string_view left, std::string_view right) const {
  return held_.contains({left, 0}) || held_.contains({right, 0});
}

void Controller::start_repeating(const Source& source, Intent intent) {
  const bool repeats = intent != Intent::back && intent != Intent::menu;
  repeats_ = source;
  repeated_ = repeats ? intent : Intent::none;
  next_repeat_ = time_ + seconds_before_repeats;
}

bool Controller::offer_key(const DeviceEvent& event) {
  const Source source(event.control, event.device);
  if (event.value == 0) {
    held_.erase(source);
    repeated_ = repeats_ == source ? Intent::none : repeated_;
    if (armed_ && armed_->first == source) {
      Node* node = usable(std::exchange(armed_, std::nullopt)->second);
      if (popup) {
        choose_in_popup(popup->highlighted);
      } else if (node != nullptr) {
        fire(*node);
      }
    }
    return taken_.erase(source) == 0;
  }
  held_.insert(source);
  const bool types = edited() != nullptr && event.control.starts_with("key:");
  const bool is_spoken_for = types && (event.control == "key:space" || !editor_.composing.empty());
  const Intent intent = is_spoken_for ? Intent::none : intent_of(event.control);
  bool taken = types || popup || placement_.modal() != nullptr;
  if (intent == Intent::accept && (focus || popup)) {
    armed_ = armed_.value_or(std::pair(source, popup ? popup->owner : focus));
    taken = true;
  } else if (intent != Intent::none && act(intent)) {
    start_repeating(source, intent);
    taken = true;
  }
  if (taken) {
    taken_.insert(source);
  }
  return !taken;
}

bool Controller::offer_stick(DeviceEvent& event) {
  const bool sideways = event.control == "pad:left_x";
  const bool steers = (sideways || event.control == "pad:left_y") && (focus || popup);
  const Source source(event.control, event.device);
  if (sideways || event.control == "pad:left_y") {
    Intent& pushed = sticks_[source];
    if (math::abs(event.value) < stick_return) {
      pushed = Intent::none;
      repeated_ = repeats_ == source ? Intent::none : repeated_;
    } else if (const Intent way = event.value > 0 ? (sideways ? Intent::right : Intent::up)
                                                  : (sideways ? Intent::left : Intent::down);
               math::abs(event.value) > stick_push && std::exchange(pushed, way) != way && steers) {
      act(way);
      start_repeating(source, way);
    }
  }
  if (steers || placement_.modal() != nullptr) {
    event.value = 0;
  }
  return true;
}

bool Controller::go_back() {
  bool disarmed = std::exchange(armed_, std::nullopt).has_value();
  for (auto& [source, grip] : grips_) {
    if (grip.kind != Grip::Kind::game && grip.kind != Grip::Kind::nothing) {
      grip = {};
      disarmed = true;
    }
  }
  if (disarmed || std::exchange(popup, std::nullopt)) {
    return true;
  }
  if (placement_.modal() != nullptr) {
    requests.push_back({"ui.cancel", Value::object()});
    return true;
  }
  // A menu that took the focus by itself keeps it, or a gamepad could not get back in.
  const bool was_editing = edited() != nullptr;
  if (autofocused_.empty() || was_editing) {
    set_focus({});
  }
  return was_editing;
}

bool Controller::act(Intent intent) {
  changed = true;
  if (intent == Intent::back) {
    return go_back();
  }
  if (intent == Intent::next) {
    popup.reset();
    return move_focus(is_held("key:left_shift", "key:right_shift") ? -1 : 1);
  }
  if (popup) {
    act_in_popup(intent);
    return true;
  }
  Node* node = usable(focus);
  if (node != nullptr && act_in_control(*node, intent)) {
    return true;
  }
  if (intent < Intent::left || intent > Intent::down || (node == nullptr && autofocused_.empty())) {
    return false;
  }
  move_focus(
      std::array<Vec2, 4>{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}}[std::to_underlying(intent) - 1]);
  return true;
}

namespace {

/// Where a key takes the choice in a list, which may be off its end. Nothing for other keys.
template <class Intent>
std::optional<std::int32_t> stepped(Intent intent, std::int32_t from, const Rows& rows) {
  const auto last = static_cast<std::int32_t>(rows.count) - 1;
  const auto page = std::max(static_cast<std::int32_t>(rows.window.size().y / rows.height), 1);
  switch (intent) {
    case Intent::up:
      return from - 1;
    case Intent::down:
      return from + 1;
    case Intent::home:
      return 0;
    case Intent::end:
      return last;
    case Intent::page_up:
      return std::max(from - page, 0);
    case Intent::page_down:
      return std::min(from + page, last);
    default:
      return {};
  }
}

}  // namespace

void Controller::act_in_popup(Intent intent) {
  if (const auto item = popup ? stepped(intent, popup->highlighted, popup->rows) : std::nullopt) {
    popup->highlighted = std::clamp(*item, 0, static_cast<std::int32_t>(popup->rows.count) - 1);
    popup->scroll = popup->rows.scroll_to(popup->highlighted);
    lay_out_popup();
  }
}

bool Controller::act_in_control(Node& node, Intent intent) {
  if (intent == Intent::menu) {
    const Node* owner = &node;
    while (owner != nullptr && owner->facts.menu.items.empty()) {
      owner = owner->parent;
    }
    if (owner != nullptr && is_usable(*owner)) {
      open_popup(*owner, node.area.center());
      act_in_popup(Intent::home);
    }
    return popup.has_value();
  }
  const auto now = static_cast<float>(value_of(node).as_number());
  if (const auto* slider = node.as<UiSlider>()) {
    const float step =
        slider->step > 0 ? slider->step : (slider->max - slider->min) / steps_in_a_slider;
    const std::pair<Intent, float> targets[] = {{Intent::left, now - step},
                                                {Intent::right, now + step},
                                                {Intent::home, slider->min},
                                                {Intent::end, slider->max}};
    for (const auto& [key, target] : targets) {
      if (key == intent) {
        request_value(node, slider->snapped(target));
        return true;
      }
    }
  } else if (node.facts.role == UiRole::list) {
    const Rows rows = rows_of(node);
    const std::int32_t item = stepped(intent, static_cast<std::int32_t>(now), rows).value_or(-1);
    if (item >= 0 && std::cmp_less(item, rows.count)) {
      request_value(node, item);
      node.scroll.y = rows.scroll_to(item) / std::max(node.scale, 1e-6F);
      return moved = true;
    }
  }
  return &node == edited() && act_in_field(intent);
}

}  // namespace orrery::ui
