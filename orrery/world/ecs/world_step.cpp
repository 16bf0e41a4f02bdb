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
      systems[number]->instance = info.instantiate(world, systems[number]->deferred);
    }
  }
}

Result<> World::run_stage(Stage stage, std::uint32_t& position, StepObserver observe) {
  Scheduler* scheduler = services_->find<Scheduler>();
  Profiler* profiler = scheduler != nullptr ? &scheduler->profiler() : nullptr;
  Runtime& own = runtime();
  for (const Wave& wave : schema_->waves(stage)) {
    if (own.woken_for != storage_.order_stamp) [[unlikely]] {
      own.wake_systems(*this);
    }
    move_to(++position);
    std::atomic<bool> failed = false;
    const auto run = [&](std::size_t begin, std::size_t end) {
      for (const std::uint32_t number : std::span(wave).subspan(begin, end - begin)) {
        if (Runtime::BoundSystem* system = own.systems[number].get()) {
          const Zone zone(profiler, ZoneKind::system, schema_->systems()[number].name);
          if (Result<> ran = system->instance->run(); !ran) [[unlikely]] {
            system->failure = std::make_unique<Error>(std::move(ran).error());
            failed = true;
          }
        }
      }
    };
    if (scheduler != nullptr && wave.size() > 1) {
      scheduler->parallel_for("systems", wave.size(), 1, run);
    } else {
      run(0, wave.size());
    }
    if (failed) [[unlikely]] {
      return own.take_failure(wave);
    }
    observe(stage, &wave);
  }
  move_to(++position);
  for (const Wave& wave : schema_->waves(stage)) {
    for (const std::uint32_t number : wave) {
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
  for (std::size_t i = 0; i < storage_.singles.size(); ++i) {
    if (schema_->singles()[i].role != SingleInfo::Role::readable_events) {
      continue;
    }
    detail::Column& readable = storage_.singles[i];
    detail::Column& sent = storage_.singles[i + 1];
    const Type& buffer = readable.type();
    if (buffer.items(readable.read(0)).count + buffer.items(sent.read(0)).count > 0) {
      std::swap(readable, sent);
      buffer.reset(sent.write(0, mark_), 0);
    }
  }
}

}  // namespace orrery
