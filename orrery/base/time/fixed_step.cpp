#include <orrery/base/time/fixed_step.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

namespace orrery {

FixedStep::FixedStep(std::uint32_t ticks_per_second, std::uint32_t most_ticks_a_frame)
    : rate_(std::clamp(ticks_per_second, 1U, 1'000'000U)), cap_(std::max(most_ticks_a_frame, 1U)) {}

FixedStep::Advance FixedStep::advance(double elapsed_seconds) {
  constexpr double hour = 3600;
  const double seconds = elapsed_seconds > 0 ? std::min(elapsed_seconds, hour) : 0;
  // Rounded up, so that 144 frames of 1/144 s make 60 ticks, not 59 and nearly all of another.
  pending_ += static_cast<std::uint64_t>(std::ceil(seconds * static_cast<double>(rate_) * 0x1p32));
  const std::uint64_t due = pending_ >> 32;
  const std::uint64_t ticks = std::min(due, cap_);
  pending_ &= UINT32_MAX;
  // A float has 24 bits; with more, the fraction could round up to 1.
  return {.ticks = static_cast<std::uint32_t>(ticks),
          .fraction = static_cast<float>(pending_ >> 8) * 0x1p-24F,
          .dropped = static_cast<double>(due - ticks) / static_cast<double>(rate_)};
}

double wall_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void sleep_seconds(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

}  // namespace orrery
