#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace orrery::editor {

/// A thread for what would freeze the window. It runs jobs in order, and each hands back what is
/// left to do on the window's thread.
class Worker {
 public:
  using Sequel = std::function<void()>;
  using Job = std::move_only_function<Sequel(const std::stop_token&)>;

  /// Destroying it waits for the job in hand, and drops the rest.
  Worker() : thread_([this](const std::stop_token& stop) { run(stop); }) {}

  void add(Job job);
  /// Runs the sequels of the jobs that have ended. One may be empty.
  void finish();
  /// Whether every job has ended, and had its sequel.
  [[nodiscard]] bool idle() const { return unfinished_ == 0; }

 private:
  void run(const std::stop_token& stop);

  std::size_t unfinished_ = 0;
  std::mutex mutex_;
  std::condition_variable_any added_;
  std::deque<Job> jobs_;
  std::vector<Sequel> sequels_;
  std::jthread thread_;
};

}  // namespace orrery::editor
