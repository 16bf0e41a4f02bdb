#include <orrery/view/quality/governor.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr std::size_t judged_frames = 120;
constexpr double seconds_before_down = 5;
constexpr double seconds_before_up = 15;
constexpr double seconds_between_changes = 10;
/// A change of scale is hardly seen, so it need not wait as long.
constexpr double seconds_before_scaling = 1;
/// Each has about seven tenths of the pixels of the one before. The last is for Low alone.
constexpr std::array scales{1.0F, 0.84F, 0.7F, 0.58F, 0.5F};
constexpr float smallest_scale_above_low = 0.7F;
/// The next tier costs up to half as much again, and must still fit.
constexpr double roomy_part = 0.6;

}  // namespace

QualityGovernor::Verdict QualityGovernor::judge() const {
  if (costs_.size() < judged_frames) {
    return Verdict::fits;
  }
  std::vector<double> sorted(costs_.begin(), costs_.end());
  std::ranges::sort(sorted);
  if (sorted[judged_frames * 90 / 100] > target_) {
    return Verdict::slow;
  }
  return sorted[judged_frames * 95 / 100] < target_ * roomy_part ? Verdict::roomy : Verdict::fits;
}

std::optional<QualityGovernor::Step> QualityGovernor::next_down(bool gpu_bound) const {
  const auto [quality, scale] = steps_.back();
  const float smallest = quality == Quality::low ? scales.back() : smallest_scale_above_low;
  if (gpu_bound && quality >= Quality::low && scale > smallest) {
    return Step{quality, *std::next(std::ranges::find(scales, scale))};
  }
  if (quality > Quality::low) {
    return Step{static_cast<Quality>(static_cast<int>(quality) - 1), scale};
  }
  return {};
}

void QualityGovernor::add(const Frame& frame) {
  if (frame.loading) {
    return;
  }
  costs_.push_back(frame.cost);
  if (costs_.size() > judged_frames) {
    costs_.pop_front();
  }
  if (const Verdict verdict = judge(); std::exchange(verdict_, verdict) != verdict) {
    verdict_since_ = frame.time;
  }
  const double lasted = frame.time - verdict_since_;
  const bool rested = !changed_at_ || frame.time - *changed_at_ >= seconds_between_changes;
  const std::optional<Step> down =
      verdict_ == Verdict::slow ? next_down(frame.gpu_bound) : std::nullopt;
  if (down && (down->quality == quality() ? lasted >= seconds_before_scaling
                                          : rested && lasted >= seconds_before_down)) {
    steps_.push_back(*down);
  } else if (verdict_ == Verdict::roomy && rested && lasted >= seconds_before_up &&
             steps_.size() > 1) {
    steps_.pop_back();
  } else {
    return;
  }
  changed_at_ = frame.time;
  costs_.clear();
}

}  // namespace orrery
