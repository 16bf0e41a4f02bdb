#include <orrery/sim/physics/detail/jolt_jobs.hpp>

namespace orrery::physics {

JoltJobs::JoltJobs(Scheduler* scheduler) {
  if (scheduler != nullptr && scheduler->threads() > 1) {
    threads_ = static_cast<int>(scheduler->threads());
    scope_.emplace(*scheduler);
  }
}

void JoltJobs::run_before(std::string_view name, std::function<void()> prelude) {
  prelude_job_ = name;
  prelude_ = std::move(prelude);
}

JPH::JobHandle JoltJobs::CreateJob(const char* name, JPH::ColorArg color,
                                   const JobFunction& function, JPH::uint32 dependencies) {
  JobFunction work = function;
  if (name == prelude_job_) {
    work = [this, function] {
      prelude_();
      function();
    };
  }
  std::unique_lock lock(mutex_);
  JobHandle handle(&jobs_.emplace_back(name, color, this, work, dependencies));
  lock.unlock();
  if (dependencies == 0) {
    QueueJob(handle.GetPtr());
  }
  return handle;
}

void JoltJobs::WaitForJobs(Barrier* /*barrier*/) {
  while (true) {
    if (scope_) {
      scope_->join();
    }
    // No job is running now, so nothing else can touch the list.
    if (left_over_.empty()) {
      return;
    }
    Job* job = left_over_.front();
    left_over_.pop_front();
    job->Execute();
  }
}

void JoltJobs::QueueJob(Job* job) {
  const std::scoped_lock lock(mutex_);
  // submit() would run other jobs here while the scheduler is full, under whatever Jolt has locked.
  if (!scope_ || !scope_->try_submit([job] { job->Execute(); },
                                     {.name = "physics", .priority = Priority::high})) {
    left_over_.push_back(job);
  }
}

void JoltJobs::QueueJobs(Job** jobs, JPH::uint count) {
  for (Job* job : std::span(jobs, count)) {
    QueueJob(job);
  }
}

}  // namespace orrery::physics
