#include <orrery/sim/script/detail/callbacks.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/system.hpp>

#include <map>

namespace orrery {
namespace {

using detail::Argument;
using detail::ScriptRun;

/// By rising index, which for a scene's entities is the order of the file.
std::vector<Entity> in_order(const QueryBase& query) {
  std::vector<Entity> entities = query.entities();
  std::ranges::sort(entities);
  return entities;
}

Result<> fire_timers(World& world, const Registry& registry, Entity entity) {
  const auto is_due = [&](const ScriptRun::Timer& timer) { return timer.tick <= world.tick(); };
  const auto* run = world.get<ScriptRun>(entity);
  if (run == nullptr || std::ranges::none_of(run->timers, is_due)) {
    return {};
  }
  const SharedArray timers = run->timers;
  std::erase_if(world.edit<ScriptRun>(entity)->timers.edit(), is_due);
  for (const ScriptRun::Timer& timer : timers) {
    if (is_due(timer)) {
      ORRERY_TRY(
          detail::run_callback(world, registry, entity, timer.method.view(), timer.argument));
    }
  }
  return {};
}

Result<> step_scripts(World& world, const Registry& registry, const QueryBase& waiting,
                      const QueryBase& running) {
  for (const Entity entity : in_order(waiting)) {
    ORRERY_TRY(detail::start_script(world, registry, entity));
  }
  const Value step = 1.0 / world.resource<Clock>().rate;
  for (const Entity entity : in_order(running)) {
    ORRERY_TRY(fire_timers(world, registry, entity));
    ORRERY_TRY(detail::run_callback(world, registry, entity, "fixed_update", step));
  }
  return {};
}

/// An event goes to each entity that its fields name, or to every script if they name none.
Result<> deliver_events(World& world, const Registry& registry, const QueryBase& running) {
  std::map<Entity, std::vector<detail::Event>> inboxes;
  for (const SingleInfo& single : world.schema().singles()) {
    const Type* type =
        single.role == SingleInfo::Role::readable_events ? single.type->element : nullptr;
    const Items events = type != nullptr ? world.events(*type) : Items();
    for (std::size_t i = 0; i < events.count; ++i) {
      const detail::Event event{type, events.data + i * type->size};
      std::vector<Entity> named;
      for (const Field& field : type->fields) {
        const Entity entity = field.type->kind == TypeKind::entity
                                  ? *static_cast<const Entity*>(field.in(event.data))
                                  : Entity();
        if (entity && !std::ranges::contains(named, entity)) {
          named.push_back(entity);
        }
      }
      for (const Entity entity : named.empty() ? running.entities() : named) {
        if (running.contains(entity)) {
          inboxes[entity].push_back(event);
        }
      }
    }
  }
  for (const auto& [entity, events] : inboxes) {
    ORRERY_TRY(detail::run_callback(world, registry, entity, "on_events", std::span(events)));
  }
  return {};
}

Result<> check_fields(const Script& script) {
  if (!script.state.is_object()) {
    return fail("wrong_type", "Script.state must be an object, not {}", script.state.describe())
        .hint(R"(Write it like {"count": 7}.)");
  }
  if (!script.source.path.empty() && !script.source.path.view().ends_with(".lua")) {
    return fail("unsupported_format", "'{}' is not in a language that this engine runs",
                script.source.path.view())
        .hint("A script is a .lua file.");
  }
  return {};
}

/// A new source starts afresh, and keeps the state. A new state is read as a scene's would be.
Result<> follow_edit(World& world, Entity entity, const void* old) {
  const auto* before = static_cast<const Script*>(old);
  if (before == nullptr || !world.has<ScriptRun>(entity)) {
    detail::pin_handles(world, entity);
    return {};
  }
  const Script now = *world.get<Script>(entity);
  if (before->source == now.source) {
    Result<> completed =
        before->state != now.state ? detail::complete_state(world, entity) : Result<>();
    if (!completed) {
      // A script may catch the error and carry on.
      world.edit<Script>(entity)->state = before->state;
    }
    return completed;
  }
  // The old script's on_destroy needs its own state, and not one that is meant for the new script.
  world.edit<Script>(entity)->state = before->state;
  world.remove<ScriptRun>(entity);
  if (before->state != now.state && world.has<Script>(entity)) {
    world.edit<Script>(entity)->state = now.state;
  }
  return {};
}

Result<Value> send(World& world, const Message& message) {
  world.send(message);
  return Value::object({{"name", message.name}, {"to", message.to}});
}

}  // namespace

void describe(Describer<Script>& type) {
  type.name("Script", "Code that runs for this entity.");
  type.field("source", &Script::source, "A .lua file in the project.").asset(AssetKind::text);
  type.field(
      "state", &Script::state,
      "All that the script remembers. What is given here replaces the script's own defaults.");
  type.check<check_fields>();
}

void describe(Describer<Message>& type) {
  type.name("Message", "An event for scripts.");
  type.field("name", &Message::name, "What happened.").required();
  type.field("to", &Message::to,
             "The entity whose script gets it; without one, every script does.");
  type.field("data", &Message::data, "Anything that goes with it.");
}

void register_scripts(Registry& registry) {
  using Running = Query<With<ScriptRun>>;
  registry.add_component<Script>().on_set(follow_edit).on_remove([](World& world, Entity entity) {
    world.remove<ScriptRun>(entity);
  });
  registry.add_component<ScriptRun>().is_derived().on_remove([&registry](World& world,
                                                                         Entity entity) {
    if (Result<> ended = detail::run_callback(world, registry, entity, "on_destroy", Argument());
        !ended) {
      world.report(std::move(ended).error());
    }
  });
  registry.add_event<Message>();
  registry.add_system(
      "script.step", Stage::scripts,
      [&registry](World& world, Query<With<Script>, Without<ScriptRun>>& waiting,
                  Running& running) { return step_scripts(world, registry, waiting, running); });
  registry.add_system("script.events", Stage::events, [&registry](World& world, Running& running) {
    return deliver_events(world, registry, running);
  });
  registry.add_command({"event.send", Effect::inputs,
                        "Sends a Message, which reaches on_events when events are next delivered.",
                        R"({"name": "alarm", "data": {"level": 2}})"},
                       send);
}

Result<Value> script_state(const World& world, Entity entity) {
  const Script& script = *world.get<Script>(entity);
  return world.has<ScriptRun>(entity) || script.source.path.empty()
             ? script.state
             : detail::starting_state(world, entity, script);
}

Result<> reload_scripts(World& world, const Assets& old) {
  for (const Entity entity : in_order(Query<With<ScriptRun>, With<Script>>(world))) {
    const std::string_view path = world.get<ScriptRun>(entity)->source.path.view();
    if (old.text(path).value_or(nullptr) !=
        world.services().get<Assets>().text(path).value_or(nullptr)) {
      ORRERY_TRY(detail::complete_state(world, entity));
    }
  }
  return {};
}

Result<> update_scripts(World& world, const Registry& registry, double seconds, Overlay& overlay) {
  for (const Entity entity : in_order(Query<With<ScriptRun>>(world))) {
    ORRERY_TRY(detail::run_callback(world, registry, entity, "update", Value(seconds), &overlay));
  }
  return {};
}

}  // namespace orrery
