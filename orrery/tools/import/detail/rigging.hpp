#pragma once

#include <orrery/tools/import/detail/geometry.hpp>
#include <orrery/tools/import/detail/sources.hpp>

// What any model format needs done to its skins, morph targets and clips.

namespace orrery::detail {

/// Gathers what moves each vertex of one primitive.
class MotionGatherer {
 public:
  explicit MotionGatherer(std::size_t vertices) : pulls_(vertices), offsets_(vertices) {}

  void pull(std::size_t vertex, std::uint32_t joint, float share);
  /// By rising target.
  void morph(std::size_t vertex, std::uint32_t target, Vec3 position, Vec3 normal);

  /// For a skinned mesh, `still` is the joint for a vertex that none pulls. The eight strongest
  /// pulls are kept, and scaled to add up to 1. Gives how many vertices were far from that.
  std::size_t attach(Geometry& geometry, std::optional<std::uint32_t> still) &&;

 private:
  struct Pull {
    std::uint32_t joint = 0;
    float share = 0;
  };

  std::vector<std::vector<Pull>> pulls_;
  std::vector<std::vector<MorphOffset>> offsets_;
};

/// Moves the vertices, with their morph targets.
void transform(Geometry& geometry, const Affine& map);

/// What to apply to a skinned mesh so that it stands, unskinned, about where its joints put it at
/// rest. `rest` is what the first joint does to it then.
Affine settling_map(const Affine& rest);

void warn_of_weights(Sources& sources, std::string_view mesh, std::size_t vertices);
Result<> check_rig_size(std::string_view mesh, std::size_t joints, std::size_t targets);

/// Names each clip, and no two alike, and drops the second set of weights where none is used.
void finish_rig(ModelAsset& model);

bool has_finite_rig(const ModelAsset& model);

}  // namespace orrery::detail
