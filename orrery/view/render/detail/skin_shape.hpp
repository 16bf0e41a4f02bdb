#pragma once

#include <orrery/world/assets/assets.hpp>

#include <span>

namespace orrery::detail {

using SkinWord = std::array<std::uint32_t, 4>;

/// What all the instances of one deformed node of a model share.
struct SkinShape {
  /// Appends the mesh to `words`, as Skins describes.
  SkinShape(MeshAsset mesh, std::uint32_t its_node, std::vector<SkinWord>& words);

  /// A box around the mesh in a pose. Each vertex is a mean of what its joints make of it, so it is
  /// inside what they make of the boxes around their vertices.
  [[nodiscard]] Bounds bounds(std::span<const Affine> palette, std::span<const float> morphs) const;
  [[nodiscard]] std::uint32_t vertex_count() const {
    return static_cast<std::uint32_t>(asset.mesh().vertices.size());
  }

  MeshAsset asset;
  std::uint32_t node = 0;
  std::uint32_t first_word = 0;
  std::uint32_t joints = 0;
  std::uint32_t pose_words = 0;

 private:
  std::vector<Bounds> joint_boxes_;
  std::vector<Vec3> target_reaches_;  ///< How far each moves any vertex along each axis.
};

}  // namespace orrery::detail
