#include <orrery/view/ui/detail/painter.hpp>
#include <orrery/view/ui/detail/report.hpp>
#include <orrery/view/ui/interface.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/gui/module.hpp>

namespace orrery::ui {
namespace {

/// True if it moved.
bool approach(float& part, bool wanted, float step) {
  const float before = part;
  part = wanted ? std::min(part + step, 1.0F) : std::max(part - step, 0.0F);
  return part != before;
}

float step_for(const Node& node, double seconds) {
  return node.look.seconds > 0 ? static_cast<float>(seconds) / node.look.seconds : 1;
}

}  // namespace

struct Interface::State {
  explicit State(Log log) : media(std::move(log)) {}

  /// Brings widgets in and out. True if any has to be placed again.
  bool advance_presence(double seconds);
  /// Likewise for hover and the rest. True if any is still on its way.
  bool advance_states(double seconds);
  void place();

  Media media;
  Tree tree;
  Placement placement;
  Controller controller{tree, placement, media};
  std::vector<Overlay::Paint> paints;
  std::shared_ptr<const Drawing> drawing;
  /// While it is false, no node is looked at.
  bool stirring = true;
};

bool Interface::State::advance_presence(double seconds) {
  bool moved = false;
  for (Node* node : tree.nodes()) {
    const UiWidget& box = node->facts.box;
    const bool took_room = node->takes_room();
    // Coming or going takes twice as long as a change of state.
    const float step = box.transition == UiTransition::none ? 1 : step_for(*node, seconds) / 2;
    moved |= approach(node->presence, box.visible, step);
    if (node->takes_room() != took_room) {
      node->forget_layout();
    }
  }
  return moved;
}

bool Interface::State::advance_states(double seconds) {
  bool moved = false;
  for (Node* node : tree.nodes()) {
    if (is_control(node->facts.role)) {
      const float step = node->shown ? step_for(*node, seconds) : 1;
      const auto* toggle = node->as<UiToggle>();
      moved |= approach(node->on, toggle != nullptr && toggle->value, step);
      moved |= approach(node->hover, controller.is_hovered(*node), step);
      moved |= approach(node->press, controller.is_pressed(*node), 2 * step);
      moved |= approach(node->focus, controller.focus == node->entity, 2 * step);
    }
  }
  controller.changed |= moved;
  return moved;
}

void Interface::State::place() {
  placement.place(tree, media);
  controller.moved = false;
  controller.follow();
  if (std::exchange(controller.moved, false)) {
    placement.place(tree, media);
  }
  controller.changed = true;
}

Interface::Interface(Log log) : state_(std::make_unique<State>(std::move(log))) {}
Interface::~Interface() = default;

void Interface::update(const Extract& extract, const Viewing& viewing, double seconds) {
  State& state = *state_;
  const Snapshot& world = extract.ticks.current();
  const bool asked = state.media.world() && state.media.world().resource<UiState>().times_asked !=
                                                world.resource<UiState>().times_asked;
  // This goes first, while the surfaces' nodes are all still there.
  bool moved = state.placement.watch(extract, viewing);
  moved |= state.tree.follow(world, state.media.follow(world));
  moved |= (moved || state.stirring) && state.advance_presence(seconds);
  state.controller.set_picture(viewing.size);
  if (moved || asked || state.controller.moved) {
    state.place();
  } else {
    state.controller.keep_up();
  }
  state.controller.pass_time(std::min(seconds, 1.0));
  if (state.stirring || state.controller.changed) {
    // In a frame that takes no time nothing moves, though it has yet to.
    state.stirring = state.advance_states(seconds) || moved || seconds == 0;
  }
  if (state.paints != extract.overlay.paints) {
    state.paints = extract.overlay.paints;
    state.controller.changed = true;
    for (const Overlay::Paint& paint : state.paints) {
      if (state.tree.find(paint.widget) == nullptr) {
        state.media.warn(fail("wrong_kind", "a script paints into {}, which is no widget",
                              entity_label(world, paint.widget))
                             .hint("Give it a UiWidget with a size.")
                             .error());
      }
    }
  }
}

void Interface::settle(const Extract& extract, const Viewing& viewing) {
  constexpr double long_enough = 1000;
  state_->controller.forget(extract.ticks.current().resource<UiState>().focus);
  state_->controller.moved = true;
  for (Node* node : state_->tree.nodes()) {
    node->scroll = {};
    node->revealed = -1;
  }
  update(extract, viewing, long_enough);
}

std::shared_ptr<const Drawing> Interface::drawing() {
  State& state = *state_;
  if (std::exchange(state.controller.changed, false)) {
    state.drawing =
        state.placement.surfaces().empty()
            ? nullptr
            : std::make_shared<const Drawing>(
                  paint(state.tree, state.placement, state.controller, state.media, state.paints));
  }
  return state.drawing;
}

Value Interface::tree() const {
  Value rows = Value::array();
  for (const Node* node : state_->tree.nodes()) {
    if (node->shown) {
      rows.push(
          describe_widget(*node, state_->placement, state_->controller, state_->media.world()));
    }
  }
  return rows;
}

std::vector<WidgetArea> Interface::areas() const {
  std::vector<WidgetArea> found;
  for (const Surface& surface : state_->placement.surfaces()) {
    for (const Node* node : surface.stands_at ? std::span<Node* const>() : surface.nodes) {
      found.push_back(
          {node->entity, node->area.within(node->clip), node->facts.role == UiRole::group});
    }
  }
  return found;
}

bool Interface::offer(DeviceEvent& event) {
  state_->stirring = true;
  return state_->controller.offer(event);
}

void Interface::offer(const TextEvent& event) {
  state_->controller.offer(event);
}

void Interface::cancel() {
  state_->stirring = true;
  state_->controller.cancel();
}

std::vector<Request> Interface::take_requests() {
  return std::exchange(state_->controller.requests, {});
}

std::optional<std::string> Interface::take_copied() {
  return std::exchange(state_->controller.copied, std::nullopt);
}

Interface::Wants Interface::wants() const {
  const Controller& controller = state_->controller;
  Wants wants{.pointer = controller.wants_pointer(),
              .modal = state_->placement.modal() != nullptr,
              .focus = controller.focus};
  wants.keyboard = wants.modal || wants.focus || controller.popup;
  if (const Node* field = controller.edited()) {
    const FieldView view = controller.view_of(*field);
    const float x = view.left + view.shaped->caret_x(view.caret) * field->em();
    wants.caret = Area{{x, field->area.low.y}, {x + 1, field->area.high.y}};
  }
  return wants;
}

}  // namespace orrery::ui
