#include <orrery/sim/net/calls.hpp>
#include <orrery/sim/net/detail/parts.hpp>
#include <orrery/sim/net/players.hpp>
#include <orrery/sim/net/settings.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/reflect/convert.hpp>

namespace orrery {

void describe(Describer<RemoteCall>& type) {
  type.name("RemoteCall", "A call that config/network.json declares has been made.");
  type.field("name", &RemoteCall::name, "The call's.").required();
  type.field("entity", &RemoteCall::entity, "What it is about.");
  type.field("player", &RemoteCall::player, "Who made it, or 0 for the game.").at_most(max_players);
  type.field("arguments", &RemoteCall::arguments, "By the names of its fields.");
}

}  // namespace orrery

namespace orrery::net {
namespace {

Result<const CallKind*> kind_of(const WorldView& world, const RemoteCall& call) {
  return settings_of(world).and_then(
      [&](const NetworkSettings* settings) { return settings->call(call.name.view()); });
}

Result<> check_caller(const World& world, const CallKind& kind, const RemoteCall& call) {
  if (kind.from == CallSource::server && call.player != 0) {
    return fail("forbidden", "only the game makes the call '{}'", call.name.view())
        .hint("Make it in fixed_update, or in a rule.");
  }
  const bool needs_entity = kind.from == CallSource::server ? kind.to != Audience::everyone
                                                            : kind.from == CallSource::owner;
  if (needs_entity && !call.entity) {
    return fail("missing_field", "the call '{}' needs an entity", call.name.view())
        .hint("Its owner is who may make the call, or who gets it.");
  }
  if (kind.from == CallSource::owner && call.player != 0 &&
      player_of(world, call.entity) != call.player) {
    return fail("not_owner", "{} is not player {}'s", entity_label(world, call.entity), call.player)
        .hint(R"(Give it an Owner, or declare the call with "from": "anyone".)");
  }
  return {};
}

Result<Value> make_call(World& world, const RemoteCall& asked) {
  ORRERY_TRY_ASSIGN(const CallKind* kind, kind_of(world, asked));
  ORRERY_TRY(check_caller(world, *kind, asked));
  Object arguments(*kind->arguments);
  // An empty table of Lua's may come as an array.
  if (!asked.arguments.is_null() && asked.arguments != Value::array()) {
    ORRERY_TRY(from_value(*kind->arguments, arguments.data(), asked.arguments,
                          [&](const Value& reference) { return find_entity(world, reference); }));
  }
  RemoteCall call = asked;
  call.arguments = to_value(*kind->arguments, arguments.data());
  world.send(call);
  return Value::object({{"name", call.name}, {"entity", call.entity}});
}

/// With a vector as a vector, and so on.
Value typed_arguments(const CallKind& kind, const RemoteCall& call) {
  Object arguments(*kind.arguments);
  std::ignore = from_value(*kind.arguments, arguments.data(), call.arguments);
  return script_value(*kind.arguments, arguments.data());
}

Result<> call_methods(World& world) {
  if (!world.may_have_events()) {
    return {};
  }
  std::vector<ScriptCall> calls;
  for (const RemoteCall& call : world.events<RemoteCall>()) {
    const Result<const CallKind*> kind = kind_of(world, call);
    if (kind && (*kind)->from != CallSource::server && world.has<Script>(call.entity) &&
        is_ready_for(world, call.entity, call.name.view()).value_or(false)) {
      calls.push_back({call.entity, call.name, typed_arguments(**kind, call)});
      calls.back().argument.set("player", call.player);
    }
  }
  return calls.empty() ? Result<>() : call_scripts(world, calls);
}

}  // namespace

std::vector<RemoteCall> calls_to(const WorldView& world, std::uint32_t player) {
  std::vector<RemoteCall> calls;
  if (!std::ranges::contains(world.events<RemoteCall>(), 0U, &RemoteCall::player)) {
    return calls;
  }
  const Onlooker who = onlooker_of(world, player);
  const std::vector<Entity> kept = kept_from(world, who);
  for (const RemoteCall& call : world.events<RemoteCall>()) {
    const Result<const CallKind*> kind = kind_of(world, call);
    if (kind && (*kind)->from == CallSource::server &&
        is_among(world, who, (*kind)->to, call.entity) &&
        !std::ranges::binary_search(kept, call.entity)) {
      calls.push_back(call);
    }
  }
  return calls;
}

Value received_value(const WorldView& world, const RemoteCall& call) {
  const Result<const CallKind*> kind = kind_of(world, call);
  return Value::object({{"name", call.name},
                        {"entity", script_value(type_of<Entity>(), &call.entity)},
                        {"arguments", kind ? typed_arguments(**kind, call) : Value::object()}});
}

void register_calls(Registry& registry) {
  registry.add_event<RemoteCall>();
  registry.add_system("net.call_methods", Stage::events, call_methods).before("rules.fire");
  registry.add_command(
      {"net.call", Effect::inputs, "Makes a call that config/network.json declares.",
       R"({"name": "wave", "entity": "Crate", "arguments": {"times": 2}})"},
      make_call);
}

}  // namespace orrery::net
