#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/profile/profiler.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace orrery {

namespace detail {
class JobQueue;
struct JobRecord;
}  // namespace detail

/// The threads of a process. Everything that runs in parallel borrows them.
class Scheduler {
 public:
  /// `threads` counts the one that makes the scheduler, its main thread; 0 is one for each core.
  /// At most `capacity` jobs wait at a time.
  explicit Scheduler(unsigned threads = 0, std::size_t capacity = 4096);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  /// Every JobScope must be gone.
  ~Scheduler();

  [[nodiscard]] unsigned threads() const;
  [[nodiscard]] Profiler& profiler() const;

  /// Calls `work(begin, end)` for each run of `grain` indices below `count`, and returns when all
  /// have ended. The runs are the same for any number of threads.
  void parallel_for(std::string_view name, std::size_t count, std::size_t grain,
                    FunctionRef<void(std::size_t begin, std::size_t end)> work);

  /// Runs the jobs that are ready and asked for the main thread, which must be the caller.
  void run_main_thread_jobs();

 private:
  friend class JobScope;
  std::unique_ptr<detail::JobQueue> queue_;
};

/// A submitted job. Dropping the handle changes nothing.
class Job {
 public:
  /// A cancelled job is one that never started. Those that depend on it are cancelled too.
  enum class Status : std::uint8_t { waiting, running, finished, cancelled };

  [[nodiscard]] Status status() const;
  /// Keeps the job from starting. One that has started runs to its end.
  void cancel() const;

 private:
  friend class detail::JobQueue;
  explicit Job(std::shared_ptr<detail::JobRecord> record) : record_(std::move(record)) {}

  std::shared_ptr<detail::JobRecord> record_;
};

enum class Priority : std::uint8_t { high, normal, low };

struct JobOptions {
  std::string_view name = "job";  ///< For the profiler. It must outlive the job.
  Priority priority = Priority::normal;
  std::span<const Job> after;  ///< Jobs that must finish first.
  bool main_thread = false;
};

/// Owns jobs, and outlives them: its destructor joins its own jobs, those that they submit to it,
/// and those of the scopes made from it. A job may therefore borrow whatever outlives its scope.
class JobScope {
 public:
  using Work = std::move_only_function<void()>;

  explicit JobScope(Scheduler& scheduler) : queue_(*scheduler.queue_) {}
  /// `parent` must outlive this scope.
  explicit JobScope(JobScope* parent) : queue_(parent->queue_), parent_(parent) {}
  JobScope(const JobScope&) = delete;
  JobScope& operator=(const JobScope&) = delete;
  ~JobScope() { join(); }

  /// While the scheduler is full, the caller runs jobs until there is room.
  Job submit(Work work, const JobOptions& options = {});
  /// Nothing, and no job, if the scheduler is full.
  std::optional<Job> try_submit(Work work, const JobOptions& options = {});

  /// Runs this scope's jobs until none is left. It takes up another scope's job only when one of
  /// its own is waiting for that, so a long job elsewhere cannot delay it.
  void join();

  /// Cancels every job here and in the scopes below, now and from now on.
  void cancel() { cancelled_ = true; }
  /// For a long job to poll.
  [[nodiscard]] bool cancelled() const {
    return cancelled_ || (parent_ != nullptr && parent_->cancelled());
  }

 private:
  friend class detail::JobQueue;

  detail::JobQueue& queue_;
  JobScope* parent_ = nullptr;
  std::atomic<bool> cancelled_ = false;
  std::size_t unfinished_ = 0;  ///< Here and below. The queue's lock guards it.
};

}  // namespace orrery
