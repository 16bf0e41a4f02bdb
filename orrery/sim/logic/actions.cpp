// Running actions.

#include <orrery/base/log/log.hpp>
#include <orrery/sim/logic/detail/steps.hpp>

namespace orrery::logic {
namespace {

/// Actions can set off others at once, as when an effect's own add it again.
constexpr int deepest_actions = 64;

void set_local(Context& context, std::size_t slot, Datum value) {
  context.locals.resize(std::max(context.locals.size(), slot + 1));
  context.locals[slot] = std::move(value);
}

Result<bool> run_command(World& world, Context& context, const Step& step) {
  const std::optional<Value> parameters = step.argument.fill(context);
  const Result<Value> reply = parameters ? step.command->call(world, *parameters) : Value();
  if (step.local) {
    set_local(context, *step.local, Datum::of(reply.value_or(Value())));
  }
  if (!reply && reply.error().code != "refused") {
    return reply.error().file.empty() ? fail(reply.error()).within(step.command->info.name)
                                      : fail(reply.error());
  }
  return reply.has_value();
}

Result<> run_set(World& world, Context& context, const Step& step) {
  const Entity owner = step.variable != nullptr ? context.self : step.formula(context).as_entity();
  const std::optional<Value> value = step.argument.fill(context);
  if (!value || !world.alive(owner)) {
    return {};
  }
  return step.path ? step.path->write(world, owner, *value)
                   : step.book->variables.write(world, owner, *step.variable, Datum::of(*value));
}

Result<bool> run_step(World& world, Context& context, const Step& step) {
  constexpr auto done = [] { return true; };
  switch (step.kind) {
    case Step::Kind::command:
      return run_command(world, context, step);
    case Step::Kind::set:
      return run_set(world, context, step).transform(done);
    case Step::Kind::let:
      set_local(context, step.local.value_or(0), step.formula(context));
      return true;
    case Step::Kind::branch:
      return (step.formula.holds(context) ? step.body : step.otherwise).run(world, context);
    case Step::Kind::each:
      // A refusal ends only that item's turn.
      for (const Datum all = step.formula(context).as_list(); const Value& item : all.items()) {
        set_local(context, step.local.value_or(0), Datum::of(item));
        ORRERY_TRY(step.body.run(world, context));
      }
      return true;
    case Step::Kind::after:
      return delay(world, context, step, step.formula.number(context)).transform(done);
    case Step::Kind::log:
      // It is worked out either way, since it may draw on chance.
      const Datum said = Datum::of(step.argument.fill(context).value_or(Value()));
      if (const Log* log = world.replaying() ? nullptr : world.services().find<Log>()) {
        log->write(Severity::info, "rules", to_text(world, said),
                   Value::object({{"file", step.file}, {"line", step.line}}));
      }
      return true;
  }
  return true;
}

}  // namespace

Result<Actions> Actions::compile(const Value& source, const Scope& scope) {
  Actions actions;
  if (!source.is_null()) {
    ORRERY_TRY_ASSIGN(std::vector<Step> steps, compile_steps(source, scope));
    actions.steps_ = std::make_shared<const std::vector<Step>>(std::move(steps));
  }
  return actions;
}

Result<bool> Actions::run(World& world, Context& context) const {
  thread_local int depth = 0;
  for (const Step& step : steps_ != nullptr ? std::span(*steps_) : std::span<const Step>()) {
    World* const outer = std::exchange(context.stream_world, &world);
    const Result<bool> ran =
        ++depth <= deepest_actions
            ? run_step(world, context, step)
            : fail("rule_loop", "these actions have set themselves off {} deep", deepest_actions)
                  .hint("Give one of them a condition that ends it, or put it under 'after'.");
    --depth;
    context.stream_world = outer;
    if (!ran) {
      return ran.error().file.empty() ? fail({ran.error().code, ran.error().message,
                                              ran.error().hint, step.file, step.line})
                                      : ran;
    }
    if (!*ran) {
      return false;
    }
  }
  return true;
}

Result<bool> Actions::run(World& world, Entity self, std::initializer_list<Datum> locals) const {
  if (empty()) {
    return true;
  }
  Context context{world, self, locals};
  return run(world, context);
}

}  // namespace orrery::logic
