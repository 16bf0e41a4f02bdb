#pragma once

#include <orrery/view/render/detail/catalog.hpp>
#include <orrery/view/render/detail/views.hpp>

#include <algorithm>

// Which instances each pass draws, and at which level of detail. With GPU culling the lists are
// made by cull.wgsl, and the processor never sees them. Without, it makes them by the same rules,
// apart from occlusion.

namespace orrery::detail {

enum class Purpose : std::uint8_t { visible, occluders, moving, casters, receivers };

/// An occluder casts shadows, as floors and decals tend not to, and has at least this radius as a
/// part of the picture's height. Nothing else hides enough to be worth drawing twice.
inline constexpr float occluder_size = 0.025F;

struct ListRequest {
  Purpose purpose = Purpose::visible;
  Frustum frustum;

  /// If it is false of a box, it is false of all inside it.
  [[nodiscard]] bool may_hold(const GpuBox& box) const;
};

inline constexpr std::uint32_t moving_bit = 1U << 31;  // As in instance.wgsl.

/// Calls `visit(page, slot in it, entry for a draw)` for each instance of a batch that passes.
template <class Visit>
void each_passing(const Batch& batch, const ListRequest& request, Visit visit) {
  for (const auto& [page, index] : batch.pieces) {
    const Run& run = page->runs[index];
    if (!request.may_hold(run.extent.box())) {
      continue;
    }
    for (std::uint32_t slot = run.first; slot < run.first + run.count;) {
      const std::uint32_t group = slot / group_slots;
      const std::uint32_t end = std::min(run.first + run.count, (group + 1) * group_slots);
      for (slot = request.may_hold(page->groups[group]) ? slot : end; slot < end; ++slot) {
        if (const GpuBox& box = page->boxes[slot]; request.may_hold(box)) {
          visit(*page, slot,
                (page->first + slot) | ((box.flags & GpuBox::moving) != 0 ? moving_bit : 0));
        }
      }
    }
  }
}

/// What Meshlets has left of some primitives, at their full detail.
struct MeshletDraws {
  Resource indices;
  Resource arguments;
  /// By the numbers of a batch and a primitive: a run of those arguments.
  std::map<std::pair<std::uint32_t, std::uint32_t>, IndexRun> draws;
};

struct DrawList {
  ListRequest request;
  // From the GPU.
  Resource order;
  Resource arguments;
  std::uint32_t first_argument = 0;
  /// From the processor: for each batch and level, a run of Frame::order.
  std::vector<std::array<IndexRun, max_levels>> runs;
  MeshletDraws meshlets;
};

/// One instance of a blended primitive, or several in a row.
struct Layer {
  const Batch* batch = nullptr;
  const GpuPrimitive* primitive = nullptr;
  std::uint32_t level = 0;
  IndexRun instances;           ///< Of Frame::order.
  bool needs_backdrop = false;  ///< It is glass, and the scene must be copied before it.
};

/// The furthest depths of a picture at each scale, or with Feature::nearest, the nearest.
struct Pyramid {
  Resource cells;
  std::vector<std::array<std::uint32_t, 4>> levels;  ///< The first cell, the width and the height.
};

Pyramid add_pyramid(Frame& frame, const std::string& name, Features features, Uniform view,
                    Resource depths);

struct Counts {
  std::uint32_t instances = 0;
  std::uint64_t triangles = 0;
};

/// Makes the lists of one camera. The levels of detail are the camera's in all of them, so that a
/// mesh and its shadow agree.
struct Lister {
  /// Makes each from its request.
  void fill(const std::string& name, std::span<DrawList* const> lists, const Pyramid& pyramid = {});
  /// If it is false, a prepass would draw nothing.
  [[nodiscard]] bool may_find_occluders(const Frustum& frustum) const;
  [[nodiscard]] std::uint32_t choose_lod(const GpuMesh& mesh, const GpuBox& box) const;
  /// From back to front.
  std::vector<Layer> list_blended(const Frustum& frustum);

  Frame& frame;
  const Instances& instances;
  const Catalog& catalog;
  const GpuView& view;
  Uniform view_uniform;
  rhi::Buffer no_storage;
  /// Of what is visible. On the GPU, the counts are copied out of its pass instead: see add_counts.
  Counts& counts;

 private:
  /// The metres of a pixel, at a depth of 1.
  [[nodiscard]] float pixel_size() const { return 2 * length(view.up) / view.height; }
  /// How much wider the picture is at the box's nearest point than at a depth of 1.
  [[nodiscard]] float spread_to(const GpuBox& box) const;
  void list_on_cpu(DrawList& list);
  void list_on_gpu(const std::string& name, std::span<DrawList* const> lists,
                   const Pyramid& pyramid);
};

/// From what a culling pass copied out.
void add_counts(Counts& counts, std::span<const std::uint8_t> copy, std::size_t batches);

}  // namespace orrery::detail
