#include <orrery/base/json/json.hpp>
#include <orrery/host/training/detail/task.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::training {
namespace {

Result<InputMap> read_input_map(const Assets& assets) {
  constexpr std::string_view path = "config/input.json";
  const auto text = assets.text(path);
  const Result<InputMap> map = text ? parse_input_map((*text)->text) : InputMap();
  return map ? map : fail(map.error()).in_file(path);
}

Result<Vec2> input_value(const Action& input, const Value& value) {
  const bool vector = input.type == ActionType::vector;
  const Value number = value.is_boolean() ? Value(value.as_boolean() ? 1 : 0) : value;
  Result<Vec2> read = from_value<Vec2>(vector ? value : Value::array({number, 0}));
  return read ? read
              : fail("wrong_type", "the input '{}' takes {}, not {}", input.name.view(),
                     vector ? "[x, y]" : "a number, true or false", value.describe())
                    .hint(vector ? "Write it like [0, 1]." : "Write it like 1.")
                    .at_line(value.line());
}

Result<> add_choice(Control& control, const ChoiceEntry& entry, const InputMap& map,
                    const logic::Scope& scope) {
  const Value& held = entry.input.value;
  if (!held.is_null() && !held.is_object()) {
    return fail("wrong_type", "a choice's 'input' must be an object, not {}", held.describe())
        .hint(R"(Write it like {"jump": true}.)")
        .at_line(held.line());
  }
  Choice choice{entry.name};
  ORRERY_TRY_ASSIGN(choice.allowed, compile_measure(entry.condition, scope, logic::Sort::flag));
  for (const auto& [name, value] : held.members()) {
    const Result<const Action*> input = map.action(name.view());
    if (!input) {
      return fail(input.error()).at_line(value.line());
    }
    const auto place = static_cast<std::size_t>(
        std::ranges::find(control.inputs, name, &Action::name) - control.inputs.begin());
    if (place == control.inputs.size()) {
      control.inputs.push_back(**input);
    }
    choice.values.resize(control.inputs.size());
    ORRERY_TRY_ASSIGN(choice.values[place], input_value(**input, value));
  }
  control.choices.push_back(std::move(choice));
  return {};
}

Result<Control> compile_control(const ActionEntry& entry, const InputMap& map,
                                const logic::Scope& scope) {
  if (entry.input.empty() == entry.choices.empty() ||
      (entry.input.empty() && !entry.values.empty())) {
    return fail("conflicting_fields",
                "it has either an 'input', perhaps with 'values', or 'choices'")
        .hint(R"(Write it like {"input": "move"}.)");
  }
  if (entry.name.empty() || !(entry.low < entry.high)) {
    return fail("missing_field", "it needs a 'name', and a 'low' that is below its 'high'")
        .hint("One with an 'input' is named after that.");
  }
  Control control{entry};
  for (const ChoiceEntry& choice : entry.choices) {
    ORRERY_TRY(add_choice(control, choice, map, scope));
  }
  if (!entry.input.empty()) {
    ORRERY_TRY_ASSIGN(const Action* input, map.action(entry.input.view()));
    control.inputs = {*input};
    const bool is_switch = entry.values.empty() && input->type == ActionType::button;
    for (const Verbatim& given : is_switch ? SharedArray<Verbatim>{{0}, {1}} : entry.values) {
      ORRERY_TRY_ASSIGN(const Vec2 value, input_value(*input, given.value));
      control.choices.push_back({write_json(given.value), {value}});
    }
    control.width = control.choices.empty() && input->type == ActionType::vector ? 2 : 1;
  }
  for (Choice& choice : control.choices) {
    choice.values.resize(control.inputs.size());
  }
  return control;
}

Result<> check_against(const Control& control, const Control& earlier) {
  if (control.entry.name == earlier.entry.name) {
    return fail("duplicate_name", "another action has that name").hint("Give each its own.");
  }
  for (const Action& input : control.inputs) {
    if ((control.agents & earlier.agents).any() &&
        std::ranges::contains(earlier.inputs, input.name, &Action::name)) {
      return fail("conflicting_fields", "'{}' sets the input '{}' too", earlier.entry.name.view(),
                  input.name.view())
          .hint("Leave each input to one action.");
    }
  }
  return {};
}

Result<> add_control(Task& task, const ActionEntry& entry, const InputMap& map,
                     const logic::Scope& scope) {
  ORRERY_TRY_ASSIGN(Control control, compile_control(entry, map, scope));
  ORRERY_TRY_ASSIGN(control.agents, agents_named(task, entry.agents));
  for (const Control& earlier : task.controls) {
    ORRERY_TRY(check_against(control, earlier));
  }
  control.offset = std::exchange(task.action_width, task.action_width + control.width);
  task.mask_width += control.choices.size();
  task.controls.push_back(std::move(control));
  return {};
}

}  // namespace

Result<> compile_controls(Task& task, const logic::Scope& scope) {
  ORRERY_TRY_ASSIGN(const InputMap map, read_input_map(scope.assets));
  for (const Agent& agent : task.agents) {
    if (const Result<> seated = map.check_player(agent.player); !seated) {
      return fail(seated.error()).within(format_text("the agent '{}'", agent.name.view()));
    }
  }
  for (ActionEntry entry : task.file.actions) {
    entry.name = entry.name.empty() ? entry.input : entry.name;
    if (const Result<> added = add_control(task, entry, map, scope); !added) {
      return fail(added.error()).within(format_text("the action '{}'", entry.name.view()));
    }
  }
  return {};
}

}  // namespace orrery::training
