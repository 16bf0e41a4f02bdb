#pragma once

#include <orrery/base/core/result.hpp>

#include <chrono>
#include <stop_token>

namespace orrery {

/// When to stop waiting: at a moment, or once another thread asks. By default, never.
struct Deadline {
  using Clock = std::chrono::steady_clock;

  Clock::time_point time = Clock::time_point::max();
  std::stop_token cancel;

  static Deadline after(std::chrono::milliseconds delay, std::stop_token cancel = {}) {
    return {Clock::now() + delay, std::move(cancel)};
  }

  /// Fails with `cancelled` or `timed_out` once it is time to stop.
  [[nodiscard]] Result<> check() const {
    if (cancel.stop_requested()) {
      return fail("cancelled", "the work was cancelled").hint("Ask again if you still need it.");
    }
    if (Clock::now() >= time) {
      return fail("timed_out", "no answer came in time").hint("Try again, or allow more time.");
    }
    return {};
  }
};

}  // namespace orrery
