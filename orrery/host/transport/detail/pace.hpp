#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>

namespace orrery::transport {

/// Lets things through at a steady rate, and a few at once.
class Allowance {
 public:
  void refill(double now, double per_second, double most) {
    left_ = std::min(left_ + (now - last_) * per_second, most);
    last_ = now;
  }
  [[nodiscard]] double left() const { return left_; }
  /// It may go into debt.
  void spend(double amount) { left_ -= amount; }
  /// Spends one, if there is one.
  bool admit(double now, double per_second, double most) {
    refill(now, per_second, most);
    const bool has_one = left_ >= 1;
    spend(has_one ? 1 : 0);
    return has_one;
  }

 private:
  double left_ = 0;
  double last_ = -1e9;
};

/// Measures a link, and says how fast it may be used.
///
/// Radio links lose packets at any rate, so a little loss is no sign of congestion. A queue is: the
/// rate falls when even the quickest round trip of a period is well above the link's own, or when
/// much is lost. Otherwise it rises, for as long as it is what holds the sender back.
class Pace {
 public:
  void measured(double round_trip, double now);
  void delivered(std::size_t bytes);
  void lost();
  /// One that was taken for lost had arrived, and it was its acknowledgement that did not.
  void found();
  void held_back() { held_back_ = true; }
  void update(double now);

  [[nodiscard]] double round_trip() const { return smoothed_; }
  [[nodiscard]] double jitter() const { return deviation_; }
  [[nodiscard]] double loss() const { return loss_; }
  [[nodiscard]] double bytes_per_second() const { return rate_; }
  /// How long an acknowledgement may take, after RFC 6298.
  [[nodiscard]] double timeout() const;

  /// The longest that a receiver waits for something to carry an acknowledgement.
  static constexpr double acknowledgement_delay = 0.06;

 private:
  static constexpr double never = std::numeric_limits<double>::infinity();

  double smoothed_ = 0.2;
  double deviation_ = 0.05;
  bool has_measured_ = false;
  double loss_ = 0;
  double rate_ = 128'000;
  // The least round trip of two spans in a row, so that it follows a change of route.
  double floor_ = never;
  double next_floor_ = never;
  double floor_since_ = 0;

  // Of the present period.
  double start_ = never;
  double quickest_ = never;
  double bytes_delivered_ = 0;
  int packets_delivered_ = 0;
  int packets_lost_ = 0;
  bool held_back_ = false;
};

}  // namespace orrery::transport
