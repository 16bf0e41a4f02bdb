// Running a world's systems.

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/world/ecs/detail/runtime.hpp>
#include <orrery/world/ecs/game_time.hpp>

#include <ranges>

namespace orrery {

namespace {

constexpr auto unobserved = [](Stage, const Wave*) {};

}  // namespace

Result<> World::step() {
  return step(unobserved);
}

Result<> World::step(StepObserver observe) {
  const Scheduler* scheduler = services_->find<Scheduler>();
  const Zone zone(scheduler != nullptr ? &scheduler->profiler() : nullptr, ZoneKind::tick, "tick");
  const auto& time = resource<GameTime>();
  const float speed = time.paused ? 0 : time.scale;
  if (speed != time.speed) {
    edit_resource<GameTime>().speed = speed;
  }
  std::uint32_t position = 0;
  for (std::uint8_t number = 0; number < std::to_underlying(Stage::shutdown); ++number) {
    const auto stage = static_cast<Stage>(number);
    if (stage == Stage::events) {
      publish_events();
    }
    if (stage == Stage::startup && tick() > 0) {
      position += static_cast<std::uint32_t>(schema_->waves(stage).size()) + 1;
    } else {
      ORRERY_TRY(run_stage(stage, position, observe));
    }
  }
  ++edit_resource<Clock>().tick;
  if (speed != 1) {
    edit_resource<GameTime>().lag += 1.0 - speed;
  }
  move_to(0);
  return {};
}

Result<> World::shut_down() {
  std::uint32_t position = 0;
  Result<> outcome = run_stage(Stage::shutdown, position, unobserved);
  move_to(0);
  return outcome;
}

// Each wave and each barrier has a position in the tick, the same in every tick. A page's version
// is the tick and position of its last write, so "changed since this system last ran" is "newer
// than one tick ago", and a system needs no state to ask it.
void World::move_to(std::uint32_t position) {
  mark_.version = (tick() + 1) * detail::versions_per_tick + position;
  renew_stamp();
}

void World::Runtime::wake_systems(World& world) {
  woken_for = world.storage_.order_stamp;
  systems.resize(world.schema_->systems().size());
  const auto is_here = [&](const Type* subject) {
    return std::ranges::any_of(world.storage_.archetypes,
                               [&](const detail::Archetype& it) { return it.has(*subject); });
  };
  for (std::size_t number = 0; number < systems.size(); ++number) {
    const SystemInfo& info = world.schema_->systems()[number];
    if (systems[number] == nullptr &&
        (info.subjects.empty() || std::ranges::any_of(info.subjects, is_here))) {
      systems[number] = std::make_unique<BoundSystem>();
      systems[number]->name = info.name;
      systems[number]->instance = info.instantiate(world, systems[number]->deferred);
    }
  }
  const auto sleeps = [&](std::uint32_t number) { return systems[number] == nullptr; };
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    const std::span<const Wave> waves = world.schema_->waves(static_cast<Stage>(stage));
    idle_waves[stage] = 0;
    for (std::size_t wave = 0; wave < std::min<std::size_t>(waves.size(), 64); ++wave) {
      idle_waves[stage] |= (std::ranges::all_of(waves[wave], sleeps) ? std::uint64_t{1} : 0)
                           << wave;
    }
  }
}

Result<> World::Runtime::run_wave(const Wave& wave, Scheduler* scheduler) {
  Profiler* profiler = scheduler != nullptr ? &scheduler->profiler() : nullptr;
  std::atomic<bool> failed = false;
  const auto run = [&](std::size_t begin, std::size_t end) {
    for (const std::uint32_t number : std::span(wave).subspan(begin, end - begin)) {
      if (BoundSystem* system = systems[number].get()) {
        const Zone zone(profiler, ZoneKind::system, system->name);
        if (Result<> ran = system->instance->run(); !ran) [[unlikely]] {
          system->failure = std::make_unique<Error>(std::move(ran).error());
          failed = true;
        }
      }
    }
  };
  if (scheduler != nullptr && wave.size() > 1 && scheduler->threads() > 1) {
    scheduler->parallel_for("systems", wave.size(), 1, run);
  } else {
    run(0, wave.size());
  }
  return failed ? take_failure(wave) : Result<>();
}

Result<> World::run_stage(Stage stage, std::uint32_t& position, StepObserver observe) {
  Scheduler* scheduler = services_->find<Scheduler>();
  Runtime& own = runtime();
  const std::span<const Wave> waves = schema_->waves(stage);
  const auto is_idle = [&](std::size_t wave) {
    return wave < 64 && (own.idle_waves[std::to_underlying(stage)] >> wave & 1) != 0;
  };
  for (std::size_t wave = 0; wave < waves.size(); ++wave) {
    if (own.woken_for != storage_.order_stamp) [[unlikely]] {
      own.wake_systems(*this);
    }
    move_to(++position);
    if (!is_idle(wave)) {
      ORRERY_TRY(own.run_wave(waves[wave], scheduler));
    }
    observe(stage, &waves[wave]);
  }
  move_to(++position);
  for (std::size_t wave = 0; wave < waves.size(); ++wave) {
    for (const std::uint32_t number :
         is_idle(wave) ? std::span<const std::uint32_t>() : waves[wave]) {
      if (own.systems[number] != nullptr) {
        own.systems[number]->deferred.apply(*this);
      }
    }
  }
  observe(stage, nullptr);
  return take_reported();
}

Failure World::Runtime::take_failure(const Wave& wave) {
  std::unique_ptr<Error> first;
  for (const std::uint32_t number : wave | std::views::reverse) {
    if (systems[number] != nullptr && systems[number]->failure != nullptr) {
      first = std::move(systems[number]->failure);
    }
  }
  return fail(std::move(*first));
}

void World::publish_events() {
  if (!has_sent_.load(std::memory_order_relaxed) && !has_readable_) {
    return;
  }
  has_sent_ = has_readable_ = false;
  for (std::size_t i = 0; i < storage_.singles.size(); ++i) {
    if (schema_->singles()[i].role != SingleInfo::Role::readable_events) {
      continue;
    }
    detail::Column& readable = storage_.singles[i];
    detail::Column& sent = storage_.singles[i + 1];
    const Type& buffer = readable.type();
    const bool has_news = buffer.items(sent.read(0)).count > 0;
    if (has_news || buffer.items(readable.read(0)).count > 0) {
      std::swap(readable, sent);
      buffer.reset(sent.write(0, mark_), 0);
      has_readable_ |= has_news;
    }
  }
}

}  // namespace orrery
