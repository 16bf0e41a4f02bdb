#include <orrery/world/pose/animator_file.hpp>
#include <orrery/world/pose/components.hpp>
#include <orrery/world/pose/module.hpp>

namespace orrery {

std::vector<const Type*> pose_view_types() {
  return {&type_of<DeformedMesh>(),     &type_of<MorphWeights>(),      &type_of<Animator>(),
          &type_of<AnimatorProgress>(), &type_of<InverseKinematics>(), &type_of<LookAt>(),
          &type_of<FootPlacement>()};
}

void register_pose(Registry& registry) {
  registry.add_component<DeformedMesh>().is_derived();
  registry.add_component<MorphWeights>();
  registry.add_file_kind(animator_file_kind());
  registry.add_file_kind(clip_file_kind());
}

}  // namespace orrery
