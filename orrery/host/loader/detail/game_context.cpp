#include <orrery/host/loader/detail/game_context.hpp>
#include <orrery/sim/input/input.hpp>
#include <orrery/view/render/custom_pass.hpp>

namespace orrery::detail {
namespace {

constexpr std::size_t most_queued_commands = 4096;

}  // namespace

GameContext::GameContext(const Game& game, const Session& session, Screen& screen)
    : game_(game),
      registry_(session.registry()),
      screen_(screen),
      files_(session.project().folder),
      log_(session.options().log),
      scheduler_(session.options().scheduler),
      tasks_(*scheduler_) {}

Result<> GameContext::lend(World& world, std::string_view callback, FunctionRef<Result<>()> work) {
  if (const Assets* current = &world.services().get<Assets>(); current != assets_) {
    keepers_.push_back(world.snapshot_of({}));
    assets_ = current;
  }
  world_ = &world;
  const Zone timed = zone(callback);
  const Result<> done = work();
  world_ = nullptr;
  return done ? done : fail(done.error()).within(callback);
}

Result<> GameContext::start(World& world) {
  ORRERY_TRY(
      lend(world, "game.start", [&] { return game_.start ? game_.start(*this) : Result<>(); }));
  started_ = true;
  return {};
}

void GameContext::before_tick(FunctionRef<Result<Value>(const Command&, const Value&)> give) {
  std::unique_lock lock(mutex_);
  const auto commands = std::exchange(queued_, {});
  lock.unlock();
  for (const auto& [command, params] : commands) {
    if (const Result<Value> done = give(*command, params); !done) {
      log_.write(Severity::error, "game", fail(done.error()).within(command->info.name).error());
    }
  }
}

Result<> GameContext::frame(World& world, double seconds, std::span<const DeviceEvent> events,
                            Overlay& overlay) {
  if (used_gpu_ && headless()) {
    // Drawing a frame would complete the tasks that the GPU has finished.
    ORRERY_TRY(with_gpu([](rhi::Device&, rhi::GpuScope& scope) { return scope.make_room(); }));
  }
  events_ = events;
  std::swap(overlay_, overlay);
  Result<> updated = lend(world, "game.update", [&] {
    // A scheduler of one thread has nobody else to run them.
    scheduler_->threads() == 1 ? tasks_.join() : scheduler_->run_main_thread_jobs();
    return game_.update ? game_.update(*this, seconds) : Result<>();
  });
  std::swap(overlay_, overlay);
  events_ = {};
  return updated;
}

void GameContext::leave(World& world) {
  quitting_ = true;
  last_world_ = world.snapshot();
  world_ = &last_world_;
  join();
}

void GameContext::shut_down() {
  if (started_ && game_.shut_down) {
    game_.shut_down(*this);
  }
  join();
}

void GameContext::join() {
  // Each kind of task may start the other.
  for (bool waited = true; waited;) {
    tasks_.join();
    waited = false;
    const auto join_gpu = [&](rhi::Device&, rhi::GpuScope& scope) {
      waited = scope.unfinished() > 0;
      return scope.join();
    };
    if (const Result<> joined = used_gpu_ ? screen_.with_device(join_gpu) : Result<>(); !joined) {
      log_.write(Severity::warning, "game", joined.error());
      break;
    }
  }
  tasks_.join();
}

const WorldView& GameContext::world() const {
  ORRERY_ASSERT(world_ != nullptr, "only a callback looks at the world");
  return *world_;
}

const Input& GameContext::input() const {
  return world().resource<Input>();
}

std::string GameContext::clipboard() const {
  const Window* window = screen_.window();
  return window != nullptr && window->embedding() == nullptr ? window->clipboard() : clipboard_;
}

void GameContext::set_clipboard(const std::string& text) {
  clipboard_ = text;
  if (Window* window = screen_.window()) {
    window->set_clipboard(text);
  }
}

Result<> GameContext::send(std::string_view method, Value params) {
  ORRERY_TRY_ASSIGN(const Command* command, registry_.command(method));
  if (command->info.effect != Effect::edits && command->info.effect != Effect::inputs) {
    return fail("invalid_request", "{} neither edits a world nor gives it input", method)
        .hint("A game sends only what a replay can hold. To read the world, use world().");
  }
  const std::scoped_lock lock(mutex_);
  if (queued_.size() == most_queued_commands) {
    return fail("too_large", "{} commands are waiting for the next tick", queued_.size())
        .hint("Send none while the game is paused, when update is given 0 seconds.");
  }
  queued_.emplace_back(command, params.is_null() ? Value::object() : std::move(params));
  return {};
}

Result<> GameContext::with_gpu(FunctionRef<Result<>(rhi::Device&, rhi::GpuScope&)> work) {
  return screen_.with_device([&](rhi::Device& device, rhi::GpuScope& scope) {
    used_gpu_ = true;
    return work(device, scope);
  });
}

void GameContext::add_render_pass(CustomPass pass) {
  screen_.add_pass(std::move(pass));
}

Zone GameContext::zone(std::string_view name) const {
  return {&scheduler_->profiler(), ZoneKind::job, name};
}

}  // namespace orrery::detail
