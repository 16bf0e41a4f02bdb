#pragma once

#include <orrery/base/core/value.hpp>

#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace orrery::detail {

/// Work in named queues. Each queue runs in order, on a thread that ends when it is empty.
class Lanes {
 public:
  using Work = std::function<void(const std::stop_token& cancel)>;

  Lanes() = default;
  Lanes(const Lanes&) = delete;
  Lanes& operator=(const Lanes&) = delete;
  /// Cancels everything, and waits for what has started.
  ~Lanes();

  void add(const std::string& name, const Value& id, Work work);
  /// Work that has not started never will.
  void cancel(const Value& id);
  [[nodiscard]] bool idle() const;

 private:
  struct Task {
    Value id;
    Work work;
    std::stop_source cancel;
  };

  struct Lane {
    std::string name;
    std::deque<Task> tasks;  ///< The first is running.
    std::jthread thread;
  };

  void run(Lane& lane);

  mutable std::mutex mutex_;
  std::list<Lane> lanes_;
};

}  // namespace orrery::detail
