#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace orrery::detail {

/// Calls a function now and then on a thread of its own, until it is destroyed. Counting a script's
/// instructions would slow every script, so limits are kept by looking in.
class Watchdog {
 public:
  Watchdog(std::chrono::milliseconds period, std::function<void()> look)
      : thread_([period, look = std::move(look)](const std::stop_token& stop) {
          std::mutex mutex;
          std::condition_variable_any stopping;
          std::unique_lock lock(mutex);
          while (!stopping.wait_for(lock, stop, period, [&] { return stop.stop_requested(); })) {
            look();
          }
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace orrery::detail
