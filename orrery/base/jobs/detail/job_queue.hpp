#pragma once

#include <orrery/base/jobs/scheduler.hpp>

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace orrery::detail {

struct JobRecord {
  JobScope::Work work;
  JobScope* scope = nullptr;
  std::string_view name;
  Priority priority = Priority::normal;
  bool main_thread = false;
  std::atomic<Job::Status> status = Job::Status::waiting;
  std::atomic<bool> cancelled = false;
  // The queue's lock guards these two.
  std::size_t unmet = 0;
  std::vector<std::shared_ptr<JobRecord>> dependants;
};

/// One lock guards every list. Jobs here are coarse (parallel_for hands out its indices with an
/// atomic, not as jobs), so the lock is seldom wanted twice at once, and priorities and
/// dependencies stay simple.
class JobQueue {
 public:
  JobQueue(unsigned threads, std::size_t capacity);
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;
  ~JobQueue();

  [[nodiscard]] unsigned threads() const { return static_cast<unsigned>(workers_.size()) + 1; }
  Profiler& profiler() { return profiler_; }

  std::optional<Job> submit(JobScope& scope, JobScope::Work work, const JobOptions& options,
                            bool wait_for_room);
  void join(const JobScope& scope);
  void run_main_thread_jobs();

 private:
  using Lock = std::unique_lock<std::mutex>;
  using Filter = FunctionRef<bool(const JobRecord&)>;

  void work();
  /// Runs the most urgent ready job that this thread may run and `wanted` accepts, if there is one.
  bool run_one(Lock& lock, Filter wanted);
  void finish(JobRecord& job, Job::Status status);
  void announce();
  void await_change(Lock& lock);
  static bool is_needed_by(const JobRecord& job, const JobScope& scope,
                           std::vector<const JobRecord*>& seen);

  const std::size_t capacity_;
  const std::thread::id main_thread_ = std::this_thread::get_id();
  Profiler profiler_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<std::uint64_t> changes_ = 0;
  std::array<std::deque<std::shared_ptr<JobRecord>>, 3> ready_;  ///< By priority.
  std::size_t waiting_ = 0;
  bool stopping_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace orrery::detail
