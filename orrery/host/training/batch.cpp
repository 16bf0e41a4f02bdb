#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/platform/file.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/host/training/detail/batch_state.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/world/ecs/game_time.hpp>

#include <numeric>

namespace orrery {
namespace {

using training::Slot;

constexpr std::size_t most_observation_bytes = std::size_t{4} << 30;

/// Below 2^53, so that it is a number in any JSON.
std::uint64_t seed_after(std::uint64_t seed) {
  return Random::stream(seed, "episode").next() >> 11;
}

Result<> check_size(const training::Task& task, std::size_t worlds, std::size_t agents) {
  std::size_t bytes = 0;
  for (const training::Sensor& sensor : task.sensors) {
    bytes += sensor.bytes * agents * worlds;
  }
  if (bytes > most_observation_bytes) {
    return fail("too_large", "the observations of {} worlds take {} MB, and the limit is {}",
                worlds, bytes >> 20, most_observation_bytes >> 20)
        .hint("Use fewer worlds, or smaller images.");
  }
  return {};
}

/// A small world's tick is mostly a wait for memory. So each thread keeps to the same worlds, and
/// begins with those that it had last, which its cache still holds. One that ends early helps the
/// others.
void sweep_in_lanes(Scheduler& scheduler, std::size_t count, bool backwards,
                    FunctionRef<void(std::size_t, int)> fetch,
                    FunctionRef<void(std::size_t)> work) {
  struct alignas(64) Lane {
    std::atomic<std::size_t> taken = 0;
  };
  std::vector<Lane> lanes(std::min<std::size_t>(scheduler.threads(), count));
  const std::size_t run =
      std::clamp<std::size_t>(count / (std::size_t{8} * scheduler.threads()), 1, 64);
  scheduler.parallel_for("environments", lanes.size(), 1, [&](std::size_t own, std::size_t) {
    for (std::size_t turn = 0; turn < lanes.size(); ++turn) {
      const std::size_t lane = (own + turn) % lanes.size();
      const std::size_t first = count * lane / lanes.size();
      const std::size_t size = count * (lane + 1) / lanes.size() - first;
      for (std::size_t at = 0; (at = lanes[lane].taken.fetch_add(run)) < size;) {
        for (const std::size_t end = std::min(at + run, size); at < end; ++at) {
          const auto place = [&](std::size_t step) {
            return first + (backwards ? size - 1 - step : step);
          };
          for (int level = 0; level < 4; ++level) {
            if (const std::size_t ahead = at + 4 - level; ahead < end) {
              fetch(place(ahead), level);
            }
          }
          work(place(at));
        }
      }
    }
  });
}

}  // namespace

Result<> EnvironmentBatch::State::check_index(std::size_t index) const {
  if (index >= slots.size()) {
    return fail("unknown_world", "there is no world {}", index)
        .hint(format_text("Give one from 0 to {}.", slots.size() - 1));
  }
  return {};
}

// It looks at a slot only if it must, since another thread's cache has that.
Result<> EnvironmentBatch::State::check_step(std::size_t index, std::span<const float> actions,
                                             bool restarts) const {
  const Slot::Phase& phase = slots[index].phase;
  if ((worlds_begun < slots.size() && phase == Slot::Phase::unused) ||
      (!restarts && phase == Slot::Phase::ended)) {
    return fail("reset_needed", "the episode has {}",
                phase == Slot::Phase::unused ? "not begun" : "ended")
        .hint("Call reset first.");
  }
  for (std::size_t seat = 0; seat < played.size(); ++seat) {
    const Result<> checked =
        check_action(task(), played[seat], actions.subspan(seat * task().action_width));
    if (!checked && phase == Slot::Phase::playing) {
      return played.size() > 1
                 ? fail(checked.error()).within(task().agents[played[seat]].name.view())
                 : checked;
    }
  }
  return {};
}

Result<> EnvironmentBatch::State::sense_world(std::size_t index, bool first) {
  Slot& slot = slots[index];
  for (std::size_t seat = 0; seat < played.size(); ++seat) {
    World* seen = slot.world.get();
    if (task().file.fog) {
      if (slot.outlooks.size() == seat) {
        slot.outlooks.push_back(std::make_unique<training::Outlook>());
        slot.seen.push_back(nullptr);
      }
      seen = slot.seen[seat] = &slot.outlooks[seat]->of(task(), *seen, played[seat]);
    }
    if (first) {
      training::Standpoint whole(task(), *slot.world, played[seat]);
      ORRERY_TRY(check_formulas(whole));
    }
    training::Standpoint standpoint(task(), *seen, played[seat]);
    ORRERY_TRY(sense(standpoint, readings, index * played.size() + seat));
  }
  slot.changed = true;
  return {};
}

void EnvironmentBatch::State::fail_world(std::size_t index, Error error) {
  Slot& slot = slots[index];
  if (error.hint.contains("sim.stop")) {
    error.hint = "Mend the script, and open the environment again.";
  }
  slot.failure =
      std::make_unique<Error>(fail(std::move(error))
                                  .within(format_text("the episode of seed {}", slot.record.seed))
                                  .error());
  has_failures = true;
  slot.phase = Slot::Phase::ended;
  // It may be stuck in the middle of a tick.
  slot.world->restore(course.start);
  for (std::size_t row = index * played.size(); row < (index + 1) * played.size(); ++row) {
    readings.rewards[row] = 0;
    readings.terminated[row] = 0;
    readings.truncated[row] = 1;
  }
}

void EnvironmentBatch::State::reset_one(std::size_t index, std::optional<std::uint64_t> seed,
                                        const Value& options) {
  Slot& slot = slots[index];
  if (slot.world == nullptr) {
    slot.world = std::make_unique<World>(course.start);
    slot.record.seed = seed ? 0 : system_entropy();
    ++worlds_begun;
  }
  std::swap(slot.previous, slot.record);
  slot.record.seed = seed.value_or(seed_after(slot.previous.seed));
  slot.record.options = options;
  slot.record.actions.clear();
  slot.record.cut = false;
  slot.phase = Slot::Phase::playing;
  // Without a seed, this world has started well before.
  const bool first = seed || slot.previous.options != options || slot.previous.actions.empty();
  if (Result<> begun = course.begin(*slot.world, slot.record.seed, options).and_then([&] {
        return sense_world(index, first);
      });
      !begun) {
    fail_world(index, std::move(begun).error());
    slot.phase = Slot::Phase::broken;
  }
  for (std::size_t row = index * played.size(); row < (index + 1) * played.size(); ++row) {
    readings.rewards[row] = 0;
    readings.terminated[row] = readings.truncated[row] = 0;
  }
}

void EnvironmentBatch::State::step_one(std::size_t index, std::span<const float> actions) {
  Slot& slot = slots[index];
  const std::size_t first_row = index * played.size();
  if (slot.phase == Slot::Phase::broken) {
    std::fill_n(&readings.truncated[first_row], played.size(), 1);
    slot.phase = Slot::Phase::ended;
    return;
  }
  slot.record.cut |= slot.record.actions.size() >= training::Record::most_numbers;
  slot.record.actions.append_range(slot.record.cut ? std::span<const float>() : actions);
  World& world = *slot.world;
  const auto give = [&](const Action& input, Vec2 value, std::uint32_t player) {
    set_action(world, input, value, player);
    return Result<>();
  };
  const auto tick = [&] -> Result<> {
    Result<> stepped = world.step();
    return stepped ? stepped
                   : fail(stepped.error()).within(format_text("tick {}", world.tick() + 1));
  };
  if (Result<> stepped =
          training::take_step({task(), played, actions, readings, first_row}, world, {give, tick})
              .and_then([&] { return sense_world(index, false); });
      !stepped) {
    fail_world(index, std::move(stepped).error());
  }
  bool ended = true;
  for (std::size_t row = first_row; row < first_row + played.size(); ++row) {
    ended &= readings.terminated[row] != 0 || readings.truncated[row] != 0;
  }
  slot.phase = ended ? Slot::Phase::ended : slot.phase;
}

Result<> EnvironmentBatch::State::run(std::size_t count, bool is_each_world,
                                      FunctionRef<void(std::size_t)> work) {
  Scheduler& scheduler = *session.options().scheduler;
  const std::array resources{&type_of<Clock>(), &type_of<GameTime>(), &type_of<Input>(),
                             &type_of<training::Episode>()};
  const auto fetch = [&](std::size_t index, int level) {
    if (is_each_world) {
      slots[index].world->prefetch(level, resources);
    }
  };
  sweep_in_lanes(scheduler, count, backwards = !backwards, fetch, work);
  const bool has_images = std::ranges::any_of(task().sensors, [](const training::Sensor& sensor) {
    return sensor.entry.image.has_value();
  });
  std::vector<training::Sitter> sitters;
  failures.clear();
  if (!has_failures.exchange(false) && !has_images) {
    return {};
  }
  for (std::size_t index = 0; index < slots.size(); ++index) {
    Slot& slot = slots[index];
    if (slot.failure != nullptr) {
      failures.emplace_back(index, std::move(*std::exchange(slot.failure, nullptr)));
    }
    for (std::size_t seat = 0; has_images && slot.changed && seat < played.size(); ++seat) {
      sitters.push_back({slot.seen.empty() ? slot.world.get() : slot.seen[seat], played[seat],
                         index * played.size() + seat});
    }
    slot.changed = false;
  }
  return draw_images(task(), sitters, screen, &scheduler, readings);
}

EnvironmentBatch::EnvironmentBatch(std::unique_ptr<State> state) : state_(std::move(state)) {}

EnvironmentBatch::~EnvironmentBatch() = default;

Result<std::unique_ptr<EnvironmentBatch>> EnvironmentBatch::open(Session& session, Screen& screen,
                                                                 const BatchOptions& options) {
  if (options.worlds == 0 || options.worlds > most_worlds) {
    return fail("out_of_range", "a batch cannot have {} worlds", options.worlds)
        .hint(format_text("Ask for 1 to {}.", most_worlds));
  }
  auto state = std::make_unique<State>(session, screen);
  ORRERY_TRY_ASSIGN(state->course,
                    training::Course::open(session, options.environment, options.worlds > 1));
  const training::Task& task = state->task();
  for (const std::string& name : options.agents) {
    ORRERY_TRY_ASSIGN(const std::size_t agent, task.agent(name));
    if (!std::ranges::contains(state->played, agent)) {
      state->played.push_back(agent);
    }
  }
  if (options.agents.empty()) {
    state->played.resize(task.agents.size());
    std::ranges::iota(state->played, 0);
  }
  ORRERY_TRY(check_size(task, options.worlds, state->played.size()));
  state->readings = task.make_readings(options.worlds * state->played.size());
  state->slots.resize(options.worlds);
  ORRERY_TRY_ASSIGN(const Value defaults, task.with_options(Value::object(), task.default_options));
  for (Slot& slot : state->slots) {
    slot.options = defaults;
  }
  return std::unique_ptr<EnvironmentBatch>(new EnvironmentBatch(std::move(state)));
}

Value EnvironmentBatch::spaces() const {
  Value spaces = state_->task().spaces(state_->played);
  spaces.set("tick_rate", state_->course.start.resource<Clock>().rate);
  return spaces;
}

std::size_t EnvironmentBatch::size() const {
  return state_->slots.size();
}

const Readings& EnvironmentBatch::readings() const {
  return state_->readings;
}

Result<> EnvironmentBatch::reset(std::span<const Reset> resets) {
  State& state = *state_;
  std::vector<Value> options;
  std::vector<bool> named(size());
  for (const Reset& reset : resets) {
    ORRERY_TRY(state.check_index(reset.world));
    if (named[reset.world]) {
      return fail("duplicate_name", "world {} is reset twice", reset.world).hint("Name it once.");
    }
    named[reset.world] = true;
    ORRERY_TRY_ASSIGN(options.emplace_back(),
                      state.task().with_options(state.slots[reset.world].options, reset.options));
  }
  return state.run(resets.size(), false, [&](std::size_t number) {
    state.reset_one(resets[number].world, resets[number].seed, options[number]);
  });
}

Result<> EnvironmentBatch::step(std::span<const float> actions, bool restarts) {
  State& state = *state_;
  const std::size_t numbers = state.numbers_a_world();
  if (actions.size() != numbers * size()) {
    return fail("invalid_action", "the actions are {} numbers, and not {}", actions.size(),
                numbers * size())
        .hint("Give a row for each agent of each world.");
  }
  for (std::size_t index = 0; index < size(); ++index) {
    if (const Result<> checked =
            state.check_step(index, actions.subspan(index * numbers, numbers), restarts);
        !checked) {
      return size() > 1 ? fail(checked.error()).within(format_text("world {}", index)) : checked;
    }
  }
  return state.run(size(), true, [&](std::size_t index) {
    if (state.slots[index].phase == Slot::Phase::ended) {
      state.reset_one(index, std::nullopt, state.slots[index].options);
    } else {
      state.step_one(index, actions.subspan(index * numbers, numbers));
    }
  });
}

Result<> EnvironmentBatch::set_options(std::size_t world, const Value& options) {
  ORRERY_TRY(state_->check_index(world));
  Value& own = state_->slots[world].options;
  ORRERY_TRY_ASSIGN(own, state_->task().with_options(own, options));
  return {};
}

std::span<const std::pair<std::size_t, Error>> EnvironmentBatch::failures() const {
  return state_->failures;
}

Result<World*> EnvironmentBatch::world(std::size_t index) {
  ORRERY_TRY(state_->check_index(index));
  if (state_->slots[index].world == nullptr) {
    return fail("reset_needed", "the episode has not begun").hint("Call reset first.");
  }
  return state_->slots[index].world.get();
}

}  // namespace orrery
