#include <orrery/sim/script/detail/api/functions.hpp>
#include <orrery/sim/script/detail/dispatch.hpp>
#include <orrery/sim/script/detail/script_run.hpp>
#include <orrery/sim/script/detail/script_state.hpp>
#include <orrery/sim/script/detail/turns.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/identity.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

using JobKind = ScriptJob::Kind;

bool scripts_run(const World& world) {
  return world.services().get<ScriptHost>().enabled();
}

/// Neighbours mostly have the same script, so this remembers the last.
class CodeFinder {
 public:
  explicit CodeFinder(const World& world) : world_(world) {}

  Result<const ScriptCode*> find(Entity entity, const AssetRef& source) {
    if (code_ == nullptr || source.path.view() != code_->path) {
      const Result<const ScriptCode*> found =
          Scripting::of(world_).code(world_, source.path.view());
      if (!found) {
        return fail(found.error()).within(entity_label(world_, entity));
      }
      code_ = *found;
    }
    return code_;
  }

  /// Adds a job, if the entity's script has started and has the method.
  Result<> add(std::vector<ScriptJob>& jobs, Entity entity, std::string_view method,
               FunctionRef<std::span<const Value>()> arguments) {
    if (const auto* run = world_.get<ScriptRun>(entity)) {
      ORRERY_TRY_ASSIGN(const ScriptCode* code, find(entity, run->source));
      if (code->methods.contains(method)) {
        jobs.push_back({entity, code, method, arguments()});
      }
    }
    return {};
  }

 private:
  const World& world_;
  const ScriptCode* code_ = nullptr;
};

void warn_of_skipping(const World& world, std::string_view path, const Error& reason) {
  CodeShelf& shelf = *Scripting::of(world).shelf;
  const std::scoped_lock lock(shelf.mutex);
  if (const Log* log = world.services().find<Log>();
      log != nullptr && shelf.skipped.emplace(path).second) {
    log->write(Severity::warning, "script",
               fail(reason).within("an optional script is left out").error());
  }
}

Result<> start_scripts(World& world, const QueryBase& waiting) {
  CodeFinder codes(world);
  std::vector<ScriptJob> jobs;
  if (world.tick() == 0 && waiting.count() > 0) {
    world.services().get<ScriptHost>().prepare(world);
  }
  for (const Entity entity : in_turn(waiting)) {
    const Script script = *world.get<Script>(entity);
    if (script.source.path.empty()) {
      continue;
    }
    const Result<const ScriptCode*> code = codes.find(entity, script.source);
    if (!code && script.optional && code.error().code == "missing_toolchain") {
      warn_of_skipping(world, script.source.path.view(), code.error());
      continue;
    }
    ORRERY_TRY(code);
    if ((*code)->methods.contains("on_create")) {
      jobs.push_back({entity, *code, "on_create", {}, JobKind::create});
    } else if (Result<Value> state = starting_state(world, entity, **code, script.state)) {
      mark_started(world, entity, **code, *std::move(state));
    } else {
      return fail(state.error()).within(entity_label(world, entity));
    }
  }
  return run_jobs(world, jobs);
}

void add_timers(std::vector<ScriptJob>& jobs, Entity entity, const ScriptCode& code,
                const SharedArray<ScriptRun::Timer>& timers, World& world) {
  const auto is_due = [&](const ScriptRun::Timer& timer) { return timer.tick <= world.tick(); };
  // A reload may have taken a method away.
  const auto is_lost = [&](const ScriptRun::Timer& timer) {
    return is_due(timer) && !code.methods.contains(timer.method.view());
  };
  for (const ScriptRun::Timer& timer : timers) {
    if (is_due(timer) && !is_lost(timer)) {
      jobs.push_back({entity, &code, *code.methods.find(timer.method.view()),
                      std::span(&timer.argument, 1), JobKind::timer});
    }
  }
  if (const auto lost = std::ranges::find_if(timers, is_lost); lost != timers.end()) {
    if (const Log* log = world.replaying() ? nullptr : world.services().find<Log>()) {
      log->write(Severity::warning, "script",
                 fail("lost_timer", "{}: a timer is dropped, since the script has lost '{}'",
                      entity_label(world, entity), lost->method.view())
                     .hint("Keep a method until its timers have run, or start again.")
                     .in_file(code.path)
                     .error());
    }
    std::erase_if(world.edit<ScriptRun>(entity)->timers.edit(), is_lost);
  }
}

/// Timers are due at a tick of the Clock, so they move as game time falls behind it or gains.
void shift_timers(World& world, Entity entity) {
  const auto& time = world.resource<GameTime>();
  const auto shift =
      static_cast<std::int64_t>(std::floor(time.lag + 1 - time.speed) - std::floor(time.lag));
  if (shift != 0 && !world.has<RealTime>(entity)) {
    for (ScriptRun::Timer& timer : world.edit<ScriptRun>(entity)->timers.edit()) {
      timer.tick = std::max<std::int64_t>(static_cast<std::int64_t>(timer.tick) + shift, 0);
    }
  }
}

std::vector<Entity> named_by(const Type& type, const void* event) {
  std::vector<Entity> named;
  for (const Field& field : type.fields) {
    std::span<const Entity> entities;
    if (field.type->kind == TypeKind::entity) {
      entities = {static_cast<const Entity*>(field.in(event)), 1};
    } else if (field.type == &type_of<SharedArray<Entity>>()) {
      entities = static_cast<const SharedArray<Entity>*>(field.in(event))->view();
    }
    for (const Entity entity : entities) {
      if (entity && !std::ranges::contains(named, entity)) {
        named.push_back(entity);
      }
    }
  }
  return named;
}

}  // namespace

Result<> step_scripts(World& world, const QueryBase& waiting, const QueryBase& running) {
  if (!scripts_run(world)) {
    return {};
  }
  ORRERY_TRY(start_scripts(world, waiting));
  const double speed = world.resource<GameTime>().speed;
  const Value real_step = 1.0 / world.resource<Clock>().rate;
  const Value game_step = speed / world.resource<Clock>().rate;
  const std::vector<Entity> entities = in_turn(running);
  CodeFinder codes(world);
  std::vector<ScriptJob> jobs;
  jobs.reserve(entities.size());
  std::vector<SharedArray<ScriptRun::Timer>> kept;  // For the jobs' arguments.
  for (const Entity entity : entities) {
    const auto* run = world.get<ScriptRun>(entity);
    if (run == nullptr) {
      continue;
    }
    ORRERY_TRY_ASSIGN(const ScriptCode* code, codes.find(entity, run->source));
    // It comes from a saved game.
    if (run->version != code->version || run->keys != code->keys) {
      ORRERY_TRY(migrate_script(world, entity, *code));
      run = world.get<ScriptRun>(entity);
    }
    if (run != nullptr && !run->timers.empty() && speed != 1) {
      shift_timers(world, entity);
      run = world.get<ScriptRun>(entity);
    }
    const Value& step = speed == 1 || world.has<RealTime>(entity) ? real_step : game_step;
    if (speed == 0 && &step == &game_step) {
      continue;
    }
    if (run != nullptr && !run->timers.empty()) {
      add_timers(jobs, entity, *code, kept.emplace_back(run->timers), world);
    }
    if (code->steps) {
      jobs.push_back({entity, code, "fixed_update", std::span(&step, 1)});
    }
    if (code->query) {
      jobs.push_back({entity, code, "system", std::span(&step, 1), JobKind::system});
    }
  }
  return run_jobs(world, jobs);
}

Result<> deliver_events(World& world, const QueryBase& running) {
  if (!world.may_have_events() || !scripts_run(world)) {
    return {};
  }
  std::map<Entity, Value> inboxes;
  for (const SingleInfo& single : world.schema().singles()) {
    const Type* type =
        single.role == SingleInfo::Role::readable_events ? single.type->element : nullptr;
    const Items events = type != nullptr ? world.events(*type) : Items();
    for (std::size_t i = 0; i < events.count; ++i) {
      const std::byte* event = events.data + i * type->size;
      const std::vector<Entity> named = named_by(*type, event);
      Value data;
      for (const Entity entity : named.empty() ? running.entities() : named) {
        if (!running.contains(entity)) {
          continue;
        }
        if (data.is_null()) {
          data = object_data(*type, event);
          data.set("type", type->name);
        }
        inboxes.try_emplace(entity, Value::array()).first->second.push(data);
      }
    }
  }
  CodeFinder codes(world);
  std::vector<ScriptJob> jobs;
  for (const auto& [entity, events] : inboxes) {
    ORRERY_TRY(codes.add(jobs, entity, "on_events", [&] { return std::span(&events, 1); }));
  }
  return run_jobs(world, jobs);
}

Result<> run_updates(World& world, const QueryBase& running, double seconds, Overlay& overlay) {
  const Value argument = seconds;
  CodeFinder codes(world);
  std::vector<ScriptJob> jobs;
  for (const Entity entity : scripts_run(world) ? in_turn(running) : std::vector<Entity>()) {
    ORRERY_TRY(codes.add(jobs, entity, "update", [&] { return std::span(&argument, 1); }));
  }
  return run_jobs(world, jobs, &overlay);
}

Result<> run_on_destroy(World& world, Entity entity) {
  std::vector<ScriptJob> jobs;
  // One that only goes to sleep, with its cell, has lost its source first.
  if (scripts_run(world) && !world.get<ScriptRun>(entity)->source.path.empty()) {
    const Result<> added =
        CodeFinder(world).add(jobs, entity, "on_destroy", [] { return std::span<const Value>(); });
    // A saved game may name a script that the game no longer has.
    ORRERY_TRY(added || added.error().code == "missing_file" ? Result<>() : added);
  }
  return run_jobs(world, jobs);
}

Result<> migrate_script(World& world, Entity entity, const ScriptCode& code) {
  const std::uint32_t version = world.get<ScriptRun>(entity)->version;
  if (version != code.version || world.get<ScriptRun>(entity)->keys != code.keys) {
    ScriptRun& run = *world.edit<ScriptRun>(entity);
    run.version = code.version;
    run.keys = code.keys;
  }
  if (version == code.version || !code.methods.contains("migrate")) {
    return complete_state(world, entity);
  }
  const Value arguments[] = {version, world.get<Script>(entity)->state};
  world.edit<Script>(entity)->state = compatible_state(code, arguments[1]);
  ScriptJob job{entity, &code, "migrate", arguments};
  return run_jobs(world, std::span(&job, 1));
}

std::vector<Entity> in_turn(const QueryBase& query) {
  std::vector<Entity> entities = query.entities();
  if (!std::ranges::is_sorted(entities)) {
    std::ranges::sort(entities);
  }
  return entities;
}

}  // namespace orrery::detail

namespace orrery {

Result<bool> is_ready_for(const World& world, Entity entity, std::string_view method) {
  const auto* script = world.get<Script>(entity);
  if (script == nullptr || script->source.path.empty()) {
    return fail("unknown_method", "{} has no Script, so no method '{}'",
                entity_label(world, entity), method)
        .hint("Give it one.");
  }
  const auto* run = world.get<detail::ScriptRun>(entity);
  if (run == nullptr || !detail::scripts_run(world)) {
    return false;
  }
  ORRERY_TRY_ASSIGN(const auto* code, detail::CodeFinder(world).find(entity, run->source));
  if (!code->methods.contains(method)) {
    const std::vector<std::string_view> known(code->methods.begin(), code->methods.end());
    return fail("unknown_method", "{} has no method '{}'", code->path, method)
        .hint(known.empty() ? "Add it." : suggest(method, known));
  }
  return true;
}

Result<> call_scripts(World& world, std::span<const ScriptCall> calls) {
  detail::CodeFinder codes(world);
  std::vector<detail::ScriptJob> jobs;
  for (const ScriptCall& call : calls) {
    ORRERY_TRY(codes.add(jobs, call.entity, call.method.view(),
                         [&] { return std::span(&call.argument, 1); }));
  }
  return detail::run_jobs(world, jobs);
}

}  // namespace orrery
