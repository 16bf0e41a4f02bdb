#pragma once

#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/function_ref.hpp>
#include <orrery/view/render/detail/sprite_quads.hpp>

namespace orrery {
class Scheduler;
}

namespace orrery::detail {

/// Calls `work` with each index below `count`, on the scheduler if there is one.
void each_index(Scheduler* scheduler, std::size_t count, std::size_t grain,
                FunctionRef<void(std::size_t)> work);

/// From the least significant: the entity, Y, order, depth and layer.
using SpriteKey = std::array<std::uint32_t, 5>;

/// Some quads of one entity, with one Cutout::image, that are drawn together.
struct SpriteRun {
  SpriteKey key;
  std::uint32_t image;
  Entity entity;
  const GpuSprite* quads;
  std::uint32_t count;
};

/// What one task has found in view.
struct SpritePile {
  std::vector<GpuSprite> quads;
  std::vector<SpriteRun> runs;  ///< Their quads follow one another, and are not yet pointed to.

  // For the sort.
  std::vector<std::uint32_t> parts;    ///< Of each run.
  std::vector<std::uint32_t> by_part;  ///< The numbers of its runs,
  std::vector<std::uint32_t> starts;   ///< and where each part's begin there.
};

/// Runs from back to front, in parts that a thread can sort and send within its own cache. Equal
/// keys keep their order, and where the parts are cut changes nothing of that.
class SpriteOrder {
 public:
  struct Part {
    std::vector<SpriteRun> runs;
    std::vector<std::uint64_t> order;  ///< Each ends in a place among `runs`.
    std::vector<std::uint64_t> spare;
    std::size_t quads = 0;

    template <class Visitor>
    void each(const Visitor& visit) const {
      for (const std::uint64_t entry : order) {
        visit(runs[static_cast<std::uint32_t>(entry)]);
      }
    }
  };

  /// The runs point into the piles.
  void sort(std::span<SpritePile* const> piles, Scheduler* scheduler);

  [[nodiscard]] std::span<const Part> parts() const { return parts_; }
  template <class Visitor>
  void each(const Visitor& visit) const {
    for (const Part& part : parts_) {
      part.each(visit);
    }
  }

 private:
  std::vector<Part> parts_;
};

}  // namespace orrery::detail
