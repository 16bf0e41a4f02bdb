#include <orrery/sim/input/detail/commands.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::detail {
namespace {

Value value_of(const Action& action, Vec2 value) {
  return action.type == ActionType::vector ? to_value(value) : Value(value.x);
}

struct SetInput {
  SharedString action;
  Value value;
  std::uint32_t player = 1;
};

void describe(Describer<SetInput>& type) {
  type.name("input.set", "");
  type.field("action", &SetInput::action, "A name from config/input.json.").required();
  type.field("value", &SetInput::value,
             "true or false, a number, or [x, y], by the action's type. 0 lets go of any.")
      .required();
  describe_player(type);
}

Result<Vec2> read_value(const Action& action, const Value& value) {
  const Value number = value.is_boolean() ? Value(value.as_boolean() ? 1 : 0) : value;
  const bool vector = action.type == ActionType::vector;
  const bool lets_go = number.is_number() && number.as_number() == 0;
  Result<Vec2> read = from_value<Vec2>(vector && !lets_go ? value : Value::array({number, 0}));
  if (!read) {
    return fail("wrong_type", "action '{}' takes {}, not {}", action.name.view(),
                vector ? "[x, y]" : "a number, true or false", value.describe())
        .hint(vector ? "Write it like [0, 1]." : "Write it like 1.");
  }
  return read;
}

Result<Value> set_input(World& world, const SetInput& parameters) {
  const auto& map = world.services().get<InputMap>();
  ORRERY_TRY_ASSIGN(const Action* action, map.action(parameters.action.view()));
  ORRERY_TRY_ASSIGN(const Vec2 value, read_value(*action, parameters.value));
  ORRERY_TRY(map.check_player(parameters.player));
  const bool heard = set_action(world, *action, value, parameters.player);
  const Vec2 now = world.resource<Input>().state(action->name.view(), parameters.player).value;
  Value reply = Value::object({{"action", action->name}, {"value", value_of(*action, now)}});
  if (!heard && value != Vec2()) {
    reply.set("note", "None of its contexts is in force, so it is silent. input.get lists them.");
  }
  return reply;
}

Value stack_value(const PlayerInput& player) {
  Value stack = Value::array({default_context});
  for (const SharedString& name : player.contexts) {
    stack.push(name);
  }
  return stack;
}

struct GetInput {
  std::uint32_t player = 1;
};

void describe(Describer<GetInput>& type) {
  type.name("input.get", "");
  describe_player(type);
}

Result<Value> get_input(World& world, const GetInput& parameters) {
  const auto& map = world.services().get<InputMap>();
  ORRERY_TRY_ASSIGN(const PlayerInput player, load_player(world, parameters.player));
  Value actions = Value::object();
  for (const Action& action : map.actions) {
    const ActionState state = world.resource<Input>().state(action.name.view(), parameters.player);
    actions.set(action.name.view(), value_of(action, state.value));
  }
  return Value::object(
      {{"players", map.players},
       {"actions", actions},
       {"contexts", stack_value(player)},
       {"has_gamepad", player.has_gamepad},
       {"rebinding",
        player.request == BindingRequest::rebind ? Value(player.request_action) : Value()}});
}

template <bool Pushes>
struct ChangeContext {
  SharedString context;
  std::uint32_t player = 1;
};

template <bool Pushes>
void describe(Describer<ChangeContext<Pushes>>& type) {
  type.name(Pushes ? "input.push_context" : "input.pop_context", "");
  if (Pushes) {
    type.field("context", &ChangeContext<Pushes>::context, "A name from config/input.json.")
        .required();
  } else {
    type.field("context", &ChangeContext<Pushes>::context, "By default, the one on top.");
  }
  describe_player(type);
}

template <bool Pushes>
Result<Value> change_context(World& world, const ChangeContext<Pushes>& parameters) {
  ORRERY_TRY_ASSIGN(PlayerInput player, load_player(world, parameters.player));
  std::vector<SharedString>& stack = player.contexts.edit();
  SharedString name = parameters.context;
  if (!Pushes && name.empty()) {
    name = stack.empty() ? default_context : stack.back();
  }
  const bool was_there = std::erase(stack, name) > 0;
  if (Pushes || !was_there) {
    ORRERY_TRY(world.services().get<InputMap>().context(name.view()));
  }
  if (name.view() == default_context) {
    return fail("context_stack", "the default context stays at the bottom of the stack")
        .hint("Push and pop those that config/input.json declares.");
  }
  if (Pushes) {
    stack.push_back(name);
  } else if (!was_there) {
    return fail("context_stack", "the context '{}' is not on the stack", name.view())
        .hint("input.get lists those that are.");
  }
  store_player(world, parameters.player, player);
  return Value::object({{"contexts", stack_value(player)}});
}

Result<Value> rumble(World& world, const Rumble& parameters) {
  ORRERY_TRY(load_player(world, parameters.player));
  world.send(parameters);
  return to_value(parameters);
}

}  // namespace

void register_action_commands(Registry& registry) {
  registry.add_command({"input.set", Effect::inputs,
                        "Sets an action, as a player would. It stays so until it is set again.",
                        R"({"action": "move", "value": [0, 1]})"},
                       set_input);
  registry.add_command(
      {"input.get", Effect::reads, "Gives a player's actions, contexts and gamepad.", "{}"},
      get_input);
  registry.add_command(
      {"input.push_context", Effect::inputs,
       "Puts a context on top of a player's stack, from the next tick.", R"({"context": "menu"})"},
      change_context<true>);
  registry.add_command(
      {"input.pop_context", Effect::inputs, "Takes a context off a player's stack.", "{}"},
      change_context<false>);
  registry.add_command({"input.rumble", Effect::inputs,
                        "Shakes a player's gamepads, in place of any rumble under way.",
                        R"({"low": 0.8, "high": 0.3, "seconds": 0.2})"},
                       rumble);
}

}  // namespace orrery::detail
