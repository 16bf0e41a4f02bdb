#pragma once

#include <orrery/world/pose/mix.hpp>

// A pose is never stored: it follows from an entity's components. The simulation works out the
// nodes that affect play, and the view all the others.

namespace orrery::pose {

/// Where a model's nodes are. One can be used for many in turn, and then allocates nothing.
class Pose {
 public:
  /// From the clips alone. With `wanted`, which is by node, the others stay at rest.
  void sample(const Performer& performer, const std::vector<bool>* wanted = nullptr);
  /// Works out `places` from `locals`, for that node and all that come after it.
  void place(const ModelAsset& model, std::uint32_t first = 0);

  std::vector<Transform> locals;
  std::vector<float> morph_weights;  ///< See Repertoire::first_morph.
  std::vector<Affine> places;        ///< In the model's space.

 private:
  /// The weighted sum of what a layer's clips say of one channel.
  struct Sum {
    Vec4 value;
    float weight = 0;
  };

  void replace(const Repertoire& repertoire, std::span<const ClipSample> layer,
               const std::vector<bool>* wanted);
  void add(const Repertoire& repertoire, const ClipSample& sample, const std::vector<bool>* wanted);

  std::vector<ClipSample> samples_;
  std::vector<Sum> sums_;  ///< Three for each node, and then one for each morph target.
};

/// How to find where an entity is: the view has WorldTransforms, and a tick has fresher ones.
using Locator = Affine (*)(const WorldView& world, Entity entity);

[[nodiscard]] bool has_inverse_kinematics(const WorldView& world, Entity entity);

/// Applies the entity's foot placement, look-at and chains, in that order, to a pose that is
/// placed.
void solve_limbs(const WorldView& world, Entity entity, const Repertoire& repertoire,
                 Locator locate, Pose& pose);

/// The whole pose of an entity with a model, placed. Without an Animator it is at rest.
void pose_entity(const WorldView& world, Entity entity, const Repertoire& repertoire,
                 Locator locate, Pose& pose);

/// By its WorldTransform.
Affine drawn_place(const WorldView& world, Entity entity);

/// The mesh that an entity shows, as it is skinned and morphed. Nothing if it is rigid.
std::optional<Mesh> posed_mesh(const WorldView& world, Entity entity, std::string_view reference);

/// The model of a mesh's reference: "fox.glb" of "fox.glb#0".
inline std::string_view model_of_mesh(std::string_view reference) {
  return reference.substr(0, reference.rfind('#'));
}

}  // namespace orrery::pose
