#include <orrery/base/core/assert.hpp>
#include <orrery/base/jobs/detail/job_queue.hpp>
#include <orrery/base/jobs/scheduler.hpp>

#include <algorithm>

namespace orrery {

Scheduler::Scheduler(unsigned threads, std::size_t capacity)
    : queue_(std::make_unique<detail::JobQueue>(
          threads != 0 ? threads : std::max(std::thread::hardware_concurrency(), 1U),
          std::max<std::size_t>(capacity, 1))) {}

Scheduler::~Scheduler() = default;

unsigned Scheduler::threads() const {
  return queue_->threads();
}

Profiler& Scheduler::profiler() const {
  return queue_->profiler();
}

void Scheduler::parallel_for(std::string_view name, std::size_t count, std::size_t grain,
                             FunctionRef<void(std::size_t, std::size_t)> work) {
  ORRERY_ASSERT(grain > 0, "a run has at least one index");
  std::atomic<std::size_t> next = 0;
  const auto take_runs = [&] {
    for (std::size_t begin = next.fetch_add(grain); begin < count; begin = next.fetch_add(grain)) {
      work(begin, std::min(begin + grain, count));
    }
  };
  const std::size_t takers = std::min<std::size_t>(threads(), (count + grain - 1) / grain);
  if (takers <= 1) {
    take_runs();
    return;
  }
  JobScope helpers(*this);
  for (std::size_t i = 1; i < takers; ++i) {
    helpers.try_submit(take_runs, {.name = name, .priority = Priority::high});
  }
  take_runs();
  helpers.cancel();
}

void Scheduler::run_main_thread_jobs() {
  queue_->run_main_thread_jobs();
}

Job::Status Job::status() const {
  return record_->status;
}

void Job::cancel() const {
  record_->cancelled = true;
}

Job JobScope::submit(Work work, const JobOptions& options) {
  return *queue_.submit(*this, std::move(work), options, true);
}

std::optional<Job> JobScope::try_submit(Work work, const JobOptions& options) {
  return queue_.submit(*this, std::move(work), options, false);
}

void JobScope::join() {
  queue_.join(*this);
}

}  // namespace orrery
