#pragma once

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/loader/game.hpp>
#include <orrery/host/play/play.hpp>

namespace orrery::detail {

/// Between a game's callbacks and the frame loop. It outlives the session, for shut_down.
class GameContext final : public Context, public FrameGuest {
 public:
  GameContext(const Game& game, const Session& session, Screen& screen);

  Result<> start(World& world);
  /// Joins the tasks, and keeps the world as it ended.
  void leave(World& world);
  void shut_down();

  void before_tick(FunctionRef<Result<Value>(const Command&, const Value&)> give) override;
  Result<> frame(World& world, double seconds, std::span<const DeviceEvent> events,
                 Overlay& overlay) override;

  [[nodiscard]] const WorldView& world() const override;
  [[nodiscard]] const Input& input() const override;
  [[nodiscard]] std::span<const DeviceEvent> device_events() const override { return events_; }
  [[nodiscard]] Overlay& overlay() override { return overlay_; }
  [[nodiscard]] std::string clipboard() const override;
  void set_clipboard(const std::string& text) override;
  Result<> send(std::string_view method, Value params) override;
  [[nodiscard]] bool headless() const override { return screen_.window() == nullptr; }
  [[nodiscard]] const Assets& assets() const override { return *assets_; }
  [[nodiscard]] const Folder& files() const override { return files_; }
  [[nodiscard]] const Log& log() const override { return log_; }
  [[nodiscard]] JobScope& tasks() override { return tasks_; }
  Result<> with_gpu(FunctionRef<Result<>(rhi::Device&, rhi::GpuScope&)> work) override;
  void add_render_pass(CustomPass pass) override;
  [[nodiscard]] Zone zone(std::string_view name) const override;
  void request_quit() override { quitting_ = true; }
  [[nodiscard]] bool quitting() const override { return quitting_; }

 private:
  /// Runs a callback, which may look at `world`.
  Result<> lend(World& world, std::string_view callback, FunctionRef<Result<>()> work);
  void join();

  const Game& game_;
  const Registry& registry_;  ///< The snapshots keep it.
  Screen& screen_;
  Folder files_;
  Log log_;
  std::shared_ptr<Scheduler> scheduler_;
  bool started_ = false;

  const WorldView* world_ = nullptr;  ///< During a callback.
  Snapshot last_world_;
  /// One for each Assets that was lent, since a task may hold it past a reload.
  std::vector<Snapshot> keepers_;
  std::span<const DeviceEvent> events_;
  Overlay overlay_;
  std::string clipboard_;

  std::atomic<const Assets*> assets_ = nullptr;
  std::atomic<bool> quitting_ = false;
  std::atomic<bool> used_gpu_ = false;
  std::mutex mutex_;  ///< Over `queued_`.
  std::vector<std::pair<const Command*, Value>> queued_;
  JobScope tasks_;
};

}  // namespace orrery::detail
