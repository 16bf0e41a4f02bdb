#pragma once

#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/snippet.hpp>

#include <variant>

namespace orrery::detail {

/// On an entity whose script has started.
struct ScriptRun {
  struct Timer {
    std::uint64_t tick = 0;
    SharedString method;
    Value argument;
  };

  AssetRef source;  ///< Kept for on_destroy, by when the Script may name another.
  SharedArray<Timer> timers;
};

void describe(Describer<ScriptRun::Timer>& type);
void describe(Describer<ScriptRun>& type);

struct Event {
  const Type* type;
  const void* data;
};

using Argument = std::variant<Value, std::span<const Event>>;

/// What a callback can reach while it runs.
struct Call {
  World& world;
  const Registry& registry;
  Entity entity;
  std::string_view path;
  Overlay* overlay = nullptr;         ///< Only in `update`, which may change nothing else.
  std::vector<Entity> doomed;         ///< To despawn when the callback has returned.
  SnippetOutcome* snippet = nullptr;  ///< Only in a snippet: for what it prints and looks up.
  bool read_only_snippet = false;
};

/// The Script's state, with the defaults that it lacks and the rest read as their kinds.
Result<Value> starting_state(const World& world, Entity entity, const Script& script);

/// Makes that the Script's state.
Result<> complete_state(World& world, Entity entity);

/// For a script that has not started. A handle that stands for an entity becomes one now, because
/// as text it would name another after a save and a load.
void pin_handles(World& world, Entity entity);

/// Completes the state, and calls on_create.
Result<> start_script(World& world, const Registry& registry, Entity entity);

/// Does nothing unless the entity's script has started, and has the method.
Result<> run_callback(World& world, const Registry& registry, Entity entity,
                      std::string_view method, const Argument& argument,
                      Overlay* overlay = nullptr);

}  // namespace orrery::detail
