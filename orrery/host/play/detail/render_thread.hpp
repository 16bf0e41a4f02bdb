#pragma once

#include <orrery/host/play/screen.hpp>

#include <condition_variable>
#include <thread>

namespace orrery::detail {

/// Draws one extract while the caller simulates the next. No more than that one is ever on its way,
/// so the display paces the caller, and what it shows is at most a frame old.
class RenderThread {
 public:
  explicit RenderThread(Screen& screen)
      : screen_(screen), thread_([this](const std::stop_token& stop) { run(stop); }) {}

  /// Waits for the frame before, and gives what Screen::draw made of it. Unless that failed, it
  /// then starts this one.
  Result<bool> draw(Extract extract, rhi::Size size, RenderOptions options);
  /// Likewise, with none to start.
  Result<bool> wait();

 private:
  struct Work {
    Extract extract;
    rhi::Size size;
    RenderOptions options;
  };

  void run(const std::stop_token& stop);

  Screen& screen_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<Work> work_;  ///< While there is one, it is the thread's.
  Result<bool> outcome_ = true;
  std::jthread thread_;
};

}  // namespace orrery::detail
