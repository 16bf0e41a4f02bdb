#pragma once

#include <orrery/view/render/detail/effects/box_tree.hpp>
#include <orrery/view/render/detail/instances.hpp>

namespace orrery::detail {

/// The opaque, rigid meshes near some boxes, for rays.wgsl. It reads three tables:
///
/// - `shapes` has for each mesh a tree, and then its triangles in three words each: a corner, with
///   the texture coordinates of its middle; an edge, with its primitive, and a bit above those 16
///   if it spans much of the texture; and the other edge, with its colour.
/// - `placed` has a word with where its tree ends, that tree, and then the instances in six words
///   each: three rows from the world to the mesh; the mesh's tree, its first swatch, and a bit for
///   each opaque primitive; its colour, and whether it casts shadows; its light, and a bit for each
///   two-sided primitive.
/// - `swatches` has a small copy of each primitive's material, from swatch.wgsl.
class RayScene {
 public:
  /// Gives those tables.
  Result<Inputs> add(Frame& frame, const Instances& instances, std::span<const Box> boxes);
  /// For a frame that failed.
  void doubt() { *this = {}; }

 private:
  struct Shape {
    std::uint32_t first_node = 0;
    std::uint32_t end_node = 0;
    std::uint32_t words = 0;
  };

  const Shape& shape_of(const GpuMesh& mesh);
  /// Gives how many words of `words_` it uses.
  Result<std::size_t> place(rhi::Device& device, const Instances& instances,
                            std::span<const Box> boxes);
  Result<Resource> add_swatches(Frame& frame);

  std::map<rhi::Buffer, Shape> shapes_;  ///< By their meshes' vertices.
  std::vector<TreeWord> words_;
  std::size_t words_sent_ = 0;
  std::optional<std::pair<std::uint64_t, std::uint64_t>>
      placed_for_;                           ///< The instances and the boxes.
  std::vector<const GpuSurface*> surfaces_;  ///< By swatch.
  std::vector<rhi::Bindings> swatched_;      ///< What each was made from.
  GpuTable shape_table_{"ray shapes"};
  GpuTable placed_table_{"ray instances"};
  GpuTable swatch_table_{"swatches"};
};

}  // namespace orrery::detail
