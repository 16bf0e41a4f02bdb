#pragma once

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/sim/physics/detail/jolt.hpp>

#include <Jolt/Core/JobSystem.h>

#include <deque>
#include <mutex>

namespace orrery::physics {

/// Runs the jobs of one step on the engine's Scheduler, or with none on the thread that waits.
class JoltJobs final : public JPH::JobSystem {
 public:
  explicit JoltJobs(Scheduler* scheduler);

  /// Has `prelude` run just before Jolt's job of this name, on the same thread.
  void run_before(std::string_view name, std::function<void()> prelude);

  [[nodiscard]] int GetMaxConcurrency() const override { return threads_; }
  JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                      JPH::uint32 dependencies) override;
  Barrier* CreateBarrier() override { return &barrier_; }
  void DestroyBarrier(Barrier* /*barrier*/) override {}
  void WaitForJobs(Barrier* barrier) override;

 private:
  /// Each job is made ready by the step itself or by another job. So when none is queued or
  /// running, all are done, and there is nothing to keep track of.
  class EmptyBarrier final : public Barrier {
   public:
    void AddJob(const JobHandle& /*job*/) override {}
    void AddJobs(const JobHandle* /*jobs*/, JPH::uint /*count*/) override {}
    void OnJobFinished(Job* /*job*/) override {}
  };

  void QueueJob(Job* job) override;
  void QueueJobs(Job** jobs, JPH::uint count) override;
  void FreeJob(Job* /*job*/) override {}

  int threads_ = 1;
  std::string_view prelude_job_;
  std::function<void()> prelude_;
  EmptyBarrier barrier_;
  /// Each job is made and queued under it. That also shows ThreadSanitizer an order which it cannot
  /// see inside Jolt's library.
  std::mutex mutex_;
  std::deque<Job> jobs_;        ///< They last until the step ends.
  std::deque<Job*> left_over_;  ///< Those that are ready, and that no scheduler took.
  std::optional<JobScope> scope_;
};

}  // namespace orrery::physics
