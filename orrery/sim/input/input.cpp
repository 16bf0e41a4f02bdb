#include <orrery/sim/input/input.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {
namespace {

struct SetInput {
  SharedString action;
  Value value;
};

void describe(Describer<SetInput>& type) {
  type.name("input.set", "");
  type.field("action", &SetInput::action, "A name from config/input.json.").required();
  type.field("value", &SetInput::value,
             "true or false, a number, or [x, y], by the action's type. 0 lets go of any.")
      .required();
}

Result<Vec2> read_value(const Action& action, const Value& value) {
  const Value number = value.is_boolean() ? Value(value.as_boolean() ? 1 : 0) : value;
  const bool vector = action.type == ActionType::vector;
  const bool lets_go = number.is_number() && number.as_number() == 0;
  const Result<Vec2> read =
      from_value<Vec2>(vector && !lets_go ? value : Value::array({number, 0}));
  if (!read) {
    return fail("wrong_type", "action '{}' takes {}, not {}", action.name.view(),
                vector ? "[x, y]" : "a number, true or false", value.describe())
        .hint(vector ? "Write it like [0, 1]." : "Write it like 1.");
  }
  // Adding zero turns -0 into 0, which would otherwise hash differently.
  return action.type == ActionType::button ? Vec2{read->x != 0 ? 1.0F : 0.0F, 0} : *read + Vec2();
}

Result<Value> set_input(World& world, const SetInput& parameters) {
  ORRERY_TRY_ASSIGN(const Action* action,
                    world.services().get<InputMap>().action(parameters.action.view()));
  ORRERY_TRY_ASSIGN(const Vec2 value, read_value(*action, parameters.value));
  if (world.resource<Input>().state(action->name.view()).value != value) {
    std::vector<ActionState>& active = world.edit_resource<Input>().active.edit();
    auto state =
        std::ranges::lower_bound(active, action->name.view(), {},
                                 [](const ActionState& other) { return other.name.view(); });
    if (state == active.end() || state->name != action->name) {
      state = active.insert(state, {action->name});
    }
    state->pressed |= !state->held();
    state->value = value;
    state->released |= !state->held();
  }
  return Value::object(
      {{"action", action->name},
       {"value", action->type == ActionType::vector ? to_value(value) : Value(value.x)}});
}

void forget_edges(Write<Input> input) {
  if (std::ranges::any_of(input.read().active, [](const ActionState& state) {
        return state.pressed || state.released;
      })) {
    std::vector<ActionState>& active = input->active.edit();
    std::erase_if(active, [](const ActionState& state) { return !state.held(); });
    for (ActionState& state : active) {
      state.pressed = state.released = false;
    }
  }
}

}  // namespace

ActionState Input::state(std::string_view action) const {
  const auto* found =
      std::ranges::find(active, action, [](const ActionState& other) { return other.name.view(); });
  return found != active.end() ? *found : ActionState();
}

void describe(Describer<ActionState>& type) {
  type.name("ActionState", "An action in this tick.");
  type.field("name", &ActionState::name, "The action.");
  type.field("value", &ActionState::value, "A button or an axis uses x.");
  type.field("pressed", &ActionState::pressed, "Whether it left rest since the last tick.");
  type.field("released", &ActionState::released, "Whether it came to rest since the last tick.");
}

void describe(Describer<Input>& type) {
  type.name("Input", "What the player is doing.");
  type.field("active", &Input::active, "The actions that are not at rest.");
}

void register_input(Registry& registry) {
  registry.add_resource<Input>();
  registry.add_system("input.forget_edges", Stage::transforms, forget_edges)
      .after("transform.trees");
  registry.add_command({"input.set", Effect::inputs,
                        "Sets an action, as a player would. It stays so until it is set again.",
                        R"({"action": "move", "value": [0, 1]})"},
                       set_input);
}

}  // namespace orrery
