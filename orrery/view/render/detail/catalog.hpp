#pragma once

#include <orrery/view/render/detail/instances.hpp>

namespace orrery::detail {

/// What cull.wgsl knows of the batches. It is a table of words with three parts:
///
/// - For each batch, two words: its first bundle, how many it has, its place in a list, and its
///   first part; then the errors of its three coarser levels, and how many parts it has.
/// - For each part, which is one level of one primitive: its first index, its count of indices, its
///   level, and its triangles.
/// - For each bundle, which is the slots of one batch in one group: its first slot, how many it
///   has, and its batch.
struct Catalog {
  /// It does nothing unless the batches have been rearranged.
  Result<> update(rhi::Device& device, const Instances& instances);

  GpuTable table{"catalog"};
  std::optional<std::uint64_t> arrangement;
  std::vector<std::uint32_t> first_parts;  ///< By batch.
  std::uint32_t part_count = 0;
  std::uint32_t bundle_count = 0;
};

}  // namespace orrery::detail
