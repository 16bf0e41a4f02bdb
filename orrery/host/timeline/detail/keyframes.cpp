#include <orrery/host/timeline/detail/keyframes.hpp>
#include <orrery/world/ecs/difference.hpp>

namespace orrery::detail {
namespace {

constexpr std::uint64_t interval = 60;
/// More would make a small world's rewinds no faster to speak of, and forking it slower.
constexpr std::size_t most_frames = 128;

}  // namespace

void Keyframes::restart(const Snapshot& first) {
  frames_ = {{first.tick(), std::make_shared<Snapshot>(first)}};
}

bool Keyframes::wants(std::uint64_t tick) const {
  return tick % interval == 0 && budget_ > 0 && frames_[count_up_to(tick) - 1].tick != tick;
}

void Keyframes::add(Snapshot snapshot) {
  const std::uint64_t tick = snapshot.tick();
  const std::size_t index = count_up_to(tick);
  frames_.insert(frames_.begin() + static_cast<std::ptrdiff_t>(index),
                 {tick, std::make_shared<Snapshot>(std::move(snapshot))});
  measure(index);
  measure(index + 1);
  while (frames_.size() > most_frames || bytes() > budget_) {
    drop_least_useful(tick);
  }
}

void Keyframes::drop_after(std::uint64_t tick) {
  frames_.resize(count_up_to(tick));
}

std::size_t Keyframes::bytes() const {
  std::size_t total = 0;
  for (const Frame& frame : frames_) {
    total += frame.bytes;
  }
  return total;
}

std::uint64_t Keyframes::last_in_common(const Keyframes& a, const Keyframes& b,
                                        std::uint64_t limit) {
  for (std::size_t i = a.count_up_to(limit); i-- > 0;) {
    if (std::ranges::contains(b.frames_, a.frames_[i].snapshot, &Frame::snapshot)) {
      return a.frames_[i].tick;
    }
  }
  return std::max(a.frames_[0].tick, b.frames_[0].tick);
}

std::size_t Keyframes::count_up_to(std::uint64_t tick) const {
  return std::ranges::upper_bound(frames_, tick, {}, &Frame::tick) - frames_.begin();
}

void Keyframes::measure(std::size_t index) {
  if (index < frames_.size()) {
    frames_[index].bytes =
        bytes_beyond(*frames_[index].snapshot, frames_[index - 1].snapshot.get());
  }
}

/// The one that leaves the smallest gap for its distance from the present.
void Keyframes::drop_least_useful(std::uint64_t present) {
  std::size_t chosen = frames_.size() - 1;
  double smallest = std::numeric_limits<double>::infinity();
  for (std::size_t i = 1; i + 1 < frames_.size(); ++i) {
    const auto gap = static_cast<double>(frames_[i + 1].tick - frames_[i - 1].tick);
    const auto distance = static_cast<double>(std::max(present, frames_[i].tick) -
                                              std::min(present, frames_[i].tick));
    if (distance > 0 && gap / distance < smallest) {
      smallest = gap / distance;
      chosen = i;
    }
  }
  frames_.erase(frames_.begin() + static_cast<std::ptrdiff_t>(chosen));
  measure(chosen);
}

}  // namespace orrery::detail
