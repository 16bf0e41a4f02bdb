// What the pointer and the keys have in common: firing controls, and the popup.

#include <orrery/view/ui/detail/controller.hpp>

#include <cmath>
#include <ranges>

namespace orrery::ui {
namespace {

constexpr double seconds_before_tooltip = 0.5;
constexpr double seconds_between_repeats = 0.07;
constexpr float most_popup_rows = 8.5F;  // Half a row shows that there are more.

}  // namespace

bool Controller::is_usable(const Node& node) const {
  const Node* modal = placement_.modal();
  return node.shown && node.enabled && (modal == nullptr || node.is_within(*modal));
}

Node* Controller::usable(Entity entity) const {
  Node* node = tree_.find(entity);
  return node != nullptr && is_usable(*node) ? node : nullptr;
}

void Controller::follow() {
  for (auto& [source, grip] : grips_) {
    if (grip.widget && usable(grip.widget) == nullptr) {
      grip = {};
    }
  }
  if (armed_ && usable(armed_->second) == nullptr) {
    armed_.reset();
  }
  follow_focus();
  lay_out_popup();
  keep_up();
}

void Controller::keep_up() {
  follow_field();
  follow_mouse();
}

void Controller::pass_time(double seconds) {
  const std::pair before(tooltip(), shows_caret());
  time_ += seconds;
  if (repeated_ != Intent::none && time_ >= next_repeat_) {
    next_repeat_ = time_ + seconds_between_repeats;
    act(repeated_);
  }
  changed |= before != std::pair(tooltip(), shows_caret());
}

bool Controller::offer(DeviceEvent& event) {
  if (event.control == gamepad_plug) {
    const auto is_unplugged = [&](const Source& source) {
      return event.value == 0 && source.first.starts_with("pad:") && source.second == event.device;
    };
    std::erase_if(taken_, is_unplugged);
    armed_ = armed_ && is_unplugged(armed_->first) ? std::nullopt : armed_;
    repeated_ = is_unplugged(repeats_) ? Intent::none : repeated_;
    return true;
  }
  if (event.control.starts_with("mouse:") || event.control.starts_with("touch:")) {
    return offer_pointer(event);
  }
  return control_kind(event.control) == ControlKind::button ? offer_key(event) : offer_stick(event);
}

void Controller::cancel() {
  grips_.clear();
  held_.clear();
  taken_.clear();
  sticks_.clear();
  armed_.reset();
  popup.reset();
  repeated_ = Intent::none;
  editor_.composing.clear();
  changed = true;
}

void Controller::forget(Entity focused) {
  cancel();
  mouse_.reset();
  modals_.clear();
  autofocused_.clear();
  requests.clear();
  focus = focused;
  rested_on_ = {};
}

/// What has been asked for counts, though the world has yet to hear of it.
Value Controller::value_of(const Node& node) const {
  for (const Request& request : std::views::reverse(requests)) {
    if (request.method == "ui.set" && request.params["widget"].as_entity() == node.entity) {
      return request.params["value"];
    }
  }
  return widget_value(media_.world(), node.entity);
}

void Controller::request_value(const Node& node, const Value& value) {
  if (value == value_of(node)) {
    return;
  }
  if (!requests.empty() && requests.back().method == "ui.set" &&
      requests.back().params["widget"].as_entity() == node.entity) {
    requests.pop_back();
  }
  requests.push_back({"ui.set", Value::object({{"widget", node.entity}, {"value", value}})});
}

void Controller::fire_item(const Node& node, std::string_view kind, std::int32_t item) {
  if (item >= 0) {
    requests.push_back({"ui.click", Value::object({{"widget", node.entity}, {kind, item}})});
  }
}

void Controller::fire(Node& node) {
  switch (node.facts.role) {
    case UiRole::button:
    case UiRole::toggle:
      requests.push_back({"ui.click", Value::object({{"widget", node.entity}})});
      break;
    case UiRole::drop_down:
      open_popup(node, {});
      break;
    case UiRole::list:
      fire_item(node, "item", static_cast<std::int32_t>(value_of(node).as_number()));
      break;
    case UiRole::text_field:
      requests.push_back(
          {"ui.type",
           Value::object({{"widget", node.entity}, {"text", value_of(node)}, {"submit", true}})});
      break;
    default:
      break;
  }
}

void Controller::open_popup(const Node& owner, std::optional<Vec2> menu_at) {
  popup = Popup{owner.entity, menu_at.has_value(), menu_at.value_or(Vec2()),
                menu_at ? -1 : static_cast<std::int32_t>(value_of(owner).as_number())};
  lay_out_popup();
  if (popup && popup->highlighted >= 0) {
    popup->scroll = popup->rows.scroll_to(popup->highlighted);
    lay_out_popup();
  }
}

void Controller::lay_out_popup() {
  if (!popup) {
    return;
  }
  changed = true;
  const Node* owner = usable(popup->owner);
  if (owner != nullptr) {
    popup->items =
        popup->is_menu ? owner->facts.menu.items : items_of(media_.world(), owner->entity);
  }
  if (owner == nullptr || popup->items.empty()) {
    popup.reset();
    return;
  }
  popup->look = look_of(*owner, "menu");
  const Surface& surface = placement_.surfaces()[owner->sheet];
  const float em = popup->look.font_size * surface.scale;
  const Area frame = Area().inset(popup->look.padding, surface.scale);
  const auto count = static_cast<float>(popup->items.size());
  Vec2 size{popup->is_menu ? 0 : owner->area.size().x,
            std::min(count, most_popup_rows) * row_height * em - frame.size().y};
  for (const SharedString& item :
       popup->is_menu ? popup->items.view() : std::span<const SharedString>()) {
    const float words = media_.words(*owner, popup->look, item.view())->natural_width();
    size.x = std::max(size.x, (words + 3 * row_indent) * em - frame.size().x);
  }
  // It opens below, or above if only there is room.
  const Area room = surface.stands_at ? everywhere : surface.bounds;
  const Area from = popup->is_menu ? Area{popup->corner, popup->corner}
                                   : owner->area.inset({0, -4, 0, -4}, surface.scale);
  size.y = std::min(size.y, room.size().y);
  Vec2 corner{from.low.x, from.high.y + size.y > room.high.y ? from.low.y - size.y : from.high.y};
  corner = {std::max(std::min(corner.x, room.high.x - size.x), room.low.x),
            std::max(corner.y, room.low.y)};
  popup->area = {corner, corner + size};
  popup->rows = {popup->area.inset(popup->look.padding, surface.scale), row_height * em, 0,
                 popup->items.size()};
  popup->rows.scroll = popup->scroll = std::clamp(popup->scroll, 0.0F, popup->rows.range());
  popup->highlighted = std::min(popup->highlighted, static_cast<std::int32_t>(count) - 1);
}

void Controller::choose_in_popup(std::int32_t item) {
  if (const Node* owner = popup ? usable(popup->owner) : nullptr) {
    fire_item(*owner, popup->is_menu ? "menu" : "item", item);
  }
  popup.reset();
  changed = true;
}

const Node* Controller::tooltip() const {
  if (popup || !grips_.empty() || time_ < rested_since_ + seconds_before_tooltip) {
    return nullptr;
  }
  const Node* node = tree_.find(rested_on_);
  while (node != nullptr && node->facts.box.tooltip.empty()) {
    node = node->parent;
  }
  return node != nullptr && node->shown ? node : nullptr;
}

}  // namespace orrery::ui
