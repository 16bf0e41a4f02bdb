// How a game and its window talk of bindings. Both sides are commands, so a replay needs no window.

#include <orrery/sim/input/detail/commands.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery::detail {
namespace {

SharedArray<SharedString> controls_of(const Action& action, const PlayerInput& player,
                                      std::uint32_t number) {
  if (const auto* own = std::ranges::find(player.rebound, action.name, &ReboundAction::action);
      own != player.rebound.end()) {
    return own->controls;
  }
  std::vector<SharedString> controls;
  for (const Binding& binding : action.bindings) {
    if (binding.belongs_to(number)) {
      controls.push_back(binding.control);
    }
  }
  return controls;
}

struct ListBindings {
  SharedString action;
  std::uint32_t player = 1;
};

void describe(Describer<ListBindings>& type) {
  type.name("input.bindings", "");
  type.field("action", &ListBindings::action, "A name from config/input.json.").required();
  describe_player(type);
}

Result<Value> list_bindings(World& world, const ListBindings& parameters) {
  ORRERY_TRY_ASSIGN(const Action* action,
                    world.services().get<InputMap>().action(parameters.action.view()));
  ORRERY_TRY_ASSIGN(const PlayerInput player, load_player(world, parameters.player));
  return Value::object({{"controls", to_value(controls_of(*action, player, parameters.player))}});
}

struct Rebind {
  SharedString action;
  std::optional<std::uint32_t> slot;
  std::uint32_t player = 1;
};

void describe(Describer<Rebind>& type) {
  type.name("input.rebind", "");
  type.field("action", &Rebind::action, "Without one, it stops waiting.");
  type.field("slot", &Rebind::slot,
             "Which of its bindings to replace, from 1. Only a button may leave it out.")
      .at_least(1);
  describe_player(type);
}

Result<> check_slot(const Action& action, std::size_t bindings, std::optional<std::uint32_t> slot) {
  if (slot ? *slot > bindings : action.type != ActionType::button) {
    return fail("out_of_range", "the action '{}' needs a slot from 1 to {}", action.name.view(),
                bindings)
        .hint("input.bindings lists them in order.");
  }
  return {};
}

Result<Value> ask_window(World& world, std::uint32_t number, PlayerInput player,
                         BindingRequest request, const SharedString& action, std::uint32_t slot) {
  player.request = request;
  player.request_action = action;
  player.request_slot = slot;
  store_player(world, number, player);
  return Value::object({{"request", to_value(request)}, {"action", action}});
}

Result<Value> rebind(World& world, const Rebind& parameters) {
  ORRERY_TRY_ASSIGN(const PlayerInput player, load_player(world, parameters.player));
  if (parameters.action.empty()) {
    return ask_window(world, parameters.player, player, BindingRequest::none, {}, 0);
  }
  ORRERY_TRY_ASSIGN(const Action* action,
                    world.services().get<InputMap>().action(parameters.action.view()));
  ORRERY_TRY(
      check_slot(*action, controls_of(*action, player, parameters.player).size(), parameters.slot));
  return ask_window(world, parameters.player, player, BindingRequest::rebind, action->name,
                    parameters.slot.value_or(0));
}

struct RequestReset {
  SharedString action;
  std::uint32_t player = 1;
};

void describe(Describer<RequestReset>& type) {
  type.name("input.request_reset", "");
  type.field("action", &RequestReset::action, "By default, all of them.");
  describe_player(type);
}

Result<Value> request_reset(World& world, const RequestReset& parameters) {
  ORRERY_TRY_ASSIGN(const PlayerInput player, load_player(world, parameters.player));
  if (!parameters.action.empty()) {
    ORRERY_TRY(world.services().get<InputMap>().action(parameters.action.view()));
  }
  return ask_window(world, parameters.player, player, BindingRequest::reset, parameters.action, 0);
}

struct Report {
  std::uint32_t player = 1;
  bool has_gamepad = false;
  SharedArray<ReboundAction> rebound;
  bool answered = false;
};

void describe(Describer<Report>& type) {
  type.name("input.report", "");
  describe_player(type);
  type.field("has_gamepad", &Report::has_gamepad, "Whether the player has one.");
  type.field("rebound", &Report::rebound, "The actions whose bindings are not the map's.");
  type.field("answered", &Report::answered, "Ends an input.rebind or input.request_reset.");
}

Result<Value> report(World& world, const Report& parameters) {
  ORRERY_TRY_ASSIGN(PlayerInput player, load_player(world, parameters.player));
  for (const ReboundAction& rebound : parameters.rebound) {
    ORRERY_TRY(world.services().get<InputMap>().action(rebound.action.view()));
  }
  player.has_gamepad = parameters.has_gamepad;
  player.rebound = parameters.rebound;
  if (parameters.answered) {
    player.request = BindingRequest::none;
    player.request_action = {};
    player.request_slot = 0;
  }
  store_player(world, parameters.player, player);
  return to_value(parameters);
}

}  // namespace

void register_binding_commands(Registry& registry) {
  registry.add_command(
      {"input.bindings", Effect::reads,
       "Lists a player's controls for an action, as the game sees them.", R"({"action": "jump"})"},
      list_bindings);
  registry.add_command(
      {"input.rebind", Effect::inputs,
       "Asks the window to bind the next thing that the player presses.", R"({"action": "jump"})"},
      rebind);
  registry.add_command({"input.request_reset", Effect::inputs,
                        "Asks the window to give a player the map's bindings again.", "{}"},
                       request_reset);
  registry.add_command({"input.report", Effect::inputs,
                        "Tells the game of a player's gamepad and bindings. The window sends it.",
                        R"({"has_gamepad": true})"},
                       report);
}

}  // namespace orrery::detail
