#pragma once

#include <orrery/view/render/detail/effects/cuts.hpp>
#include <orrery/view/render/detail/mesh_cache.hpp>
#include <orrery/view/render/detail/skins.hpp>
#include <orrery/world/visual/components.hpp>
#include <orrery/world/visual/extract.hpp>

namespace orrery::detail {

/// Slots of the table of instances are culled in groups of this many, and then one by one.
inline constexpr std::uint32_t group_slots = 32;

/// What instances must have in common to share their draws.
struct BatchKey {
  const GpuMesh* mesh = nullptr;
  bool mirrored = false;
  bool translucent = false;  ///< By the MeshRenderer's colour, whatever the materials are.
  bool skinned = false;
  std::uint8_t cut_set = 0;

  auto operator<=>(const BatchKey&) const = default;
};

/// Where some instances are, with GpuBox's flags of any of them.
struct Extent {
  Bounds bounds;
  std::uint32_t flags = 0;
  Vec3 largest_caster;  ///< Half extents that no caster exceeds.

  void include(const Extent& other) {
    bounds.include(other.bounds);
    flags |= other.flags;
    largest_caster = max(largest_caster, other.largest_caster);
  }
  [[nodiscard]] GpuBox box() const { return {bounds.center(), 0, bounds.half_extents(), flags}; }
};

/// The instances of one batch in a page.
struct Run {
  BatchKey key;
  std::uint32_t first = 0;  ///< From the page's first slot.
  std::uint32_t count = 0;
  Extent extent;
};

/// One chunk of the world's MeshRenderers, and its slots in the table. They hold the rows that are
/// drawn, sorted by batch.
struct Page {
  /// The chunk as an extract has it.
  struct Source {
    std::uint64_t key = 0;
    std::uint64_t entities_stamp = 0;
    std::uint64_t looks_stamp = 0;
    std::uint64_t transforms_stamp = 0;
    std::span<const Entity> entities;
    std::span<const MeshRenderer> looks;
    std::span<const WorldTransform> transforms;
    /// The same rows a tick before. It is empty if the chunk had other entities then.
    std::span<const WorldTransform> earlier;
    std::uint64_t earlier_stamp = 0;
    bool deformed = false;  ///< Whether its entities have DeformedMesh.
  };

  /// Finds each row's mesh. It is needed whenever the entities or their looks have changed.
  Result<> find_meshes(const Assets& assets, MeshCache& cache, const Skins& skins,
                       const Cuts& cuts);
  /// Works out the slots, the runs and the boxes, and fills in `instances`. Pages may do so side by
  /// side. True if the runs are not as they were.
  bool place(const Extract& extract, std::span<GpuInstance> instances);

  Source source;
  std::uint32_t first = 0;
  std::uint32_t capacity = 0;
  std::vector<const GpuMesh*> meshes;         ///< By row; null for one that is not drawn.
  std::vector<const SkinnedInstance*> poses;  ///< By row, if it is deformed; null for a rigid one.
  std::vector<std::uint8_t> cut_sets;         ///< By row, if the scene has any.
  std::vector<std::uint16_t> rows;            ///< By slot.
  std::vector<Run> runs;
  std::vector<GpuBox> boxes;   ///< By slot: each holds its mesh at every fraction of the tick.
  std::vector<GpuBox> groups;  ///< Around each group of those.

 private:
  [[nodiscard]] BatchKey key_of(std::uint32_t row) const;
  [[nodiscard]] bool is_sorted() const;
  void sort_rows();

  bool looks_changed_ = true;
};

}  // namespace orrery::detail
