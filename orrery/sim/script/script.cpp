#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/script_run.hpp>
#include <orrery/sim/script/detail/script_state.hpp>
#include <orrery/sim/script/detail/scripting.hpp>
#include <orrery/sim/script/detail/turns.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/system.hpp>

namespace orrery {
namespace {

using detail::ScriptCode;
using detail::Scripting;
using detail::ScriptRun;

Result<> check_fields(const Script& script) {
  if (!script.state.is_object()) {
    return fail("wrong_type", "Script.state must be an object, not {}", script.state.describe())
        .hint(R"(Write it like {"count": 7}.)");
  }
  if (!script.source.path.empty() && detail::language_of(script.source.path.view()) == nullptr) {
    return detail::not_a_script(script.source.path.view());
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

Result<> move_state(World& world, Entity entity, const WorldView& before) {
  const auto* run = world.get<ScriptRun>(entity);
  if (run == nullptr) {
    return {};
  }
  const std::string_view path = run->source.path.view();
  ORRERY_TRY_ASSIGN(const ScriptCode* now, Scripting::of(world).code(world, path));
  const ScriptCode* old = Scripting::of(before).code(before, path).value_or(nullptr);
  if (now == old) {
    return {};
  }
  const bool migrates = run->version != now->version;
  if (old != nullptr && !(migrates && now->methods.contains("migrate"))) {
    ORRERY_TRY(detail::check_compatible(*old, *now, world.get<Script>(entity)->state));
  }
  return detail::migrate_script(world, entity, *now);
}

Result<Value> send(World& world, const Message& message) {
  world.send(message);
  return Value::object({{"name", message.name}, {"to", message.to}});
}

}  // namespace

void describe(Describer<Script>& type) {
  type.name("Script", "Code that runs for this entity.");
  type.field("source", &Script::source, "A file in the project. Its extension says the language.")
      .asset(AssetKind::text);
  type.field(
      "state", &Script::state,
      "All that the script remembers. What is given here replaces the script's own defaults.");
  type.field("optional", &Script::optional,
             "If its language is not installed, the game plays without it, and so differently.");
  type.check<check_fields>();
}

void describe(Describer<Message>& type) {
  type.name("Message", "An event for scripts.");
  type.field("name", &Message::name, "What happened.").required();
  type.field("to", &Message::to,
             "The entity whose script gets it; without one, every script does.");
  type.field("data", &Message::data, "Anything that goes with it.");
}

void detail::describe(Describer<ScriptRun::Timer>& type) {
  type.name("ScriptTimer", "A call that a script has asked for.");
  type.field("tick", &ScriptRun::Timer::tick, "When it is due.");
  type.field("method", &ScriptRun::Timer::method, "What to call.");
  type.field("argument", &ScriptRun::Timer::argument, "What to pass.");
}

void detail::describe(Describer<ScriptRun>& type) {
  // Remove hooks run by name. This one comes before Expansion and Hierarchy, so that on_destroy
  // finds its entity still in the tree.
  type.name("ActiveScript", "Marks an entity whose script has started.");
  type.field("source", &ScriptRun::source, "The script that started.");
  type.field("timers", &ScriptRun::timers, "In the order they were asked for.");
  type.field("version", &ScriptRun::version, "Of the script that its state is meant for.");
  type.field("keys", &ScriptRun::keys, "A hash of the names that its state had defaults for.");
}

void register_scripts(Registry& registry) {
  using Running = Query<With<ScriptRun>>;
  registry.add_component<Script>().on_set(follow_edit).on_remove([](World& world, Entity entity) {
    world.remove<ScriptRun>(entity);
  });
  registry.add_component<ScriptRun>().is_derived().on_remove([](World& world, Entity entity) {
    if (Result<> ended = detail::run_on_destroy(world, entity); !ended) {
      world.report(std::move(ended).error());
    }
  });
  registry.add_event<Message>();
  registry.add_system(
      "script.step", Stage::scripts,
      [](World& world, Query<With<Script>, Without<ScriptRun>>& waiting, Running& running) {
        return detail::step_scripts(world, waiting, running);
      });
  registry.add_system("script.events", Stage::events, [](World& world, Running& running) {
    return detail::deliver_events(world, running);
  });
  registry.add_command({"event.send", Effect::inputs,
                        "Sends a Message, which reaches on_events when events are next delivered.",
                        R"({"name": "alarm", "data": {"level": 2}})"},
                       send);
}

Result<Value> script_state(const World& world, Entity entity) {
  const Script& script = *world.get<Script>(entity);
  if (world.has<ScriptRun>(entity) || script.source.path.empty() ||
      !world.services().get<ScriptHost>().enabled()) {
    return script.state;
  }
  const Result<const ScriptCode*> code =
      Scripting::of(world).code(world, script.source.path.view());
  if (!code) {
    return script.optional && code.error().code == "missing_toolchain" ? Result<Value>(script.state)
                                                                       : fail(code.error());
  }
  return detail::starting_state(world, entity, **code, script.state);
}

Value script_value(const Type& type, const void* object) {
  return detail::object_data(type, object);
}

Result<> reload_scripts(World& world, const WorldView& before) {
  if (!world.services().get<ScriptHost>().enabled()) {
    return {};
  }
  for (const Entity entity : detail::in_turn(Query<With<ScriptRun>, With<Script>>(world))) {
    if (const Result<> moved = move_state(world, entity, before); !moved) {
      return fail(moved.error()).within(entity_label(world, entity));
    }
  }
  return {};
}

Result<> update_scripts(World& world, double seconds, Overlay& overlay) {
  const Query<With<ScriptRun>> running(world);
  const Overlay before = overlay;
  for (int tries = 1;; ++tries) {
    Result<> ran = detail::run_updates(world, running, seconds, overlay);
    if (ran || !world.services().get<ScriptHost>().recovers(ran.error(), tries)) {
      return ran;
    }
    overlay = before;
  }
}

}  // namespace orrery
