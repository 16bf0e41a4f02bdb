#pragma once

#include <orrery/view/render/detail/frame.hpp>
#include <orrery/view/render/detail/region.hpp>
#include <orrery/view/render/detail/scene.hpp>

namespace orrery::detail {

class Instances;

/// What a cutter may cut in, or not.
enum class CutPass : std::uint8_t { opaque, transparent, shadow };

/// Sorts the meshes that can be cut into sets, each of those whose Cuttables are equal, and finds
/// each set's cutters. Sets are numbered from 1; 0 is for what is never cut.
class Cuts {
 public:
  struct Carving {
    Uniform cutters;  ///< For cutters.wgsl.
    Bounds bounds;    ///< Where they meet the meshes.
  };

  struct Set {
    Cuttable look;
    std::array<Carving, 3> passes;  ///< By CutPass.
  };

  /// Before the instances are updated.
  void sort_receivers(const Snapshot& world, bool enabled, Warnings& warnings);
  /// After that.
  void place_cutters(Frame& frame, const Scene& scene, const Instances& instances,
                     Warnings& warnings);

  [[nodiscard]] std::uint8_t set_of(Entity entity) const {
    return entity.index < numbers_.size() ? numbers_[entity.index] : 0;
  }
  /// It changes when any entity's set does.
  [[nodiscard]] std::uint64_t arrangement() const { return arrangement_; }
  [[nodiscard]] std::span<const Set> sets() const { return sets_; }
  [[nodiscard]] const Carving& carving(std::uint8_t set, CutPass pass) const {
    return sets_[set - 1].passes[std::to_underlying(pass)];
  }

 private:
  Snapshot sorted_;
  std::vector<Set> sets_;
  std::vector<std::uint8_t> numbers_;  ///< By Entity::index.
  std::uint64_t arrangement_ = 0;
};

}  // namespace orrery::detail
