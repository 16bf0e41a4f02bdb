// The mouse and fingers.

#include <orrery/view/ui/detail/controller.hpp>

namespace orrery::ui {
namespace {

constexpr float pixels_in_a_notch = 64;
constexpr float pixels_to_start_scrolling = 10;
constexpr double seconds_in_a_double_click = 0.35;

/// Labels and bare boxes let the pointer through to the game.
bool stops_pointer(const Node& node) {
  const Facts& facts = node.facts;
  return is_control(facts.role) || facts.panel || facts.scrolls || facts.modal ||
         !facts.menu.items.empty() || !facts.box.tooltip.empty();
}

Node* nearest(Node* node, FunctionRef<bool(const Node&)> test) {
  while (node != nullptr && !test(*node)) {
    node = node->facts.modal ? nullptr : node->parent;
  }
  return node;
}

Node* control_around(Node* node) {
  return nearest(node, [](const Node& it) { return is_control(it.facts.role); });
}

Node* scroller_around(Node* node) {
  return nearest(node, [](const Node& it) { return it.scroll_range != Vec2(); });
}

ScrollBar bar_of(const Node& node, int axis) {
  return scroll_bar(node.area, axis, along(node.scroll, axis) * node.scale,
                    along(node.scroll_range, axis) * node.scale, node.scale);
}

void scroll_by(Node& node, int axis, float pixels) {
  float& scroll = along(node.scroll, axis);
  scroll = std::clamp(scroll + pixels / std::max(node.scale, 1e-6F), 0.0F,
                      along(node.scroll_range, axis));
}

}  // namespace

Node* Controller::under(Vec2 pixel) const {
  return placement_.find_at(pixel, [](const Node& node) { return stops_pointer(node); });
}

Vec2 Controller::point_on(const Node& node, Vec2 pixel) const {
  return placement_.on_surface(node.sheet, pixel).value_or(everywhere.low);
}

std::optional<Vec2> Controller::point_on_popup(Vec2 pixel) const {
  const Node* owner = popup ? usable(popup->owner) : nullptr;
  return owner != nullptr && popup->area.contains(point_on(*owner, pixel))
             ? std::optional(point_on(*owner, pixel))
             : std::nullopt;
}

void Controller::follow_mouse() {
  const bool is_the_games = std::ranges::any_of(grips_, [](const auto& held) {
    return held.first.first != "touch:press" && held.second.kind == Grip::Kind::game;
  });
  const Node* node = mouse_ && !popup && !is_the_games ? under(*mouse_) : nullptr;
  const Entity now = node != nullptr ? node->entity : Entity();
  if (std::exchange(hovered_, now) != now) {
    rested_on_ = now;
    rested_since_ = time_;
    changed = true;
  }
}

bool Controller::is_hovered(const Node& node) const {
  return is_control(node.facts.role) && node.enabled && hovered_ &&
         control_around(tree_.find(hovered_)) == &node;
}

std::int32_t Controller::hovered_row(const Node& list) const {
  return mouse_ && is_hovered(list) ? rows_of(list).at(point_on(list, *mouse_)) : -1;
}

bool Controller::is_pressed(const Node& node) const {
  return (armed_ && armed_->second == node.entity) ||
         std::ranges::any_of(grips_, [&](const auto& held) {
           const Grip& grip = held.second;
           return grip.kind == Grip::Kind::control && grip.widget == node.entity &&
                  node.area.contains(point_on(node, grip.now));
         });
}

bool Controller::wants_pointer() const {
  return hovered_ || popup || placement_.modal() != nullptr ||
         std::ranges::any_of(grips_,
                             [](const auto& held) { return held.second.kind != Grip::Kind::game; });
}

bool Controller::offer_pointer(const DeviceEvent& event) {
  const bool is_finger = event.control == "touch:press";
  const Vec2 place{event.position.x * picture_.x, event.position.y * picture_.y};
  if (event.control == "mouse:wheel" || event.control == "mouse:wheel_x") {
    const bool sideways = event.control == "mouse:wheel_x";
    return offer_wheel(sideways ? 0 : 1, sideways ? event.value : -event.value);
  }
  if (!is_finger && control_kind(event.control) != ControlKind::button) {
    const auto left = grips_.find({"mouse:left", 0});
    const bool drags = left != grips_.end() && left->second.kind != Grip::Kind::game;
    if (event.control == "mouse:position") {
      mouse_ = place;
      if (drags) {
        drag(left->second, place, false);
      }
      if (const std::optional<Vec2> point = point_on_popup(place)) {
        popup->highlighted = popup->rows.at(*point);
        changed = true;
      }
      follow_mouse();
      const Node* over = tree_.find(hovered_);
      changed |= over != nullptr && over->facts.role == UiRole::list;
    }
    return !drags && placement_.modal() == nullptr;
  }

  const Source source(event.control, event.device);
  const Vec2 pixel = is_finger ? place : mouse_.value_or(everywhere.low);
  const auto held = grips_.find(source);
  if (held == grips_.end()) {
    // A release with no press is the end of one that came before this interface did.
    return event.value == 0 ||
           (grips_[source] = take_grip(event.control, pixel)).kind == Grip::Kind::game;
  }
  drag(held->second, pixel, is_finger);
  const Grip grip = held->second;
  if (event.value == 0) {
    grips_.erase(held);
    if (!event.cancelled) {
      release(grip);
    }
    follow_mouse();
  }
  return grip.kind == Grip::Kind::game;
}

bool Controller::offer_wheel(int axis, float notches) {
  if (popup) {
    popup->scroll += axis == 1 ? notches * popup->rows.height : 0;
    lay_out_popup();
    return false;
  }
  Node* scroller = nearest(tree_.find(hovered_), [&](const Node& it) {
    const float scroll = along(it.scroll, axis);
    return notches > 0 ? scroll < along(it.scroll_range, axis) : scroll > 0;
  });
  if (scroller != nullptr) {
    scroll_by(*scroller, axis, notches * pixels_in_a_notch * scroller->scale);
    moved = true;
  }
  return !wants_pointer();
}

std::optional<Controller::Grip> Controller::grip_scroll_bar(Node& from, Vec2 pixel) {
  for (Node* node = scroller_around(&from); node != nullptr; node = scroller_around(node->parent)) {
    const Vec2 point = point_on(*node, pixel);
    for (const int axis : {1, 0}) {
      const ScrollBar bar = bar_of(*node, axis);
      if (along(node->scroll_range, axis) > 0 && bar.track.contains(point)) {
        if (!bar.thumb.contains(point)) {
          scroll_by(*node, axis, along(point - bar.thumb.center(), axis) * bar.gain);
          moved = true;
        }
        return Grip{Grip::Kind::scroll_bar, node->entity, axis, pixel, pixel};
      }
    }
  }
  return {};
}

Controller::Grip Controller::take_grip(std::string_view control, Vec2 pixel) {
  const bool primary = control == "mouse:left" || control == "touch:press";
  changed = true;
  if (const std::optional<Vec2> point = point_on_popup(pixel); point && primary) {
    return {Grip::Kind::popup, popup->owner, popup->rows.at(*point), pixel, pixel};
  }
  if (popup) {
    popup.reset();
    return {};
  }
  Node* hit = under(pixel);
  Node* target = control_around(hit);
  if (edited() != nullptr && target != edited() && placement_.modal() == nullptr) {
    set_focus({});
  }
  if (hit == nullptr) {
    return {placement_.modal() != nullptr ? Grip::Kind::nothing : Grip::Kind::game};
  }
  if (!primary) {
    const Node* owner = nearest(hit, [](const Node& it) { return !it.facts.menu.items.empty(); });
    const bool has_menu = control == "mouse:right" && owner != nullptr && is_usable(*owner);
    return has_menu ? Grip{Grip::Kind::menu, owner->entity, -1, pixel, pixel} : Grip();
  }
  if (const std::optional<Grip> bar = grip_scroll_bar(*hit, pixel)) {
    return *bar;
  }
  const bool is_taken = target != nullptr && std::ranges::any_of(grips_, [&](const auto& held) {
                          return held.second.widget == target->entity;
                        });
  if (target == nullptr || !is_usable(*target) || is_taken) {
    return {Grip::Kind::nothing, is_taken ? Entity() : hit->entity, -1, pixel, pixel};
  }
  // A click on a HUD must not leave the game's keys with it.
  if (focus || target->facts.role == UiRole::text_field) {
    set_focus(target->entity);
  }
  Grip grip{Grip::Kind::control, target->entity, -1, pixel, pixel};
  if (target->facts.role == UiRole::list) {
    grip.item = rows_of(*target).at(point_on(*target, pixel));
  } else if (target == edited()) {
    point_in_field(*target, point_on(*target, pixel), is_held("key:left_shift", "key:right_shift"));
    if (time_ - std::exchange(last_click_, time_) < seconds_in_a_double_click) {
      editor_.select_word();
      grip.kind = Grip::Kind::nothing;
    }
  } else {
    drag(grip, pixel, false);
  }
  return grip;
}

void Controller::drag(Grip& grip, Vec2 pixel, bool is_finger) {
  const Vec2 before = std::exchange(grip.now, pixel);
  Node* node = usable(grip.widget);
  if (node == nullptr) {
    return;
  }
  changed = true;
  const Vec2 point = point_on(*node, pixel);
  const Vec2 shift = point - point_on(*node, before);
  const bool swipes =
      is_finger && length(pixel - grip.start) > pixels_to_start_scrolling * node->scale;
  const auto* slider = node->as<UiSlider>();
  if (grip.kind == Grip::Kind::control && slider != nullptr) {
    const Area run = slider_run(*node);
    const float part = (point.x - run.low.x) / std::max(run.size().x, 1.0F);
    request_value(*node, slider->snapped(lerp(slider->min, slider->max, part)));
  } else if (grip.kind == Grip::Kind::control && node == edited()) {
    if (pixel != before) {
      point_in_field(*node, point, true);
    }
  } else if (grip.kind == Grip::Kind::scroll_bar) {
    scroll_by(*node, grip.item, along(shift, grip.item) * bar_of(*node, grip.item).gain);
    moved = true;
  } else if (grip.kind == Grip::Kind::popup) {
    if (popup && popup->rows.range() > 0 && (swipes || (is_finger && grip.item < 0))) {
      grip.item = -1;
      popup->scroll -= shift.y;
      lay_out_popup();
    }
  } else if (Node* scroller = scroller_around(node);
             scroller != nullptr && (swipes || grip.kind == Grip::Kind::scrolling)) {
    grip.kind = Grip::Kind::scrolling;
    scroll_by(*scroller, 0, -shift.x);
    scroll_by(*scroller, 1, -shift.y);
    moved = true;
  }
}

void Controller::release(const Grip& grip) {
  changed = true;
  Node* node = usable(grip.widget);
  if (node == nullptr) {
    return;
  }
  if (grip.kind == Grip::Kind::popup) {
    const std::optional<Vec2> point = point_on_popup(grip.now);
    if (point && grip.item >= 0 && popup->rows.at(*point) == grip.item) {
      choose_in_popup(grip.item);
    }
    return;
  }
  Node* hit = under(grip.now);
  if (hit == nullptr || !hit->is_within(*node)) {
    return;
  }
  const Vec2 point = point_on(*node, grip.now);
  if (grip.kind == Grip::Kind::menu) {
    open_popup(*node, point);
  } else if (grip.kind != Grip::Kind::control || node->facts.role == UiRole::text_field) {
    return;
  } else if (node->facts.role == UiRole::list) {
    fire_item(*node, "item", rows_of(*node).at(point) == grip.item ? grip.item : -1);
  } else {
    fire(*node);
  }
}

}  // namespace orrery::ui
