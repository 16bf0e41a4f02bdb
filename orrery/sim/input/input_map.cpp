#include <orrery/base/json/resource.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/world/devices/controls.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <algorithm>
#include <ranges>

namespace orrery {
namespace {

constexpr std::size_t longest_chord = 4;

Result<> check_chord(std::span<const std::string_view> parts, std::string_view whole) {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::optional<ControlKind> kind = control_kind(parts[i]);
    if (!kind) {
      return fail("unknown_control", "there is no control '{}'", parts[i])
          .hint(suggest(parts[i], device_controls()));
    }
    if (parts.size() > longest_chord || std::ranges::count(parts, parts[i]) > 1 ||
        (i + 1 < parts.size() && *kind > ControlKind::pressure)) {
      return fail("invalid_binding", "'{}' is no chord", whole)
          .hint("Join two to four different controls, of which all but the last can be held.");
    }
  }
  return {};
}

Result<> check_binding(const Binding& binding) {
  const std::string_view whole = binding.control.view();
  const std::vector<std::string_view> parts = parts_of(whole);
  ORRERY_TRY(check_chord(parts, whole));
  const ControlKind kind = *control_kind(parts.back());
  if (binding.dead_zone && (kind == ControlKind::button || kind == ControlKind::movement ||
                            kind == ControlKind::position)) {
    return fail("invalid_binding", "'{}' has no dead zone", whole)
        .hint("Only sticks and triggers have one. Remove it.");
  }
  const Vec4 area = binding.area;
  if (area.x >= area.z || area.y >= area.w ||
      (!whole.contains("touch:") && (area.x > 0 || area.y > 0 || area.z < 1 || area.w < 1))) {
    return fail("invalid_binding", "'{}' cannot have that area", whole)
        .hint("It is for touch, and goes [left, top, right, bottom], as in [0, 0, 0.5, 1].");
  }
  return {};
}

Result<> check_action(const Action& action) {
  return check_bindings(action, action.bindings.view());
}

template <class Named>
Result<> check_unique(const SharedArray<Named>& all, std::string_view what) {
  for (const Named& one : all) {
    if (one.name.empty()) {
      return fail("missing_field", "one of the {} has an empty name", what).hint("Name it.");
    }
    if (std::ranges::count(all, one.name, &Named::name) > 1) {
      return fail("duplicate_name", "two {} are named '{}'", what, one.name.view())
          .hint("Make them one, or rename one.");
    }
  }
  return {};
}

Result<> check_references(const InputMap& map, const Action& action) {
  for (const SharedString& context : action.contexts) {
    ORRERY_TRY(map.context(context.view()));
  }
  for (const Binding& binding : action.bindings) {
    ORRERY_TRY(map.check_player(binding.player.value_or(1)));
  }
  return {};
}

Result<> check_map(const InputMap& map) {
  ORRERY_TRY(check_unique(map.actions, "actions"));
  ORRERY_TRY(check_unique(map.contexts, "contexts"));
  for (const Action& action : map.actions) {
    if (const Result<> checked = check_references(map, action); !checked) {
      return fail(checked.error()).within(format_text("action '{}'", action.name.view()));
    }
  }
  for (const std::uint32_t player : map.gamepad_order) {
    if (const Result<> checked = map.check_player(player); !checked) {
      return fail(checked.error()).within("gamepad_order");
    }
  }
  return {};
}

template <class Named>
std::string suggest_among(const SharedArray<Named>& all, std::string_view name) {
  std::vector<std::string_view> names(all.size());
  std::ranges::transform(all, names.begin(), [](const Named& one) { return one.name.view(); });
  return names.empty() ? "" : suggest(name, names) + " ";
}

}  // namespace

std::vector<std::string_view> parts_of(std::string_view control) {
  std::vector<std::string_view> parts;
  for (std::size_t plus = 0; plus != std::string_view::npos; control.remove_prefix(plus + 1)) {
    plus = control.find('+');
    parts.push_back(control.substr(0, plus));
  }
  return parts;
}

bool Binding::belongs_to(std::uint32_t who) const {
  const auto is_of_a_pad = [](std::string_view part) { return part.starts_with("pad:"); };
  return player ? *player == who
                : who == 1 || std::ranges::all_of(parts_of(control.view()), is_of_a_pad);
}

Result<> check_bindings(const Action& action, std::span<const Binding> bindings) {
  for (const Binding& binding : bindings) {
    if (action.type != ActionType::vector &&
        control_kind(parts_of(binding.control.view()).back()) >= ControlKind::stick) {
      return fail("invalid_binding", "'{}' is a vector, and the action '{}' is not",
                  binding.control.view(), action.name.view())
          .hint(R"(Give the action the type "vector", or bind one axis or direction.)");
    }
  }
  return {};
}

Result<const Action*> InputMap::action(std::string_view name) const {
  for (const Action& known : actions) {
    if (known.name.view() == name) {
      return &known;
    }
  }
  return fail("unknown_action", "there is no action '{}'", name)
      .hint(suggest_among(actions, name) + "Actions are declared in config/input.json.");
}

Result<InputContext> InputMap::context(std::string_view name) const {
  for (const InputContext& known : contexts) {
    if (known.name.view() == name) {
      return known;
    }
  }
  if (name == default_context) {
    return InputContext{name};
  }
  return fail("unknown_context", "there is no input context '{}'", name)
      .hint(suggest_among(contexts, name) + "Contexts are declared in config/input.json.");
}

Result<> InputMap::check_player(std::uint32_t player) const {
  if (player < 1 || player > players) {
    return fail("unknown_player", "there is no player {} in a game for {}", player, players)
        .hint(R"(They count from 1, up to "players" in config/input.json.)");
  }
  return {};
}

std::vector<InputContext> InputMap::in_force(std::span<const SharedString> stack) const {
  std::vector<InputContext> found;
  for (const SharedString& name : std::views::reverse(stack)) {
    // One that a reload has taken out of the map does nothing.
    found.push_back(context(name.view()).value_or(InputContext{name}));
    if (found.back().exclusive) {
      return found;
    }
  }
  found.push_back(*context(default_context));
  return found;
}

std::optional<std::size_t> depth_of(const Action& action, std::span<const InputContext> in_force) {
  for (std::size_t depth = 0; depth < in_force.size(); ++depth) {
    const SharedString& name = in_force[depth].name;
    if (action.contexts.empty() ? name.view() == default_context
                                : std::ranges::contains(action.contexts, name)) {
      return depth;
    }
  }
  return std::nullopt;
}

void describe(Describer<ActionType>& type) {
  type.name("ActionType", "What kind of value an action has: on or off, a number, or [x, y].");
  type.values({"button", "axis", "vector"});
}

void describe(Describer<Binding>& type) {
  type.name("Binding", "A control that drives an action.");
  type.field("control", &Binding::control,
             R"(Such as "key:w" or "pad:left_stick", or a chord such as "key:left_ctrl+key:s".)")
      .required();
  type.field("scale", &Binding::scale,
             "Multiplies its value: by default [1, 0], or [1, 1] for a control that is a vector.")
      .range(-1e6, 1e6);
  type.field("dead_zone", &Binding::dead_zone,
             "Less counts as 0: by default 0.15, or 0.05 for a trigger.")
      .range(0, 0.95);
  type.field("player", &Binding::player, "The one player who has it.").range(1, max_players);
  type.field("area", &Binding::area, "Where a finger must land: [left, top, right, bottom].")
      .range(0, 1);
  type.check<check_binding>();
}

void describe(Describer<Action>& type) {
  type.name("Action", "Something that a player can do.");
  type.field("name", &Action::name, "What scripts and input.set call it.").required();
  type.field("type", &Action::type, "What kind of value it has.");
  type.field("bindings", &Action::bindings, "Their values add up.");
  type.field("contexts", &Action::contexts, R"(Those in which it works; by default, "default".)");
  type.check<check_action>();
}

void describe(Describer<InputContext>& type) {
  type.name("InputContext", "A set of actions that a game switches on and off.");
  type.field("name", &InputContext::name, "What input.push_context calls it.").required();
  type.field("exclusive", &InputContext::exclusive, "It silences every context below it.");
  type.field("frees_mouse", &InputContext::frees_mouse, "It gives a captured pointer back.");
}

void describe(Describer<InputMap>& type) {
  type.name("InputMap", "A game's actions, and the controls that drive them.");
  type.field("capture_mouse", &InputMap::capture_mouse,
             "Whether a click in the window hides and holds the pointer, until Escape.");
  type.field("players", &InputMap::players, "How many may play, here or over a network.")
      .range(1, max_players);
  type.field("gamepad_order", &InputMap::gamepad_order, "The players who get gamepads, in order.");
  type.field("contexts", &InputMap::contexts, R"(Those besides "default".)");
  type.field("actions", &InputMap::actions, "Every action that the game has.");
  type.check<check_map>();
}

Result<InputMap> parse_input_map(std::string_view text) {
  ORRERY_TRY_ASSIGN(const Resource resource, parse_resource(text, "input", 1));
  return from_value<InputMap>(resource.body);
}

}  // namespace orrery
