// The focus belongs to the view. The game can ask for it to move, and is told where it is.

#include <orrery/world/ecs/world.hpp>
#include <orrery/world/gui/detail/parts.hpp>
#include <orrery/world/gui/semantics.hpp>
#include <orrery/world/gui/widget.hpp>

namespace orrery::detail {
namespace {

struct UiWants {};

void describe(Describer<UiWants>& type) {
  type.name("ui.wants", "");
}

Result<Value> get_wants(World& world, const UiWants& /*asked*/) {
  const auto& state = world.resource<UiState>();
  const Entity modal = top_modal(world);
  return Value::object({{"pointer", state.wants_pointer || modal != Entity()},
                        {"keyboard", state.wants_keyboard || modal != Entity()},
                        {"focus", world.alive(state.focus) ? state.focus : Entity()},
                        {"modal", modal}});
}

struct UiFocus {
  Value widget;
};

void describe(Describer<UiFocus>& type) {
  type.name("ui.focus", "");
  type.field("widget", &UiFocus::widget, "Without one, nothing has the focus.");
}

Result<Value> ask_for_focus(World& world, const UiFocus& asked) {
  ORRERY_TRY_ASSIGN(const Entity widget,
                    asked.widget.is_null() ? Entity() : find_widget(world, asked.widget));
  auto& state = world.edit_resource<UiState>();
  state.asked_focus = widget;
  ++state.times_asked;
  return Value::object({{"widget", widget}});
}

struct UiReport {
  bool pointer = false;
  bool keyboard = false;
  Entity focus;
};

void describe(Describer<UiReport>& type) {
  type.name("ui.report", "");
  type.field("pointer", &UiReport::pointer, "Whether the pointer is on the interface.");
  type.field("keyboard", &UiReport::keyboard, "Whether the interface takes keys.");
  type.field("focus", &UiReport::focus, "The widget that has the focus.");
}

Result<Value> take_report(World& world, const UiReport& report) {
  auto& state = world.edit_resource<UiState>();
  state.wants_pointer = report.pointer;
  state.wants_keyboard = report.keyboard;
  if (std::exchange(state.focus, report.focus) != report.focus &&
      world.has<UiWidget>(report.focus)) {
    send_ui_event(world, report.focus, UiAction::focus, {});
  }
  return get_wants(world, {});
}

}  // namespace

void register_ui_focus_commands(Registry& registry) {
  registry.add_command({"ui.wants", Effect::reads,
                        "Says whether the interface takes the `pointer` and the `keyboard`, and "
                        "gives the `focus` and the `modal` in front.",
                        "{}"},
                       get_wants);
  registry.add_command(
      {"ui.focus", Effect::inputs, "Asks the window to move the focus.", R"({"widget": "Play"})"},
      ask_for_focus);
  registry.add_command(
      {"ui.report", Effect::inputs, "How a window tells the game what its interface wants.",
       R"({"pointer": true})"},
      take_report);
}

}  // namespace orrery::detail
