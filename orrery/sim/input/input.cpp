#include <orrery/sim/input/detail/commands.hpp>
#include <orrery/world/ecs/system.hpp>

namespace orrery {
namespace {

bool is_heard(const InputMap& map, const Action& action, const PlayerInput& player) {
  return (player.contexts.empty() && action.contexts.empty()) ||
         depth_of(action, map.in_force(player.contexts.view())).has_value();
}

void drop_idle_players(std::vector<PlayerInput>& players) {
  while (!players.empty() && players.back() == PlayerInput()) {
    players.pop_back();
  }
}

/// All but its name, whose count of references the worlds of every thread share.
ActionState nameless(const ActionState& state) {
  return {{}, state.value, state.pressed, state.released, state.wanted};
}

/// Gives a player's action at `place` that state, and keeps its name. One at rest is left out.
void store_state(std::vector<PlayerInput>& players, std::uint32_t number, std::size_t place,
                 ActionState state) {
  std::vector<ActionState>& active = players[number - 1].active.edit();
  if (state != ActionState()) {
    state.name = std::move(active[place].name);
    active[place] = std::move(state);
  } else {
    active.erase(active.begin() + static_cast<std::ptrdiff_t>(place));
    drop_idle_players(players);
  }
}

/// Changes each player's actions, and writes only those that come out otherwise.
template <class Update>
void update_actions(World& world, const Update& update) {
  // Backwards, since an action that comes to rest goes, and perhaps its player with it.
  const auto players = [&] { return world.resource<Input>().players.view(); };
  for (auto number = static_cast<std::uint32_t>(players().size()); number > 0; --number) {
    for (std::size_t place = number <= players().size() ? players()[number - 1].active.size() : 0;
         place-- > 0;) {
      const PlayerInput& player = players()[number - 1];
      const ActionState& before = player.active[place];
      ActionState state = nameless(before);
      update(player, before.name.view(), state);
      if (state != nameless(before)) {
        store_state(world.edit_resource<Input>().players.edit(), number, place, state);
      }
    }
  }
}

void follow_contexts(World& world) {
  update_actions(world, [&](const PlayerInput& player, std::string_view name, ActionState& state) {
    const auto& map = world.services().get<InputMap>();
    const Result<const Action*> action = map.action(name);
    const bool heard = action && is_heard(map, **action, player);
    if (!heard && (!action || (*action)->type == ActionType::button)) {
      state.wanted = {};
    }
    detail::give_value(state, heard ? state.wanted : Vec2());
  });
}

void forget_edges(World& world) {
  update_actions(world, [](const PlayerInput&, std::string_view, ActionState& state) {
    state.pressed = state.released = false;
  });
}

}  // namespace

bool set_action(World& world, const Action& action, Vec2 value, std::uint32_t player) {
  static const PlayerInput idle;
  const auto all = world.resource<Input>().players.view();
  const PlayerInput& own = player <= all.size() ? all[player - 1] : idle;
  const bool heard = is_heard(world.services().get<InputMap>(), action, own);
  const auto* found = std::ranges::lower_bound(
      own.active, action.name.view(), {}, [](const ActionState& it) { return it.name.view(); });
  const bool known = found != own.active.end() && found->name == action.name;
  const std::ptrdiff_t place = found - own.active.begin();
  const ActionState before = known ? nameless(*found) : ActionState();
  ActionState state = before;
  // Adding zero turns -0 into 0, which would otherwise hash differently.
  value = action.type == ActionType::button ? Vec2{value.x != 0 ? 1.0F : 0.0F, 0} : value + Vec2();
  state.wanted = heard || action.type != ActionType::button ? value : Vec2();
  detail::give_value(state, heard ? value : Vec2());
  if (state != before) {
    std::vector<PlayerInput>& players = world.edit_resource<Input>().players.edit();
    if (!known) {
      players.resize(std::max<std::size_t>(players.size(), player));
      std::vector<ActionState>& active = players[player - 1].active.edit();
      active.insert(active.begin() + place, {action.name});
    }
    store_state(players, player, place, state);
  }
  return heard;
}

void detail::store_player(World& world, std::uint32_t number, const PlayerInput& player) {
  if (world.resource<Input>().player(number) == player) {
    return;
  }
  std::vector<PlayerInput>& players = world.edit_resource<Input>().players.edit();
  players.resize(std::max<std::size_t>(players.size(), number));
  players[number - 1] = player;
  drop_idle_players(players);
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
