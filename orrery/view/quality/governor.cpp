#include <orrery/view/quality/governor.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr std::size_t judged_frames = 120;
constexpr double seconds_before_down = 5;
constexpr double seconds_before_up = 15;
constexpr double seconds_between_changes = 10;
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
  if (changed_at_ && frame.time - *changed_at_ < seconds_between_changes) {
    return;
  }
  const double lasted = frame.time - verdict_since_;
  const bool down =
      verdict_ == Verdict::slow && lasted >= seconds_before_down && quality_ > Quality::low;
  const bool up = verdict_ == Verdict::roomy && lasted >= seconds_before_up && quality_ < highest_;
  if (down || up) {
    quality_ = static_cast<Quality>(static_cast<int>(quality_) + (up ? 1 : -1));
    changed_at_ = frame.time;
    costs_.clear();
  }
}

}  // namespace orrery
