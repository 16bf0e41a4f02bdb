#pragma once

#include <orrery/view/rhi/device.hpp>

#include <deque>
#include <functional>

namespace orrery::rhi {

struct PassTime {
  std::string label;
  double seconds = 0;
};

/// What a task has to show once the GPU has finished it.
struct TaskResult {
  std::vector<std::vector<std::uint8_t>> copies;  ///< The contents of each Copy's target, in order.
  std::vector<PassTime> passes;                   ///< Empty unless it was timed.
  double seconds = 0;  ///< From the first pass's start to the last's end.
};

struct GpuTask {
  /// A Copy needs no target: the scheduler lends it one.
  std::vector<Pass> passes;
  bool timed = false;  ///< Where the adapter can.
  /// Runs within a later call on the scheduler or a scope, in the order of submission. It does not
  /// run if the device is lost first.
  std::move_only_function<void(TaskResult)> done;
};

class GpuScope;

/// What Scheduler is to the processor: all work for a device goes through its one GpuScheduler, by
/// way of scopes. It is used from one thread at a time.
class GpuScheduler {
 public:
  explicit GpuScheduler(Device& device) : device_(device) {}
  GpuScheduler(const GpuScheduler&) = delete;
  GpuScheduler& operator=(const GpuScheduler&) = delete;

  /// Completes the tasks that the GPU has finished. It never waits.
  Result<> poll();
  /// Waits for the GPU to pass the fence, and completes the tasks before it.
  Result<> wait(Fence fence);

 private:
  friend class GpuScope;

  struct Loan {
    Owned<Buffer> buffer;
    std::uint64_t size = 0;
  };

  struct Running {
    const GpuScope* scope = nullptr;
    Fence fence;
    std::vector<std::string> labels;  ///< If it is timed.
    std::vector<Loan> loans;          ///< For its copies, and then for its timestamps.
    std::move_only_function<void(TaskResult)> done;
  };

  Result<Fence> start(const GpuScope& scope, GpuTask task);
  Result<Buffer> lend(Running& running, std::uint64_t size);
  Result<> complete(Running running);

  Device& device_;
  std::deque<Running> running_;
  std::vector<Loan> spare_;
};

/// Owns tasks, and outlives them: its destructor joins them, so a task's `done` may borrow whatever
/// outlives its scope.
class GpuScope {
 public:
  /// With `depth` tasks unfinished, `submit` first waits for the oldest.
  explicit GpuScope(GpuScheduler& scheduler, std::size_t depth = SIZE_MAX)
      : scheduler_(scheduler), depth_(depth) {}
  GpuScope(const GpuScope&) = delete;
  GpuScope& operator=(const GpuScope&) = delete;
  ~GpuScope();

  Result<Fence> submit(GpuTask task);
  /// Waits until `submit` would not.
  Result<> make_room();
  Result<> join();
  [[nodiscard]] std::size_t unfinished() const;

 private:
  Result<> wait_down_to(std::size_t count);

  GpuScheduler& scheduler_;
  std::size_t depth_;
};

}  // namespace orrery::rhi
