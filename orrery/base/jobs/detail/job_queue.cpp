#include <orrery/base/core/assert.hpp>
#include <orrery/base/jobs/detail/job_queue.hpp>

#include <algorithm>
#include <utility>

namespace orrery::detail {
namespace {

/// How many jobs this thread is in the middle of.
thread_local int jobs_on_stack = 0;

constexpr auto any_job = [](const JobRecord&) { return true; };

}  // namespace

JobQueue::JobQueue(unsigned threads, std::size_t capacity) : capacity_(capacity) {
  const Lock lock(mutex_);
  for (unsigned i = 1; i < threads; ++i) {
    workers_.emplace_back([this] { work(); });
  }
}

JobQueue::~JobQueue() {
  {
    const Lock lock(mutex_);
    ORRERY_ASSERT(waiting_ == 0, "scopes end before their scheduler");
    stopping_ = true;
    announce();
  }
  for (std::thread& worker : workers_) {
    worker.join();
  }
}

std::optional<Job> JobQueue::submit(JobScope& scope, JobScope::Work work, const JobOptions& options,
                                    bool wait_for_room) {
  auto job = std::make_shared<JobRecord>(std::move(work), &scope, options.name, options.priority,
                                         options.main_thread);
  Lock lock(mutex_);
  while (waiting_ >= capacity_) {
    if (!wait_for_room) {
      return std::nullopt;
    }
    if (!run_one(lock, any_job)) {
      // Every waiting job may depend on the one that is submitting, which must then be let past.
      if (jobs_on_stack > 0) {
        break;
      }
      await_change(lock);
    }
  }
  ++waiting_;
  for (JobScope* owner = &scope; owner != nullptr; owner = owner->parent_) {
    ++owner->unfinished_;
  }
  for (const Job& earlier : options.after) {
    const Job::Status status = earlier.record_->status;
    if (status == Job::Status::cancelled) {
      job->cancelled = true;
    } else if (status != Job::Status::finished) {
      earlier.record_->dependants.push_back(job);
      ++job->unmet;
    }
  }
  if (job->unmet == 0) {
    ready_[std::to_underlying(job->priority)].push_back(job);
  }
  announce();
  return Job(std::move(job));
}

void JobQueue::join(const JobScope& scope) {
  std::vector<const JobRecord*> seen;
  Lock lock(mutex_);
  while (scope.unfinished_ > 0) {
    seen.clear();
    if (!run_one(lock, [&](const JobRecord& job) { return is_needed_by(job, scope, seen); })) {
      await_change(lock);
    }
  }
}

void JobQueue::run_main_thread_jobs() {
  ORRERY_ASSERT(std::this_thread::get_id() == main_thread_, "only the main thread runs its jobs");
  Lock lock(mutex_);
  while (run_one(lock, [](const JobRecord& job) { return job.main_thread; })) {
  }
}

void JobQueue::work() {
  Lock lock(mutex_);
  while (!stopping_) {
    if (!run_one(lock, any_job)) {
      await_change(lock);
    }
  }
}

bool JobQueue::run_one(Lock& lock, Filter wanted) {
  const bool on_main_thread = std::this_thread::get_id() == main_thread_;
  for (auto& jobs : ready_) {
    const auto found = std::ranges::find_if(jobs, [&](const auto& job) {
      return (on_main_thread || !job->main_thread) && wanted(*job);
    });
    if (found == jobs.end()) {
      continue;
    }
    const std::shared_ptr<JobRecord> job = std::move(*found);
    jobs.erase(found);
    if (waiting_-- == capacity_) {
      announce();
    }
    const bool cancelled = job->cancelled || job->scope->cancelled();
    lock.unlock();
    if (!cancelled) {
      job->status = Job::Status::running;
      const Zone zone(&profiler_, ZoneKind::job, job->name);
      ++jobs_on_stack;
      job->work();
      --jobs_on_stack;
    }
    // What the work captured is destroyed while its scope is sure to exist.
    job->work = nullptr;
    lock.lock();
    finish(*job, cancelled ? Job::Status::cancelled : Job::Status::finished);
    return true;
  }
  return false;
}

void JobQueue::finish(JobRecord& job, Job::Status status) {
  job.status = status;
  for (std::shared_ptr<JobRecord>& dependant : std::exchange(job.dependants, {})) {
    if (status == Job::Status::cancelled) {
      dependant->cancelled = true;
    }
    if (--dependant->unmet == 0) {
      ready_[std::to_underlying(dependant->priority)].push_back(std::move(dependant));
    }
  }
  for (JobScope* owner = job.scope; owner != nullptr; owner = owner->parent_) {
    --owner->unfinished_;
  }
  announce();
}

void JobQueue::announce() {
  changes_.fetch_add(1, std::memory_order_relaxed);
  changed_.notify_all();
}

void JobQueue::await_change(Lock& lock) {
  // Within a tick the next job is microseconds away, and waking a sleeping thread takes longer.
  constexpr int spins = 2000;
  const std::uint64_t seen = changes_.load(std::memory_order_relaxed);
  const auto has_changed = [&] { return changes_.load(std::memory_order_relaxed) != seen; };
  lock.unlock();
  for (int i = 0; i < spins; ++i) {
    if (has_changed() && lock.try_lock()) {
      return;
    }
    __builtin_ia32_pause();
  }
  lock.lock();
  changed_.wait(lock, has_changed);
}

bool JobQueue::is_needed_by(const JobRecord& job, const JobScope& scope,
                            std::vector<const JobRecord*>& seen) {
  for (const JobScope* owner = job.scope; owner != nullptr; owner = owner->parent_) {
    if (owner == &scope) {
      return true;
    }
  }
  if (job.dependants.empty() || std::ranges::contains(seen, &job)) {
    return false;
  }
  seen.push_back(&job);
  return std::ranges::any_of(
      job.dependants, [&](const auto& dependant) { return is_needed_by(*dependant, scope, seen); });
}

}  // namespace orrery::detail
