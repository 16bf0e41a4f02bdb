#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace orrery::netplay {

/// Keeps a guest's ticks with its host's, by running a little faster or slower.
class Metronome {
 public:
  /// By how many ticks one message says that this clock is behind.
  void observe(double behind) {
    // One that is late says little, but none can come early.
    error_ += (behind - error_) * (behind > error_ + leap ? 1 : 0.05);
  }

  /// How many ticks to move on now: 1, unless the clock is far out.
  std::uint64_t advance() {
    const double extra = error_ > leap ? std::floor(error_) : error_ < -leap ? -1 : 0;
    error_ -= extra + (pace() - 1);
    return static_cast<std::uint64_t>(1 + extra);
  }

  [[nodiscard]] double pace() const { return 1 + std::clamp(error_ * 0.02, -0.1, 0.1); }

 private:
  static constexpr double leap = 6;

  double error_ = 0;
};

}  // namespace orrery::netplay
