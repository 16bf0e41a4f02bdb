#pragma once

#include <orrery/world/ecs/world_view.hpp>

namespace orrery::detail {

/// The snapshots of a timeline, within a budget. When it is full they thin out with their distance
/// from the present, so a rewind replays a small share of the way that it goes back. The first one
/// always stays, and is not counted: the scene holds it anyway.
class Keyframes {
 public:
  Keyframes(const Snapshot& first, std::size_t budget) : budget_(budget) { restart(first); }

  void restart(const Snapshot& first);
  [[nodiscard]] bool wants(std::uint64_t tick) const;
  void add(Snapshot snapshot);
  void drop_after(std::uint64_t tick);

  [[nodiscard]] const Snapshot& first() const { return *frames_.front().snapshot; }
  [[nodiscard]] const Snapshot& at_or_before(std::uint64_t tick) const {
    return *frames_[count_up_to(tick) - 1].snapshot;
  }
  [[nodiscard]] std::size_t count() const { return frames_.size(); }
  [[nodiscard]] std::size_t bytes() const;

  /// The latest tick, up to `limit`, of a keyframe that both got from one ancestor; if there is
  /// none, the later of their first ticks.
  static std::uint64_t last_in_common(const Keyframes& a, const Keyframes& b, std::uint64_t limit);

 private:
  struct Frame {
    std::uint64_t tick;
    std::shared_ptr<const Snapshot> snapshot;
    std::size_t bytes = 0;  ///< What it does not share with the frame before it.
  };

  [[nodiscard]] std::size_t count_up_to(std::uint64_t tick) const;
  void measure(std::size_t index);
  void drop_least_useful(std::uint64_t present);

  std::vector<Frame> frames_;  ///< By rising tick.
  std::size_t budget_;
};

}  // namespace orrery::detail
