// Running a world's systems.

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/world/ecs/detail/runtime.hpp>
#include <orrery/world/ecs/game_time.hpp>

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

Result<> World::run_stage(Stage stage, std::uint32_t& position, StepObserver observe) {
  Scheduler* scheduler = services_->find<Scheduler>();
  std::vector<Runtime::BoundSystem>& systems = runtime().systems;
  systems.resize(schema_->systems().size());
  for (const Wave& wave : schema_->waves(stage)) {
    move_to(++position);
    const auto run = [&](std::size_t begin, std::size_t end) {
      for (const std::uint32_t number : std::span(wave).subspan(begin, end - begin)) {
        const SystemInfo& info = schema_->systems()[number];
        const Zone zone(scheduler != nullptr ? &scheduler->profiler() : nullptr, ZoneKind::system,
                        info.name);
        Runtime::BoundSystem& system = systems[number];
        if (system.instance == nullptr) {
          system.instance = info.instantiate(*this, system.deferred);
        }
        system.outcome = system.instance->run();
      }
    };
    if (scheduler != nullptr) {
      scheduler->parallel_for("systems", wave.size(), 1, run);
    } else {
      run(0, wave.size());
    }
    for (const std::uint32_t number : wave) {
      ORRERY_TRY(systems[number].outcome);
    }
    observe(stage, &wave);
  }
  move_to(++position);
  for (const Wave& wave : schema_->waves(stage)) {
    for (const std::uint32_t number : wave) {
      systems[number].deferred.apply(*this);
    }
  }
  observe(stage, nullptr);
  return take_reported();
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
