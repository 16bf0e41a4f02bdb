// Where the focus goes. While nothing has it and no modal is up, the keys are the game's.

#include <orrery/view/ui/detail/controller.hpp>
#include <orrery/world/gui/module.hpp>

namespace orrery::ui {
namespace {

/// How far apart two areas are along an axis; 0 if they overlap.
float gap_between(const Area& a, const Area& b, int axis) {
  return std::max(
      {along(a.low, axis) - along(b.high, axis), along(b.low, axis) - along(a.high, axis), 0.0F});
}

}  // namespace

std::vector<Node*> Controller::focusable() const {
  const Node* current = usable(focus);
  const auto stands_at = [&](const Node& node) {
    return placement_.surfaces()[node.sheet].stands_at;
  };
  const Node* company = current != nullptr ? current : placement_.modal();
  const Entity place = company != nullptr ? stands_at(*company) : Entity();
  std::vector<Node*> found;
  for (Node* node : tree_.nodes()) {
    if (is_control(node->facts.role) && is_usable(*node) && stands_at(*node) == place) {
      found.push_back(node);
    }
  }
  return found;
}

void Controller::follow_focus() {
  const Entity before = focus;
  Entity wanted = usable(focus) != nullptr ? focus : Entity();
  // A modal that closes gives back the focus that it took.
  const Entity modal = placement_.modal() != nullptr ? placement_.modal()->entity : Entity();
  const auto is_open = [&](Entity entity) {
    const Node* node = tree_.find(entity);
    return node != nullptr && node->shown;
  };
  Entity taken = before;
  bool closed = false;
  while (!modals_.empty() && !is_open(modals_.back().first)) {
    taken = modals_.back().second;
    wanted = usable(taken) != nullptr ? taken : Entity();
    modals_.pop_back();
    closed = true;
  }
  if (modal && (modals_.empty() || modals_.back().first != modal)) {
    modals_.emplace_back(modal, taken);
  }

  std::set<Entity> offered;
  for (const Node* node : tree_.nodes()) {
    if (node->facts.box.autofocus && is_control(node->facts.role) && is_usable(*node)) {
      const bool has_come = !autofocused_.contains(node->entity) && !(closed && wanted);
      wanted = !wanted || (has_come && !offered.contains(wanted)) ? node->entity : wanted;
      offered.insert(node->entity);
    }
  }
  // One that has been offered the focus before does not take it back from nobody.
  wanted = !before && !closed && autofocused_.contains(wanted) ? Entity() : wanted;
  autofocused_ = std::move(offered);

  const auto& state = media_.world().resource<UiState>();
  if (std::exchange(times_asked_, state.times_asked).value_or(0) != state.times_asked) {
    const Node* asked = usable(state.asked_focus);
    wanted = asked != nullptr && is_control(asked->facts.role) ? asked->entity : Entity();
  }
  if (!wanted && modal) {
    const std::vector<Node*> inside = focusable();
    wanted = inside.empty() ? Entity() : inside.front()->entity;
  }
  set_focus(wanted);
}

void Controller::set_focus(Entity entity) {
  if (std::exchange(focus, entity) == entity) {
    return;
  }
  armed_.reset();
  changed = true;
  if (Node* node = tree_.find(entity)) {
    reveal(*node);
  }
  if (const Node* field = edited()) {
    editor_.reset(std::string(value_of(*field).as_string()));
    field_scroll_ = 0;
    edited_at_ = time_;
  }
}

void Controller::reveal(Node& node) {
  constexpr float room_for_ring = 6;
  Area wanted = Area{{}, node.size}.grown(room_for_ring);
  for (Node* inner = &node; inner->parent != nullptr && !inner->facts.modal;
       inner = inner->parent) {
    Node& outer = *inner->parent;
    wanted = {wanted.low + inner->position, wanted.high + inner->position};
    for (int axis = 0; outer.facts.scrolls && axis < 2; ++axis) {
      float& scroll = along(outer.scroll, axis);
      scroll = std::max(scroll, along(wanted.high, axis) - along(outer.size, axis));
      scroll = std::clamp(std::min(scroll, along(wanted.low, axis)), 0.0F,
                          along(outer.scroll_range, axis));
      moved = true;
    }
    wanted = {wanted.low - outer.scroll, wanted.high - outer.scroll};
  }
}

bool Controller::move_focus(int way) {
  const std::vector<Node*> all = focusable();
  if (all.empty()) {
    return false;
  }
  const auto count = std::ssize(all);
  const auto now = std::ranges::find(all, focus, &Node::entity) - all.begin();
  set_focus(all[now == count ? (way > 0 ? 0 : count - 1) : (now + way + count) % count]->entity);
  editor_.select_all();
  rested_on_ = focus;
  rested_since_ = time_;
  return true;
}

void Controller::move_focus(Vec2 direction) {
  const Node* current = usable(focus);
  if (current == nullptr) {
    move_focus(1);
    return;
  }
  const int axis = direction.x != 0 ? 0 : 1;
  const Node* best = current;
  std::pair<bool, float> best_cost(true, std::numeric_limits<float>::infinity());
  for (const Node* node : focusable()) {
    const Vec2 between = node->area.center() - current->area.center();
    const float ahead = along(between, axis) * along(direction, axis);
    const float aside = gap_between(node->area, current->area, 1 - axis);
    const bool is_apart =
        2 * math::abs(ahead) >= along(node->area.size() + current->area.size(), axis) * 0.75F;
    // Past the end of a column, it comes round to the other end.
    const std::pair cost(ahead < 0, ahead + aside / 2 + math::abs(along(between, 1 - axis)) / 100);
    if (node != current && is_apart && (axis == 1 || (ahead > 0 && aside < ahead)) &&
        cost < best_cost) {
      best = node;
      best_cost = cost;
    }
  }
  set_focus(best->entity);
  rested_on_ = focus;
  rested_since_ = time_;
}

}  // namespace orrery::ui
