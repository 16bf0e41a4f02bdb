#pragma once

#include <orrery/view/render/detail/page.hpp>
#include <orrery/view/render/detail/scene.hpp>
#include <orrery/view/render/detail/table.hpp>
#include <orrery/view/render/stats.hpp>

namespace orrery::detail {

struct Batch {
  struct Piece {
    const Page* page = nullptr;
    std::uint32_t run = 0;
  };

  BatchKey key;
  std::vector<Piece> pieces;
  std::uint32_t count = 0;
  Extent extent;
};

/// The MeshRenderers of an extract, kept on the GPU. Only pages whose stamps show a write are sent
/// again. Nothing here depends on the camera or the fraction, so a still scene costs one comparison
/// for each archetype.
class Instances {
 public:
  /// For when the meshes have been forgotten.
  void forget();
  Result<> update(rhi::Device& device, const QualitySettings& settings, const Extract& extract,
                  const Assets& assets, MeshCache& meshes, const Cuts& cuts, bool is_image);
  /// Before any pass that draws them.
  Result<> add_skinning(Frame& frame, std::span<const Shot> shots, rhi::Size picture,
                        float fraction) {
    return skins_.add_pass(frame, shots, picture, fraction);
  }
  void count_skins(RenderStats& stats) const {
    stats.posed = skins_.posed;
    stats.skinned_vertices = skins_.skinned_vertices;
  }
  /// What a pass that draws them reads.
  [[nodiscard]] Inputs inputs() const;

  /// In the order of their first instances.
  [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
  /// It changes when the batches do, other than by moving.
  [[nodiscard]] std::uint64_t arrangement() const { return arrangement_; }
  /// It changes when any instance does.
  [[nodiscard]] std::uint64_t version() const { return version_; }
  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] const Extent& extent() const { return extent_; }
  /// How many the last update sent.
  [[nodiscard]] std::uint32_t sent() const { return sent_; }

  [[nodiscard]] Input table() const { return table_.as("instances"); }
  [[nodiscard]] Input boxes() const { return boxes_.as("boxes"); }
  [[nodiscard]] Input group_boxes() const { return group_boxes_.as("group_boxes"); }

 private:
  Result<> refresh(rhi::Device& device, const Extract& extract, const Assets& assets,
                   MeshCache& meshes, const Cuts& cuts);
  /// Gives the pages that have changed.
  Result<std::vector<Page*>> match_pages(const Extract& extract, const Assets& assets,
                                         MeshCache& meshes, const Cuts& cuts);
  void give_slots(Page& page);
  void take_slots(Page& page);
  Result<> send(rhi::Device& device, const Extract& extract, std::span<Page* const> neighbours);
  void list_batches();
  Result<> send_skin_slots(rhi::Device& device);

  TwoState<Snapshot> shown_;  ///< It keeps what the pages point into.
  bool compute_ = false;
  std::vector<std::unique_ptr<Page>> pages_;                   ///< In the order of the chunks.
  std::map<std::uint32_t, std::vector<std::uint32_t>> spare_;  ///< First slots, by capacity.
  std::uint32_t slots_ = 0;
  bool rearranged_ = false;
  std::vector<Batch> batches_;
  std::uint64_t arrangement_ = 0;
  std::uint64_t version_ = 0;
  std::uint32_t count_ = 0;
  std::uint32_t sent_ = 0;
  Extent extent_;

  Skins skins_;
  std::uint64_t skins_arrangement_ = 0;  ///< As the pages have them.
  std::uint64_t skins_version_ = 0;
  std::uint64_t cuts_arrangement_ = 0;

  GpuTable skin_slots_{"skin slots"};
  GpuTable table_{"instances"};
  GpuTable boxes_{"boxes"};
  GpuTable group_boxes_{"group boxes"};
  std::vector<GpuInstance> staged_;
  std::vector<GpuBox> staged_boxes_;
  std::vector<GpuBox> staged_groups_;
};

}  // namespace orrery::detail
