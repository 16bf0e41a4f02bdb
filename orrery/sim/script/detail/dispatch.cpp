#include <orrery/sim/script/debugger.hpp>
#include <orrery/sim/script/detail/dispatch.hpp>
#include <orrery/sim/script/detail/script_run.hpp>
#include <orrery/sim/script/detail/script_state.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/world/ecs/identity.hpp>

namespace orrery::detail {
namespace {

/// An on_destroy that despawns another scripted entity runs that one's inside its own.
constexpr int max_nesting = 200;
/// After a batch has ended early, the next has twice as many jobs as that ran, and at least these.
constexpr std::size_t smallest_batch = 8;

Result<> run_on(Dispatch& dispatch, Machine& machine, const ScriptJob& job, const Value& state) {
  const ScriptCode& code = *job.code;
  Callback callback{code.name(),
                    job.method,
                    job.entity,
                    dispatch.world_number,
                    &state,
                    job.arguments,
                    nullptr,
                    dispatch.port.read_only,
                    dispatch.port.debugger};
  dispatch.begin(job, state);
  if (job.kind == ScriptJob::Kind::system) {
    ORRERY_TRY_ASSIGN(callback.columns, machine.columns.gather(dispatch.world, code));
  }
  ORRERY_TRY_ASSIGN(Value after, machine.interpreter->invoke(dispatch.port, callback));
  dispatch.keep_state(job, state, std::move(after));
  return callback.columns != nullptr ? machine.columns.scatter(dispatch.world, code) : Result<>();
}

/// Likewise run_batch, in this process.
Result<Progress> run_here(Dispatch& dispatch, std::span<const ScriptJob> jobs) {
  const ApiCatalog& catalog = dispatch.port.catalog();
  const MachinePool::Lease machine =
      dispatch.scripting.machines->lend(*jobs[0].code->language, dispatch.use(), catalog);
  const ScriptCode* loaded = nullptr;
  std::size_t done = 0;
  while (done < jobs.size() && !dispatch.port.has_doomed()) {
    const ScriptJob& job = jobs[done++];
    if (!dispatch.is_due(job)) {
      continue;
    }
    if (std::exchange(loaded, job.code) != job.code) {
      if (const Result<> ready = Scripting::load(*machine, *job.code, catalog); !ready) {
        return dispatch.blame(job, ready.error());
      }
    }
    ORRERY_TRY_ASSIGN(const Value state, dispatch.state_for(job));
    if (const Result<> ran = run_on(dispatch, *machine, job, state); !ran) {
      return dispatch.blame(job, ran.error());
    }
  }
  return Progress{done};
}

Result<> run_in_order(Dispatch& dispatch, std::span<const ScriptJob> jobs) {
  while (!jobs.empty()) {
    const ScriptCode& first = *jobs[0].code;
    std::span alike(jobs.begin(), std::ranges::find_if(jobs, [&](const ScriptJob& job) {
                      return job.code->language != first.language || job.code->build != first.build;
                    }));
    jobs = jobs.subspan(alike.size());
    for (std::size_t size = alike.size(); !alike.empty();) {
      ORRERY_TRY_ASSIGN(const Progress progress,
                        first.hosted
                            ? run_batch(dispatch, alike.first(std::min(size, alike.size())))
                            : run_here(dispatch, alike));
      ORRERY_TRY(dispatch.settle());
      alike = alike.subspan(progress.done);
      size = std::max({2 * progress.done, smallest_batch, progress.cut_short ? 0 : size});
    }
  }
  return {};
}

}  // namespace

Result<> run_jobs(World& world, std::span<ScriptJob> jobs, Overlay* overlay) {
  thread_local int nesting = 0;
  if (jobs.empty()) {
    return {};
  }
  if (nesting == max_nesting) {
    return fail("script_error", "more than {} scripts are despawning each other at once",
                max_nesting)
        .hint("Despawn the rest from fixed_update, or from a timer.")
        .in_file(jobs[0].code->path);
  }
  constexpr auto language = [](const ScriptJob& job) { return job.code->language; };
  if (!std::ranges::is_sorted(jobs, {}, language)) {
    std::ranges::stable_sort(jobs, {}, language);
  }
  Dispatch dispatch(world, overlay);
  ++nesting;
  Result<> outcome = run_in_order(dispatch, jobs);
  --nesting;
  return outcome;
}

void mark_started(World& world, Entity entity, const ScriptCode& code, Value state) {
  warn_of_misspellings(world, entity, code, world.get<Script>(entity)->state);
  Script& script = *world.edit<Script>(entity);
  script.state = std::move(state);
  world.add(entity, ScriptRun{.source = script.source, .version = code.version, .keys = code.keys});
}

Dispatch::Dispatch(World& subject, Overlay* overlay)
    : world(subject),
      scripting(Scripting::of(subject)),
      port(subject, scripting.catalog(registry_of(subject))),
      world_number(subject.subsystem<WorldLink>().number) {
  port.overlay = overlay;
  port.debugger = subject.subsystem<WorldLink>().debugger;
  port.read_only = overlay != nullptr;
}

bool Dispatch::is_due(const ScriptJob& job) const {
  if (job.kind != ScriptJob::Kind::create) {
    return world.has<ScriptRun>(job.entity);
  }
  const auto* script = world.get<Script>(job.entity);
  return script != nullptr && !script->source.path.empty() && !world.has<ScriptRun>(job.entity) &&
         scripting.code(world, script->source.path.view()).value_or(nullptr) == job.code;
}

Result<Value> Dispatch::state_for(const ScriptJob& job) const {
  const auto* script = world.get<Script>(job.entity);
  if (job.kind != ScriptJob::Kind::create) {
    return script != nullptr ? script->state : Value::object();
  }
  Result<Value> state = starting_state(world, job.entity, *job.code, script->state);
  return state ? state : fail(state.error()).within(entity_label(world, job.entity));
}

void Dispatch::begin(const ScriptJob& job, const Value& state) {
  port.entity = job.entity;
  port.code = job.code;
  port.path = job.code->path;
  if (port.debugger != nullptr) {
    port.debugger->begin_callback(job.entity, job.method);
  }
  if (job.kind == ScriptJob::Kind::create) {
    mark_started(world, job.entity, *job.code, state);
  } else if (job.kind == ScriptJob::Kind::timer) {
    std::vector<ScriptRun::Timer>& timers = world.edit<ScriptRun>(job.entity)->timers.edit();
    const auto due = std::ranges::find_if(
        timers, [&](const ScriptRun::Timer& timer) { return timer.tick <= world.tick(); });
    timers.erase(due, due == timers.end() ? due : due + 1);
  }
}

void Dispatch::keep_state(const ScriptJob& job, const Value& before, Value after) {
  if (port.read_only) {
    return;
  }
  if (job.code->language->typed_state) {
    Value merged = before;
    for (const Member& member : after.members()) {
      merged.set(member.key.view(), member.value);
    }
    after = std::move(merged);
  }
  if (after != before && world.has<Script>(job.entity)) {
    world.edit<Script>(job.entity)->state = std::move(after);
  }
}

Result<> Dispatch::settle() {
  if (port.has_doomed()) {
    world.despawn_many(port.take_doomed());
  }
  return world.take_reported();
}

Failure Dispatch::blame(const ScriptJob& job, const Error& error) const {
  return fail(finish_error(error, *job.code))
      .within(format_text("{}, in {}", entity_label(world, job.entity), job.method));
}

}  // namespace orrery::detail
