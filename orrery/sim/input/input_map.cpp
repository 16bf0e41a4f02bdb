#include <orrery/base/json/resource.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/world/devices/controls.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <algorithm>

namespace orrery {
namespace {

Result<> check_binding(const Binding& binding) {
  if (!std::ranges::contains(device_controls(), binding.control.view())) {
    return fail("unknown_control", "there is no control '{}'", binding.control.view())
        .hint(suggest(binding.control.view(), device_controls()));
  }
  return {};
}

Result<> check_map(const InputMap& map) {
  for (const Action& action : map.actions) {
    if (*map.action(action.name.view()) != &action) {
      return fail("duplicate_name", "two actions are named '{}'", action.name.view())
          .hint("Give one action all the bindings.");
    }
  }
  return {};
}

}  // namespace

Result<const Action*> InputMap::action(std::string_view name) const {
  for (const Action& known : actions) {
    if (known.name.view() == name) {
      return &known;
    }
  }
  std::vector<std::string_view> names(actions.size());
  std::ranges::transform(actions, names.begin(),
                         [](const Action& known) { return known.name.view(); });
  return fail("unknown_action", "there is no action '{}'", name)
      .hint(format_text("{}{}Actions are declared in config/input.json.", suggest(name, names),
                        names.empty() ? "" : " "));
}

void describe(Describer<ActionType>& type) {
  type.name("ActionType", "What kind of value an action has: on or off, a number, or [x, y].");
  type.values({"button", "axis", "vector"});
}

void describe(Describer<Binding>& type) {
  type.name("Binding", "A control that drives an action.");
  type.field("control", &Binding::control, "Such as \"key:w\" or \"mouse:x\".").required();
  type.field("scale", &Binding::scale,
             "What the control's value is multiplied by. A button or an axis uses only x.");
  type.check<check_binding>();
}

void describe(Describer<Action>& type) {
  type.name("Action", "Something that a player can do.");
  type.field("name", &Action::name, "What scripts and input.set call it.").required();
  type.field("type", &Action::type, "What kind of value it has.");
  type.field("bindings", &Action::bindings, "Their values add up.");
}

void describe(Describer<InputMap>& type) {
  type.name("InputMap", "A game's actions, and the controls that drive them.");
  type.field("capture_mouse", &InputMap::capture_mouse,
             "Whether a click in the window hides and holds the pointer, until Escape.");
  type.field("actions", &InputMap::actions, "Every action that the game has.");
  type.check<check_map>();
}

Result<InputMap> parse_input_map(std::string_view text) {
  ORRERY_TRY_ASSIGN(const Resource resource, parse_resource(text, "input", 1));
  return from_value<InputMap>(resource.body);
}

}  // namespace orrery
