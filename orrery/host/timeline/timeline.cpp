#include <orrery/base/json/json.hpp>
#include <orrery/host/timeline/detail/command_log.hpp>
#include <orrery/host/timeline/detail/keyframes.hpp>
#include <orrery/host/timeline/timeline.hpp>
#include <orrery/sim/script/debugger.hpp>
#include <orrery/sim/script/script_host.hpp>

namespace orrery {
namespace {

constexpr auto unobserved = [](Stage, const Wave*) {};
constexpr auto unwatched = [](World&) { return Result<bool>(false); };

}  // namespace

Result<> apply_commands(const Registry& registry, World& world,
                        std::span<const std::string> commands) {
  for (const std::string& text : commands) {
    ORRERY_TRY_ASSIGN(const Value request, parse_json(text));
    const auto parts = request.items();
    ORRERY_TRY_ASSIGN(const Command* command,
                      registry.command(parts.size() == 2 ? parts[0].as_string() : ""));
    if (const Result<Value> result = command->call(world, parts[1]); !result) {
      return fail(result.error())
          .within(format_text("replaying {} at tick {}", command->info.name, world.tick()));
    }
  }
  return {};
}

Timeline::Timeline(std::shared_ptr<const Registry> registry, const Snapshot& start,
                   const TimelineOptions& options)
    : registry_(std::move(registry)),
      world_(start),
      log_(std::make_unique<detail::CommandLog>(options.spill_folder)),
      keyframes_(std::make_unique<detail::Keyframes>(start, options.keyframe_bytes)),
      watcher_(options.watcher),
      debugger_(options.debugger),
      last_tick_(start.tick()) {}

Timeline::Timeline(Timeline& other)
    : registry_(other.registry_),
      world_(other.world_.snapshot()),
      log_(std::make_unique<detail::CommandLog>(*other.log_)),
      keyframes_(std::make_unique<detail::Keyframes>(*other.keyframes_)),
      watcher_(other.watcher_),
      debugger_(other.debugger_),
      last_tick_(other.last_tick_),
      commands_applied_(other.commands_applied_) {}

Timeline::~Timeline() = default;

std::unique_ptr<Timeline> Timeline::fork() {
  std::unique_ptr<Timeline> forked = copy();
  forked->watcher_ = nullptr;
  forked->debugger_ = nullptr;
  forked->discard_future();
  return forked;
}

std::unique_ptr<Timeline> Timeline::copy() {
  return std::unique_ptr<Timeline>(new Timeline(*this));
}

const Snapshot& Timeline::start() const {
  return keyframes_->first();
}

TimelineUsage Timeline::usage() const {
  return {keyframes_->count(), keyframes_->bytes(), log_->bytes_in_memory(), log_->bytes_on_disk()};
}

Result<Value> Timeline::edit(const Command& command, const Value& arguments) {
  // Input comes with most ticks, and never fails half done, so it is spared the snapshot.
  const Snapshot before = command.info.effect == Effect::edits ? world_.snapshot() : Snapshot();
  Result<Value> result = command.call(world_, arguments);
  if (result) {
    discard_future();
    log_->append(world_.tick(), write_json(Value::array({command.info.name, arguments})));
    commands_applied_ = true;
  } else if (before) {
    world_.restore(before);
  }
  return result;
}

Result<Value> Timeline::edit_start(const Command& command, const Value& arguments) {
  ORRERY_ASSERT(world_.tick() == start().tick(), "the world is at its first tick");
  ORRERY_TRY_ASSIGN(const auto input,
                    commands_applied_ ? commands_at(world_.tick()) : std::vector<std::string>());
  const Snapshot before = world_.snapshot();
  if (commands_applied_) {
    world_.restore(start());
  }
  Result<Value> result = command.call(world_, arguments);
  const Snapshot edited = world_.snapshot();
  if (const Result<> replayed =
          result ? apply_commands(*registry_, world_, input) : fail(result.error());
      !replayed) {
    world_.restore(before);
    return fail(replayed.error());
  }
  discard_future();
  keyframes_->restart(edited);
  return result;
}

Result<> Timeline::step(std::uint64_t ticks) {
  return run_atomically(ticks, unobserved, unwatched);
}

Result<> Timeline::step(std::uint64_t ticks, TickWatcher watch) {
  return run_atomically(ticks, unobserved, watch);
}

Result<> Timeline::step(World::StepObserver observe) {
  return run_atomically(1, observe, unwatched);
}

// A step that fails is taken back by rewinding, so one that succeeds pays for no snapshot.
Result<> Timeline::run_atomically(std::uint64_t ticks, World::StepObserver observe,
                                  TickWatcher watch) {
  const Position from = position();
  for (std::uint64_t done = 0; done < ticks; ++done) {
    if (watcher_ != nullptr) {
      watcher_->before_step(*this);
    }
    const Result<bool> ended = play_tick(observe).and_then([&](bool whole) -> Result<bool> {
      if (!whole) {
        return true;
      }
      if (watcher_ != nullptr) {
        watcher_->after_step(*this);
      }
      return watch(world_);
    });
    if (!ended) {
      take_back(from);
      return fail(ended.error()).within(format_text("tick {}", from.tick + done + 1));
    }
    if (*ended) {
      break;
    }
  }
  return {};
}

void Timeline::take_back(const Position& position) {
  last_tick_ = position.last_tick;
  keyframes_->drop_after(last_tick_);
  world_.set_replaying(true);
  if (!go_to(position.tick) || (position.commands_applied && !apply_logged())) {
    // Only hidden state makes the past fail the second time. This is the nearest whole tick.
    world_.restore(keyframes_->at_or_before(position.tick));
    commands_applied_ = false;
  }
  world_.set_replaying(false);
}

Result<> Timeline::rewind(std::uint64_t tick) {
  if (tick < start().tick() || tick > last_tick_) {
    return fail("tick_out_of_range", "this world has ticks {} to {}, and not {}", start().tick(),
                last_tick_, tick)
        .hint("Give a tick in that range; sim.step goes beyond it.");
  }
  const Snapshot before = world_.snapshot();
  const bool applied = commands_applied_;
  world_.set_replaying(true);
  Result<> arrived = go_to(tick);
  world_.set_replaying(false);
  if (!arrived) {
    world_.restore(before);
    commands_applied_ = applied;
  }
  return arrived;
}

Result<std::vector<std::string>> Timeline::commands_at(std::uint64_t tick) const {
  return log_->at(tick);
}

Result<std::optional<std::pair<Snapshot, Snapshot>>> Timeline::first_difference(Timeline& a,
                                                                                Timeline& b) {
  const std::uint64_t end = std::min(a.world_.tick(), b.world_.tick());
  const std::uint64_t from = detail::Keyframes::last_in_common(*a.keyframes_, *b.keyframes_, end);
  const std::array copies = {a.fork(), b.fork()};
  // Two moments a tick: as the step left it, and after its commands.
  for (std::uint64_t moment = 0; from + moment / 2 <= end; ++moment) {
    for (const auto& copy : copies) {
      copy->world_.set_replaying(true);
      ORRERY_TRY(moment == 0       ? copy->go_to(from)
                 : moment % 2 == 1 ? copy->apply_logged()
                                   : copy->advance(unobserved));
    }
    if (copies[0]->world_.hash() != copies[1]->world_.hash()) {
      return std::pair(copies[0]->world_.snapshot(), copies[1]->world_.snapshot());
    }
  }
  return std::nullopt;
}

Result<> Timeline::apply_logged() {
  if (std::exchange(commands_applied_, true)) {
    return {};
  }
  ORRERY_TRY_ASSIGN(const auto commands, log_->at(world_.tick()));
  return apply_commands(*registry_, world_, commands);
}

Result<> Timeline::advance(World::StepObserver observe) {
  ORRERY_TRY(apply_logged());
  ORRERY_TRY(world_.step(observe));
  commands_applied_ = false;
  last_tick_ = std::max(last_tick_, world_.tick());
  if (keyframes_->wants(world_.tick())) {
    keyframes_->add(world_.snapshot());
  }
  return {};
}

Result<bool> Timeline::play_tick(World::StepObserver observe) {
  const Position whole = position();
  for (int tries = 1;; ++tries) {
    if (debugger_ != nullptr) {
      debugger_->begin_tick(world_);
    }
    const Result<> advanced = advance(observe);
    const bool stopped = debugger_ != nullptr && debugger_->end_tick(world_);
    const auto* scripts = advanced ? nullptr : world_.services().find<ScriptHost>();
    if (!stopped && (scripts == nullptr || !scripts->recovers(advanced.error(), tries))) {
      return advanced.transform([] { return true; });
    }
    take_back(whole);
    if (stopped || world_.tick() != whole.tick) {
      return stopped ? Result<bool>(false) : fail(advanced.error());
    }
  }
}

Value Timeline::debugger_stop() {
  return debugger_ != nullptr && debugger_->halted() ? debugger_->stop(world_) : Value();
}

Result<> Timeline::go_to(std::uint64_t tick) {
  world_.restore(keyframes_->at_or_before(tick));
  commands_applied_ = false;
  while (world_.tick() < tick) {
    ORRERY_TRY(advance(unobserved));
  }
  return {};
}

void Timeline::discard_future() {
  last_tick_ = world_.tick();
  log_->drop_from(commands_applied_ ? last_tick_ + 1 : last_tick_);
  keyframes_->drop_after(last_tick_);
}

}  // namespace orrery
