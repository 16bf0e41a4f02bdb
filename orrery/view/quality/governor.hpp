#pragma once

#include <orrery/view/quality/quality.hpp>

#include <deque>

namespace orrery {

/// Dynamic quality: lowers the tier while frames are too slow, and raises it again once there is
/// room. It reads no clock.
class QualityGovernor {
 public:
  struct Frame {
    double time = 0;       ///< When it ended, in seconds.
    double cost = 0;       ///< The seconds that drawing it took, without any wait for the display.
    bool loading = false;  ///< It compiled or uploaded, so its cost says nothing of the tier.
  };

  /// It stays at or below `highest`, and does not step down to `compatibility`, which is for GPUs
  /// that lack features and is no faster.
  QualityGovernor(Quality highest, double target_seconds)
      : highest_(highest), quality_(highest), target_(target_seconds) {}

  void add(const Frame& frame);
  [[nodiscard]] Quality quality() const { return quality_; }

 private:
  enum class Verdict : std::uint8_t { fits, slow, roomy };

  [[nodiscard]] Verdict judge() const;

  Quality highest_;
  Quality quality_;
  double target_;
  std::deque<double> costs_;
  Verdict verdict_ = Verdict::fits;
  double verdict_since_ = 0;
  std::optional<double> changed_at_;
};

}  // namespace orrery
