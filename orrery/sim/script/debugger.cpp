#include <orrery/sim/script/debugger.hpp>
#include <orrery/sim/script/detail/dispatch.hpp>

namespace orrery {

Value ScriptDebugger::stop(World& world) {
  if (!stop_.is_null() && (&world.services() != services_ || world.hash() != hash_)) {
    stop_ = {};
    last_stop_ = {};
    furthest_ = 0;
  }
  return stop_;
}

void ScriptDebugger::ask(std::string expression, std::size_t frame) {
  question = {std::move(expression), frame};
  goal_ = Goal::stay;
}

Result<Value> ScriptDebugger::take_answer() {
  return std::exchange(question, {})
      .value_or(Question())
      .answer.value_or(
          fail("hidden_state", "the tick went another way when it was played again")
              .hint("Look for what a script keeps outside its state; --sync-test names it."));
}

void ScriptDebugger::begin_tick(World& world) {
  halted_ = false;
  watching_ = !stop(world).is_null() || !breakpoints.empty() || goal_ != Goal::breakpoint;
  if (watching_) {
    here_ = {};
    hash_ = world.hash();
    services_ = &world.services();
    world.subsystem<detail::WorldLink>().debugger = this;
  }
}

bool ScriptDebugger::end_tick(World& world) {
  if (std::exchange(watching_, false)) {
    world.subsystem<detail::WorldLink>().debugger = nullptr;
  }
  if (halted_) {
    goal_ = Goal::breakpoint;
    return true;
  }
  goal_ = goal_ == Goal::into || goal_ == Goal::over || goal_ == Goal::out ? Goal::into
                                                                           : Goal::breakpoint;
  stop_ = {};
  last_stop_ = {};
  furthest_ = 0;
  return false;
}

void ScriptDebugger::begin_callback(Entity entity, std::string_view method) {
  if (!halted_) {
    ++here_.callback;
    entity_ = entity;
    method_ = method;
  }
}

bool ScriptDebugger::stops_at(std::string_view file, int line, int depth) {
  ++here_.count;
  here_.depth = depth;
  const Place& from = last_stop_;
  if (goal_ == Goal::back || goal_ == Goal::stay) {
    halted_ = here_.count + (goal_ == Goal::back ? 1 : 0) >= from.count;
  } else if (here_.count > from.count) {
    const bool elsewhere = here_.callback != from.callback;
    halted_ = goal_ == Goal::into || (goal_ == Goal::over && (elsewhere || depth <= from.depth)) ||
              (goal_ == Goal::out && (elsewhere || depth < from.depth)) ||
              std::ranges::any_of(breakpoints, [&](const Breakpoint& point) {
                return std::cmp_equal(point.line, line) && point.file.view() == file &&
                       (!point.entity || point.entity == entity_);
              });
  }
  if (halted_) {
    last_stop_ = here_;
    furthest_ = std::max(furthest_, here_.count);
    stop_ =
        Value::object({{"file", file}, {"line", line}, {"entity", entity_}, {"callback", method_}});
  }
  return halted_;
}

void ScriptDebugger::note_frames(Value frames) {
  stop_.set("frames", std::move(frames));
}

}  // namespace orrery
