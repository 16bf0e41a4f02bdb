#include <orrery/sim/input/detail/commands.hpp>
#include <orrery/world/ecs/system.hpp>

namespace orrery {
namespace {

/// Changes each player's actions, and drops those that are left at rest.
void update_actions(World& world, FunctionRef<void(const PlayerInput&, ActionState&)> update) {
  const Input before = world.resource<Input>();
  for (std::uint32_t number = 1; number <= before.players.size(); ++number) {
    PlayerInput player = before.players[number - 1];
    std::vector<ActionState> active(std::from_range, player.active);
    for (ActionState& state : active) {
      update(player, state);
    }
    std::erase_if(active,
                  [](const ActionState& state) { return state == ActionState{state.name}; });
    player.active = std::move(active);
    detail::store_player(world, number, player);
  }
}

void follow_contexts(World& world) {
  update_actions(world, [&](const PlayerInput& player, ActionState& state) {
    const auto& map = world.services().get<InputMap>();
    const Result<const Action*> action = map.action(state.name.view());
    const bool heard = action && depth_of(**action, map.in_force(player.contexts.view()));
    if (!heard && (!action || (*action)->type == ActionType::button)) {
      state.wanted = {};
    }
    detail::give_value(state, heard ? state.wanted : Vec2());
  });
}

void forget_edges(World& world) {
  update_actions(world, [](const PlayerInput&, ActionState& state) {
    state.pressed = state.released = false;
  });
}

}  // namespace

void detail::store_player(World& world, std::uint32_t number, const PlayerInput& player) {
  if (world.resource<Input>().player(number) == player) {
    return;
  }
  std::vector<PlayerInput>& players = world.edit_resource<Input>().players.edit();
  players.resize(std::max<std::size_t>(players.size(), number));
  players[number - 1] = player;
  while (!players.empty() && players.back() == PlayerInput()) {
    players.pop_back();
  }
}

Result<PlayerInput> detail::load_player(const World& world, std::uint32_t number) {
  ORRERY_TRY(world.services().get<InputMap>().check_player(number));
  return world.resource<Input>().player(number);
}

void detail::give_value(ActionState& state, Vec2 value) {
  if (value != state.value) {
    state.pressed |= !state.held();
    state.value = value;
    state.released |= !state.held();
  }
}

PlayerInput Input::player(std::uint32_t number) const {
  return number >= 1 && number <= players.size() ? players[number - 1] : PlayerInput();
}

ActionState Input::state(std::string_view action, std::uint32_t player) const {
  if (player < 1 || player > players.size()) {
    return {};
  }
  const SharedArray<ActionState>& active = players[player - 1].active;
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
  type.field("wanted", &ActionState::wanted, "What it was set to, even if its context is silent.");
}

void describe(Describer<ReboundAction>& type) {
  type.name("ReboundAction", "The controls that a player has put in place of the map's.");
  type.field("action", &ReboundAction::action, "The action.").required();
  type.field("controls", &ReboundAction::controls, "That of each binding.");
}

void describe(Describer<BindingRequest>& type) {
  type.name("BindingRequest", "What the game has asked of the window's bindings.");
  type.values({"none", "rebind", "reset"});
}

void describe(Describer<PlayerInput>& type) {
  type.name("PlayerInput", "What one player is doing.");
  type.field("active", &PlayerInput::active, "The actions that are not at rest.");
  type.field("contexts", &PlayerInput::contexts, "The stack above the default one, bottom first.");
  type.field("has_gamepad", &PlayerInput::has_gamepad, "As the window last reported.");
  type.field("rebound", &PlayerInput::rebound, "Likewise.");
  type.field("request", &PlayerInput::request, "What the window has yet to do.");
  type.field("request_action", &PlayerInput::request_action, "For which action; empty for all.");
  type.field("request_slot", &PlayerInput::request_slot, "For which of its bindings; 0 for any.");
}

void describe(Describer<Input>& type) {
  type.name("Input", "What the players are doing.");
  type.field("players", &Input::players, "From the first.");
}

void describe(Describer<Rumble>& type) {
  type.name("Rumble", "A player's gamepads are to shake.");
  detail::describe_player(type);
  type.field("low", &Rumble::low, "The strength of the slow, heavy motor.").range(0, 1);
  type.field("high", &Rumble::high, "That of the quick, light one.").range(0, 1);
  type.field("seconds", &Rumble::seconds, "For how long.").unit("s").range(0, 60).required();
}

void register_input(Registry& registry) {
  registry.add_resource<Input>();
  registry.add_event<Rumble>();
  registry.add_system("input.follow_contexts", Stage::input, follow_contexts).after("scene.change");
  registry.add_system("input.forget_edges", Stage::transforms, forget_edges)
      .after("transform.trees");
  detail::register_action_commands(registry);
  detail::register_binding_commands(registry);
}

}  // namespace orrery
