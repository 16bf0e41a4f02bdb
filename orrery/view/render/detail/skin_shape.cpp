#include <orrery/view/render/detail/skin_shape.hpp>

#include <bit>

namespace orrery::detail {
namespace {

SkinWord word_of(Vec3 vector, std::uint32_t last) {
  const auto [x, y, z] = std::bit_cast<std::array<std::uint32_t, 3>>(vector);
  return {x, y, z, last};
}

}  // namespace

SkinShape::SkinShape(MeshAsset mesh, std::uint32_t its_node, std::vector<SkinWord>& words)
    : asset(std::move(mesh)), node(its_node), first_word(static_cast<std::uint32_t>(words.size())) {
  const Mesh& source = asset.mesh();
  const std::int32_t skin = asset.model->nodes[node].skin;
  const auto sets = static_cast<std::uint32_t>(skin >= 0 ? source.weight_sets() : 0);
  joints = static_cast<std::uint32_t>(sets > 0 ? asset.model->skins[skin].joints.size() : 0);
  pose_words = 3 * joints + static_cast<std::uint32_t>(source.targets.size() + 3) / 4;
  joint_boxes_.resize(joints);

  std::vector<std::vector<SkinWord>> offsets(source.targets.empty() ? 0 : source.vertices.size());
  for (std::uint32_t target = 0; target < source.targets.size(); ++target) {
    Vec3& reach = target_reaches_.emplace_back();
    for (const auto& [vertex, position, normal] : source.targets[target].offsets) {
      offsets[vertex].insert(offsets[vertex].end(),
                             {word_of(position, target), word_of(normal, 0)});
      reach = max(reach, abs(position));
    }
  }
  words.push_back({joints, sets});
  std::uint32_t next = 1 + vertex_count() * (3 + sets);
  for (std::size_t index = 0; index < source.vertices.size(); ++index) {
    const Vertex& vertex = source.vertices[index];
    words.push_back(word_of(vertex.position, next));
    next += static_cast<std::uint32_t>(offsets.empty() ? 0 : offsets[index].size());
    words.push_back(word_of(vertex.normal, next));
    words.push_back(std::bit_cast<SkinWord>(vertex.tangent));
    for (const JointWeights& set : std::span(source.weights).subspan(index * sets, sets)) {
      words.push_back(std::bit_cast<SkinWord>(set));
      for (std::size_t at = 0; at < set.joints.size(); ++at) {
        if (set.weights[at] > 0) {
          joint_boxes_[set.joints[at]].include(vertex.position);
        }
      }
    }
  }
  for (const std::vector<SkinWord>& list : offsets) {
    words.append_range(list);
  }
}

Bounds SkinShape::bounds(std::span<const Affine> palette, std::span<const float> morphs) const {
  Vec3 reach;
  for (std::size_t target = 0; target < std::min(morphs.size(), target_reaches_.size()); ++target) {
    reach += target_reaches_[target] * math::abs(morphs[target]);
  }
  const auto widened = [&](const Bounds& box) { return Bounds{box.low - reach, box.high + reach}; };
  Bounds all = joints == 0 ? widened(asset.mesh().bounds) : Bounds();
  for (std::size_t joint = 0; joint < joints; ++joint) {
    if (!joint_boxes_[joint].empty()) {
      all.include(palette[joint] * widened(joint_boxes_[joint]));
    }
  }
  return all;
}

}  // namespace orrery::detail
