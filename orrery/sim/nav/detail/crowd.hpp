#pragma once

#include <orrery/sim/nav/detail/surface.hpp>

// Agents keeping clear of each other. Each sees the others as they were when the tick began, so the
// order in which they move decides nothing.

namespace orrery::nav {

/// An agent as others see it, in its surface's space.
struct Presence {
  Vec3 position;
  float radius = 0;  ///< 0 for one that avoids nobody.
  Vec2 velocity;
  std::uint32_t index = 0;         ///< Its entity's.
  std::uint32_t settled : 29 = 0;  ///< From the order with which it has arrived.
  std::uint32_t standing : 1 = 0;
  std::uint32_t immovable : 1 = 0;
};

inline constexpr std::uint32_t settled_mask = (1U << 29) - 1;

/// Those near one agent, in an order that depends only on the world.
struct Neighbours {
  static constexpr std::size_t most = 24;
  static constexpr std::size_t room = 2 * most;

  std::array<const Presence*, room> all;
  std::size_t count = 0;
  bool any_standing = false;
  bool any_touching = false;

  [[nodiscard]] std::span<const Presence* const> view() const { return {all.data(), count}; }
};

/// Presences, sorted into squares that repeat across the world.
class Crowd {
 public:
  void sort(std::span<const Presence> all);
  void find_neighbours(const Presence& own, Neighbours& found) const;

 private:
  [[nodiscard]] std::uint32_t square_of(int x, int z) const {
    return ((static_cast<std::uint32_t>(z) & mask_) << shift_) +
           (static_cast<std::uint32_t>(x) & mask_);
  }

  std::vector<Presence> sorted_;
  std::vector<std::uint32_t> ends_;
  std::vector<std::uint32_t> squares_;
  float per_metre_ = 1;
  std::uint32_t shift_ = 0;
  std::uint32_t mask_ = 0;
};

/// The direction nearest to `way`, turning to one `side`, in which nobody stands within `reach`.
/// `ignored` is an entity's index. One who is `shoving` goes round only those who cannot be moved.
Vec3 way_round(const Presence& own, const Neighbours& near, Vec3 way, float reach, float side,
               std::uint32_t ignored, bool shoving);

/// What to add to `velocity` so as to miss those who are moving.
Vec3 side_step(const Presence& own, const Neighbours& near, Vec3 velocity);

/// `step`, less what goes into those who cannot be moved, and with a push out of any overlap.
Vec3 jostle(const Presence& own, const Neighbours& near, Vec3 step, bool shoving = false);

}  // namespace orrery::nav
