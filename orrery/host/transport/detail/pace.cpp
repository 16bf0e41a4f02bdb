#include <orrery/host/transport/detail/pace.hpp>

#include <cmath>
#include <utility>

namespace orrery::transport {
namespace {

constexpr double slowest_rate = 8'000;
constexpr double fastest_rate = 16'000'000;
constexpr double seconds_of_a_floor = 10;
constexpr double tolerated_queue = 0.04;
constexpr double tolerated_loss = 0.35;
constexpr int packets_to_judge_by = 16;

}  // namespace

void Pace::measured(double round_trip, double now) {
  if (!std::exchange(has_measured_, true)) {
    smoothed_ = round_trip;
    deviation_ = round_trip / 4;
    floor_since_ = now;
  }
  deviation_ += (std::abs(round_trip - smoothed_) - deviation_) / 4;
  smoothed_ += (round_trip - smoothed_) / 8;
  if (now > floor_since_ + seconds_of_a_floor) {
    floor_ = std::exchange(next_floor_, never);
    floor_since_ = now;
  }
  floor_ = std::min(floor_, round_trip);
  next_floor_ = std::min(next_floor_, round_trip);
  quickest_ = std::min(quickest_, round_trip);
}

void Pace::delivered(std::size_t bytes) {
  bytes_delivered_ += static_cast<double>(bytes);
  ++packets_delivered_;
  loss_ -= loss_ / 128;
}

void Pace::lost() {
  ++packets_lost_;
  loss_ += (1 - loss_) / 128;
}

void Pace::found() {
  packets_lost_ = std::max(packets_lost_ - 1, 0);
  loss_ = std::max((loss_ - 1.0 / 128) / (1 - 1.0 / 128), 0.0);
}

void Pace::update(double now) {
  start_ = std::min(start_, now);
  const double seconds = now - start_;
  const int packets = packets_delivered_ + packets_lost_;
  if (seconds < std::max(smoothed_, 0.05) || (packets < packets_to_judge_by && seconds < 1)) {
    return;
  }
  const bool queues = quickest_ != never && quickest_ > floor_ + tolerated_queue;
  const bool drops = packets >= packets_to_judge_by && packets_lost_ > tolerated_loss * packets;
  if (queues || drops) {
    // What got through is what the link can carry, but only if there was more to send.
    const double carried = held_back_ ? bytes_delivered_ / seconds : rate_;
    rate_ = std::clamp(0.85 * carried, rate_ / 2, 0.85 * rate_);
  } else if (held_back_) {
    rate_ *= 1.25;
  }
  rate_ = std::clamp(rate_, slowest_rate, fastest_rate);
  start_ = now;
  quickest_ = never;
  bytes_delivered_ = 0;
  packets_delivered_ = packets_lost_ = 0;
  held_back_ = false;
}

double Pace::timeout() const {
  return smoothed_ + std::max(4 * deviation_, 0.01) + acknowledgement_delay;
}

}  // namespace orrery::transport
