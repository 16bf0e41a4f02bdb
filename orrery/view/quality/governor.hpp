#pragma once

#include <orrery/view/quality/quality.hpp>

#include <deque>
#include <optional>
#include <vector>

namespace orrery {

/// Dynamic quality: lowers the resolution and then the tier while frames are too slow, and goes
/// back by the same steps once there is room. It reads no clock.
class QualityGovernor {
 public:
  struct Frame {
    double time = 0;       ///< When it ended, in seconds.
    double cost = 0;       ///< The seconds that drawing it took, without any wait for the display.
    bool loading = false;  ///< It compiled or uploaded, so its cost says nothing of the tier.
    bool gpu_bound = false;  ///< The cost is the GPU's, and fewer pixels would lower it.
  };

  /// It stays at or below `highest`, and does not step down to `compatibility`, which is for GPUs
  /// that lack features and is no faster.
  QualityGovernor(Quality highest, double target_seconds)
      : steps_{{highest}}, target_(target_seconds) {}

  void add(const Frame& frame);
  [[nodiscard]] Quality quality() const { return steps_.back().quality; }
  /// The part of the width and height to draw at.
  [[nodiscard]] float scale() const { return steps_.back().scale; }

 private:
  enum class Verdict : std::uint8_t { fits, slow, roomy };

  struct Step {
    Quality quality;
    float scale = 1;
  };

  [[nodiscard]] Verdict judge() const;
  [[nodiscard]] std::optional<Step> next_down(bool gpu_bound) const;

  std::vector<Step> steps_;  ///< From where it started to where it is.
  double target_;
  std::deque<double> costs_;
  Verdict verdict_ = Verdict::fits;
  double verdict_since_ = 0;
  std::optional<double> changed_at_;
};

}  // namespace orrery
