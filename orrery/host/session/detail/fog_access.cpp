#include <orrery/host/session/detail/fog_access.hpp>
#include <orrery/sim/fog/fog.hpp>
#include <orrery/sim/gameplay/team.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/owner.hpp>

namespace orrery::detail {
namespace {

constexpr std::string_view kept_under_fog[] = {
    "act",          "input.pop_context", "input.push_context", "input.set",       "observe",
    "resource.get", "sim.cancel",        "sim.hash",           "sim.rewind",      "sim.step",
    "sim.stop",     "transaction",       "view.pick",          "view.screenshot", "world.drop",
    "world.fork",   "world.list",        "world.take"};

std::vector<Entity> owned_by(const WorldView& world, std::string_view agent) {
  std::vector<Entity> owned = Query<With<Owner>>(world).entities();
  std::erase_if(owned,
                [&](Entity entity) { return world.get<Owner>(entity)->agent.view() != agent; });
  std::ranges::sort(owned);
  return owned;
}

/// Whether one of the agent's entities has a component, such as PlayerControl, with that `player`.
bool plays_as(const WorldView& world, std::string_view agent, std::uint32_t player) {
  return std::ranges::any_of(owned_by(world, agent), [&](Entity entity) {
    return std::ranges::any_of(world.components_of(entity), [&](const Type* type) {
      const Field* field = type->find_field("player");
      return field != nullptr &&
             to_value(*field->type, field->in(world.get(entity, *type))).as_number() == player;
    });
  });
}

}  // namespace

bool is_fogged(const Caller& caller, const WorldView& world) {
  return caller.role == Role::player && has_fog(world);
}

SharedString team_of_agent(const WorldView& world, std::string_view agent) {
  for (const Entity entity : owned_by(world, agent)) {
    if (SharedString team = team_of(world, entity); !team.empty()) {
      return team;
    }
  }
  return {};
}

Result<> check_under_fog(const Caller& caller, const CommandInfo& command) {
  if (command.effect == Effect::reads || command.is_order ||
      std::ranges::contains(kept_under_fog, command.name)) {
    return {};
  }
  return fail("forbidden", "under the fog of war, the player {} may not use {}", caller.name,
              command.name)
      .hint("A player looks, steps, sets its actions, and gives orders to what it owns.");
}

Result<> check_input(const Caller& caller, World& world, const Command& command,
                     const Value& arguments) {
  if (caller.role != Role::player || (!command.info.is_order && !has_fog(world))) {
    return {};
  }
  Veil veil;
  const World& seen = veil.seen_by(world, team_of_agent(world, caller.name));
  Object parsed(*command.parameters);
  ORRERY_TRY(from_value(*command.parameters, parsed.data(),
                        arguments.is_null() ? Value::object() : arguments,
                        [&](const Value& reference) { return find_entity(seen, reference); }));
  const Value given = to_value(*command.parameters, parsed.data());
  if (const Entity entity = given["entity"].as_entity();
      command.info.is_order && owner_of(world, entity) != caller.name) {
    return fail("not_owner", "{} is not {}'s", entity_label(world, entity), caller.name)
        .hint(
            "A player gives orders only to what it spawned, or what an admin gave it with Owner.");
  }
  if (const auto player = static_cast<std::uint32_t>(given["player"].as_number());
      !command.info.is_order && !plays_as(world, caller.name, player)) {
    return fail("not_owner", "{} owns nothing that player {} controls", caller.name, player)
        .hint("Give the 'player' of your own entity, or give that entity orders.");
  }
  return {};
}

std::vector<Value> events_seen(const Caller& caller, const WorldView& world,
                               std::span<const Value> events) {
  const SharedString team = team_of_agent(world, caller.name);
  const std::vector<Entity> hidden =
      events.empty() ? std::vector<Entity>() : hidden_from(world, team);
  std::vector<Value> seen;
  for (const Value& event : events) {
    Value told = event;
    Value names = event["names"];
    bool ours = false;
    bool secret = false;
    for (const auto& [key, field] : event.members()) {
      const Entity entity = field.as_entity();
      ours |= are_allied(world, team, team_of(world, entity));
      secret |= entity && !world.alive(entity);
      if (std::ranges::binary_search(hidden, entity)) {
        secret = true;
        told.set(key.view(), {});
        if (names.is_object()) {
          names.erase(key.view());
          told.set("names", names);
        }
      }
    }
    if (ours || !secret) {
      seen.push_back(std::move(told));
    }
  }
  return seen;
}

}  // namespace orrery::detail
