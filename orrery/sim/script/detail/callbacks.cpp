#include <orrery/base/log/log.hpp>
#include <orrery/sim/script/detail/callbacks.hpp>
#include <orrery/sim/script/detail/vm_pool.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/prefab.hpp>

namespace orrery::detail {
namespace {

/// An on_destroy that despawns another scripted entity runs that one's inside its own.
constexpr int max_nesting = 200;

/// Reads an override as the kind of thing that its default is, so that a scene can say [1, 2, 3]
/// for a vector, "Door" for an entity, and 2 for 2.0.
Result<Value> like_default(const WorldView& world, Entity owner, const Value& fallback,
                           const Value& given) {
  const std::string_view tag =
      fallback.members().size() == 1 ? fallback.members()[0].key.view() : "";
  if (tag == entity_tag && given.is_string()) {
    return find_entity_near(world, owner, given).transform([](Entity entity) {
      return Value::object({{entity_tag, entity}});
    });
  }
  if ((tag.starts_with("$vec") || tag == "$quat") && given.is_array()) {
    const Value& parts = fallback[tag];
    if (given.items().size() != parts.items().size() ||
        !std::ranges::all_of(given.items(), &Value::is_number)) {
      return fail("wrong_type", "it must be {} numbers, like its default", parts.items().size())
          .hint("Correct it in the entity's Script.state.");
    }
    return Value::object({{tag, given}});
  }
  if (fallback.kind() == Value::Kind::integer && given.to_integer()) {
    return *given.to_integer();
  }
  return fallback.kind() == Value::Kind::number && given.is_number() ? Value(given.as_number())
                                                                     : given;
}

void warn_of_misspelling(const World& world, Entity entity, const Value& defaults,
                         std::string_view key) {
  std::vector<std::string_view> known;
  for (const Member& member : defaults.members()) {
    known.push_back(member.key.view());
  }
  const Log* log = world.replaying() ? nullptr : world.services().find<Log>();
  if (const std::string hint = suggest(key, known); log != nullptr && hint.starts_with("Did")) {
    log->write(Severity::warning, "script",
               format_text("{}: its script declares no state '{}'. {}", entity_label(world, entity),
                           key, hint));
  }
}

bool scripts_run(const World& world) {
  return world.services().get<ScriptHost>().enabled();
}

Result<> invoke(Call& call, std::string_view method, const Argument& argument) {
  World& world = call.world;
  const auto* script = world.get<Script>(call.entity);
  const Value state = script != nullptr ? script->state : Value::object();
  ORRERY_TRY_ASSIGN(const auto text, world.services().get<Assets>().text(call.path));
  const VmPool::Lease vm(world.services().get<ScriptHost>().pool(),
                         call.overlay != nullptr ? VmPool::Use::view : VmPool::Use::simulation);
  ORRERY_TRY_ASSIGN(Value after, vm->invoke(call, *text, method, state, argument));
  if (after != state && world.has<Script>(call.entity)) {
    world.edit<Script>(call.entity)->state = std::move(after);
  }
  return {};
}

}  // namespace

void describe(Describer<ScriptRun::Timer>& type) {
  type.name("ScriptTimer", "A call that a script has asked for.");
  type.field("tick", &ScriptRun::Timer::tick, "When it is due.");
  type.field("method", &ScriptRun::Timer::method, "What to call.");
  type.field("argument", &ScriptRun::Timer::argument, "What to pass.");
}

void describe(Describer<ScriptRun>& type) {
  // Remove hooks run by name. This one comes before Expansion and Hierarchy, so that on_destroy
  // finds its entity still in the tree.
  type.name("ActiveScript", "Marks an entity whose script has started.");
  type.field("source", &ScriptRun::source, "The script that started.");
  type.field("timers", &ScriptRun::timers, "In the order they were asked for.");
}

Result<Value> starting_state(const World& world, Entity entity, const Script& script) {
  if (!scripts_run(world)) {
    return script.state;
  }
  ORRERY_TRY_ASSIGN(const auto text,
                    world.services().get<Assets>().text(script.source.path.view()));
  const VmPool::Lease vm(world.services().get<ScriptHost>().pool(), VmPool::Use::simulation);
  ORRERY_TRY_ASSIGN(const Value defaults, vm->defaults(script.source.path.view(), *text));
  Value state = defaults;
  for (const Member& member : script.state.members()) {
    const Result<Value> value =
        like_default(world, entity, defaults[member.key.view()], member.value);
    if (!value) {
      return fail(value.error())
          .within(format_text("state.{}", member.key.view()))
          .in_file(script.source.path.view());
    }
    if (defaults.find(member.key.view()) == nullptr) {
      warn_of_misspelling(world, entity, defaults, member.key.view());
    }
    state.set(member.key.view(), *value);
  }
  return state;
}

Result<> complete_state(World& world, Entity entity) {
  ORRERY_TRY_ASSIGN(Value state, starting_state(world, entity, *world.get<Script>(entity)));
  world.edit<Script>(entity)->state = std::move(state);
  return {};
}

void pin_handles(World& world, Entity entity) {
  const Script script = *world.get<Script>(entity);
  for (const auto& [key, value] : script.state.members()) {
    if (!parse_entity(value.as_string())) {
      continue;
    }
    // A script that does not load is reported when it starts.
    const Script alone{script.source, Value::object({{key, value}})};
    if (const Result<Value> state = starting_state(world, entity, alone)) {
      world.edit<Script>(entity)->state.set(key.view(), (*state)[key.view()]);
    }
  }
}

Result<> start_script(World& world, const Registry& registry, Entity entity) {
  const auto* script = world.get<Script>(entity);
  if (script == nullptr || script->source.path.empty() || !scripts_run(world)) {
    return {};
  }
  const AssetRef source = script->source;
  if (const Result<> completed = complete_state(world, entity); !completed) {
    return fail(completed.error()).within(entity_label(world, entity));
  }
  world.add(entity, ScriptRun{source});
  return run_callback(world, registry, entity, "on_create", Argument());
}

Result<> run_callback(World& world, const Registry& registry, Entity entity,
                      std::string_view method, const Argument& argument, Overlay* overlay) {
  thread_local int nesting = 0;
  const auto* run = world.get<ScriptRun>(entity);
  if (run == nullptr || !scripts_run(world)) {
    return {};
  }
  const SharedString path = run->source.path;
  if (nesting == max_nesting) {
    return fail("script_error", "more than {} scripts are despawning each other at once",
                max_nesting)
        .hint("Despawn the rest from fixed_update, or with self:after.")
        .in_file(path.view());
  }
  Call call{world, registry, entity, path.view(), overlay};
  ++nesting;
  const Result<> outcome = invoke(call, method, argument);
  if (outcome) {
    world.despawn_many(call.doomed);
  }
  --nesting;
  return outcome ? world.take_reported()
                 : fail(outcome.error())
                       .within(format_text("{}, in {}", entity_label(world, entity), method));
}

}  // namespace orrery::detail
