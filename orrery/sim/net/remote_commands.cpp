#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/net/networked.hpp>
#include <orrery/sim/net/players.hpp>
#include <orrery/sim/net/remote_commands.hpp>
#include <orrery/world/devices/controls.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/gui/semantics.hpp>
#include <orrery/world/reflect/convert.hpp>

#include <cmath>

namespace orrery::net {
namespace {

constexpr std::string_view players_commands[] = {
    "input.report", "input.set", "net.call", "ui.cancel", "ui.click", "ui.set", "ui.type"};

Failure not_players(const WorldView& world, Entity entity, std::uint32_t player) {
  return fail("not_owner", "{} is not player {}'s", entity_label(world, entity), player)
      .hint(format_text("It would be, with an Owner whose agent is '{}'.", agent_of(player)));
}

/// The most that the action's bindings could make it.
float strongest(const Action& action) {
  constexpr float of_a_pointer = 1e6;
  float most = action.bindings.empty() ? of_a_pointer : 1;
  for (const Binding& binding : action.bindings) {
    const std::optional<ControlKind> kind = control_kind(parts_of(binding.control.view()).back());
    const bool is_free = kind == ControlKind::movement || kind == ControlKind::position;
    most = std::max(most, is_free ? of_a_pointer : length(binding.scale.value_or(Vec2{1, 0})));
  }
  return most;
}

/// So that no program runs faster than a hand could, or overflows a game's sums.
Value within_reach(const WorldView& world, Value arguments) {
  const auto action = world.services().get<InputMap>().action(arguments["action"].as_string());
  const Value& given = arguments["value"];
  const bool is_vector = given.items().size() == 2;
  const double x = (is_vector ? given.items()[0] : given).as_number();
  const double y = is_vector ? given.items()[1].as_number() : 0;
  // A little more is rounding.
  if (const double excess = action ? std::sqrt(x * x + y * y) / strongest(**action) : 0;
      excess > 1.001) {
    arguments.set("value", is_vector ? Value::array({x / excess, y / excess}) : Value(x / excess));
  }
  return arguments;
}

}  // namespace

bool is_for_players(const NetworkSettings& settings, const CommandInfo& command) {
  return std::ranges::contains(players_commands, command.name) ||
         std::ranges::contains(settings.orders, command.name, &SharedString::view);
}

Result<Value> check_remote(const WorldView& world, std::uint32_t player, const Command& command,
                           Value arguments) {
  const std::string_view name = command.info.name;
  ORRERY_TRY_ASSIGN(const NetworkSettings* settings, settings_of(world));
  if (player == 0 || !is_for_players(*settings, command.info) || !arguments.is_object()) {
    return fail("forbidden", "a {} may not send {}", player == 0 ? "spectator" : "player", name)
        .hint(format_text(R"(A player sets its actions, uses widgets, and sends the "calls" and )"
                          R"("orders" that {} lists.)",
                          settings_path));
  }
  if (command.parameters->find_field("player") != nullptr) {
    arguments.set("player", player);
  }
  if (name.starts_with("input.")) {
    return name == "input.set" ? within_reach(world, std::move(arguments)) : arguments;
  }
  const std::vector<Entity> kept = kept_from(world, onlooker_of(world, player));
  const auto seen = [&](Entity entity) -> Result<Entity> {
    if (std::ranges::binary_search(kept, entity)) {
      return fail("unknown_entity", "player {} cannot see {}", player, to_string(entity))
          .hint("Name only what is shown.");
    }
    return entity;
  };
  const auto find_seen = [&](const Value& reference) {
    return find_entity(world, reference).and_then(seen);
  };
  Object parsed(*command.parameters);
  ORRERY_TRY(from_value(*command.parameters, parsed.data(), arguments, find_seen));
  const Value given = to_value(*command.parameters, parsed.data());
  if (name.starts_with("ui.")) {
    ORRERY_TRY_ASSIGN(const Entity widget,
                      name == "ui.cancel" ? seen(top_modal(world))
                                          : find_widget(world, given["widget"]).and_then(seen));
    if (const std::uint32_t owner = player_of(world, widget); owner != 0 && owner != player) {
      return not_players(world, widget, player);
    }
  } else if (name == "net.call") {
    ORRERY_TRY_ASSIGN(const CallKind* kind, settings->call(given["name"].as_string()));
    Object fields(*kind->arguments);
    ORRERY_TRY(given["arguments"].is_object()
                   ? from_value(*kind->arguments, fields.data(), given["arguments"], find_seen)
                   : Result<>());
  } else if (const Entity entity = given["entity"].as_entity();
             player_of(world, entity) != player) {
    return not_players(world, entity, player);
  }
  return arguments;
}

}  // namespace orrery::net
