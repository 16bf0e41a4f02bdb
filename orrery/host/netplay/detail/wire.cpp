#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/netplay/detail/wire.hpp>

namespace orrery::netplay {

Wire::Wire(transport::Endpoint endpoint, std::function<double()> clock)
    : endpoint_(std::move(endpoint)), clock_(std::move(clock)) {
  constexpr double seconds_between_pumps = 0.003;
  if (!clock_) {
    clock_ = wall_seconds;
    thread_ = std::jthread([this](const std::stop_token& stop) {
      for (; !stop.stop_requested(); sleep_seconds(seconds_between_pumps)) {
        pump();
      }
    });
  }
}

void Wire::pump() {
  const std::scoped_lock lock(mutex_);
  endpoint_.update(clock_());
}

}  // namespace orrery::netplay
