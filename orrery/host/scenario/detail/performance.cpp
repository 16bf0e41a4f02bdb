#include <orrery/host/scenario/detail/performance.hpp>
#include <orrery/sim/script/script.hpp>

namespace orrery::detail {
namespace {

std::string title_of(const Assertion& assertion) {
  return assertion.name.empty() ? "the assertion" : format_text("'{}'", assertion.name);
}

Result<> no_divergence(const std::optional<Divergence>& divergence) {
  return divergence ? fail(divergence->to_error()) : Result<>();
}

}  // namespace

Performance::Performance(const Scenario& scenario, std::vector<Condition> conditions,
                         Session& session, const ScenarioVariant& variant,
                         const ScenarioOptions& options)
    : scenario_(scenario),
      conditions_(std::move(conditions)),
      settled_(conditions_.size()),
      orders_left_(scenario.orders),
      registry_(session.registry()),
      timeline_(session.main()),
      variant_(variant),
      options_(options),
      last_tick_(scenario.ticks) {
  if (options.sync_test) {
    sync_test_.emplace(session);
  }
}

Result<> Performance::play() {
  while (true) {
    for (std::size_t number = 0; number < conditions_.size(); ++number) {
      ORRERY_TRY(check(number));
    }
    if (timeline_.world().tick() == last_tick_) {
      break;
    }
    ORRERY_TRY(options_.check_cancelled());
    ORRERY_TRY(give_orders());
    ORRERY_TRY(timeline_.world().tick() == 0 ? variant_.prepare(timeline_) : Result<>());
    ORRERY_TRY(step());
    last_tick_ = variant_.ends(timeline_.world()) ? timeline_.world().tick() : last_tick_;
  }
  for (const Condition& condition : conditions_) {
    ORRERY_TRY(condition.check_names_were_seen(timeline_.world()));
  }
  return sync_test_ ? no_divergence(sync_test_->check()) : Result<>();
}

Result<> Performance::check(std::size_t number) {
  const Assertion& assertion = scenario_.assertions[number];
  Condition& condition = conditions_[number];
  World& world = timeline_.world();
  const std::uint64_t tick = world.tick();
  if (settled_[number] || tick < assertion.from || tick > assertion.to) {
    condition.notice_names(world);
    return {};
  }
  const Result<Verdict> verdict = condition.check(world);
  if (!verdict) {
    return fail(verdict.error()).within(format_text("at tick {}", tick));
  }
  settled_[number] = assertion.once_is_enough && verdict->holds;
  if (verdict->holds || (assertion.once_is_enough && tick < std::min(assertion.to, last_tick_))) {
    return {};
  }
  const std::string failed = assertion.once_is_enough
                                 ? format_text("{} never held from tick {} to {}",
                                               title_of(assertion), assertion.from, tick)
                                 : format_text("{} failed at tick {}", title_of(assertion), tick);
  // A name that was never found is the likelier fault.
  if (const Result<> names = condition.check_names_were_seen(world); !names) {
    return fail(names.error()).within(failed);
  }
  return fail("assertion_failed", "{}: {}{}", failed,
              assertion.once_is_enough ? "at the end, " : "", verdict->seen)
      .hint("Mend the game, or the scenario. The screenshot is of that tick.")
      .at_line(assertion.line);
}

Result<> Performance::give_orders() {
  for (; !orders_left_.empty() && orders_left_[0].tick == timeline_.world().tick();
       orders_left_ = orders_left_.subspan(1)) {
    const Order& order = orders_left_[0];
    ORRERY_TRY_ASSIGN(const Command* command, registry_.command(order.method));
    if (const Result<Value> done = timeline_.edit(*command, order.params); !done) {
      return fail(done.error())
          .within(format_text("{} at tick {}", order.method, order.tick))
          .at_line(order.line);
    }
  }
  return {};
}

Result<> Performance::step() {
  const Result<std::optional<Divergence>> stepped =
      sync_test_ ? sync_test_->step()
                 : timeline_.step().transform([] { return std::optional<Divergence>(); });
  step_failed_ = !stepped;
  ORRERY_TRY(stepped.and_then(no_divergence));
  // A frame for each tick, because an error in `update` would end a player's game too.
  World& world = timeline_.world();
  Overlay unseen;
  const Result<> updated = update_scripts(world, 1.0 / world.resource<Clock>().rate, unseen);
  return updated ? updated
                 : fail(updated.error()).within(format_text("after tick {}", world.tick()));
}

}  // namespace orrery::detail
