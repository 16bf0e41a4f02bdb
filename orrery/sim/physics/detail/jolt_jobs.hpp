#pragma once

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/sim/physics/detail/jolt.hpp>

#include <Jolt/Core/JobSystem.h>

#include <deque>
#include <mutex>

namespace orrery::physics {

/// Runs the jobs of one step on the engine's Scheduler, or with none on the thread that waits.
///
/// Each of Jolt's jobs is made ready by the step itself or by another of its jobs. So when none is
/// queued or running, all are done, and the barrier need not keep track of them.
class JoltJobs final : public JPH::JobSystem, private JPH::JobSystem::Barrier {
 public:
  explicit JoltJobs(Scheduler* scheduler);

  [[nodiscard]] int GetMaxConcurrency() const override { return threads_; }
  JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                      JPH::uint32 dependencies) override;
  Barrier* CreateBarrier() override { return this; }
  void DestroyBarrier(Barrier* /*barrier*/) override {}
  void WaitForJobs(Barrier* barrier) override;

  using JobSystem::operator new;
  using JobSystem::operator delete;

 private:
  void QueueJob(Job* job) override;
  void QueueJobs(Job** jobs, JPH::uint count) override;
  void FreeJob(Job* job) override;

  void AddJob(const JobHandle& /*job*/) override {}
  void AddJobs(const JobHandle* /*jobs*/, JPH::uint /*count*/) override {}
  void OnJobFinished(Job* /*job*/) override {}

  static void run(Job* job);

  int threads_ = 1;
  std::mutex mutex_;
  std::deque<Job*> left_over_;  ///< Those that no scheduler took.
  std::optional<JobScope> scope_;
};

}  // namespace orrery::physics
