#include <orrery/tools/workbench/worker.hpp>

#include <utility>

namespace orrery::editor {

void Worker::add(Job job) {
  ++unfinished_;
  const std::scoped_lock lock(mutex_);
  jobs_.push_back(std::move(job));
  added_.notify_one();
}

void Worker::finish() {
  std::unique_lock lock(mutex_);
  const std::vector<Sequel> sequels = std::exchange(sequels_, {});
  lock.unlock();
  for (const Sequel& sequel : sequels) {
    --unfinished_;
    if (sequel) {
      sequel();
    }
  }
}

void Worker::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (added_.wait(lock, stop, [&] { return !jobs_.empty(); }) && !stop.stop_requested()) {
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    Sequel sequel = std::exchange(job, nullptr)(stop);
    lock.lock();
    sequels_.push_back(std::move(sequel));
  }
}

}  // namespace orrery::editor
