#pragma once

#include <orrery/world/reflect/describe.hpp>

// What a model's pose follows from. components.cpp documents each field.

namespace orrery {

struct Animator {
  AssetRef controller;
  AssetRef source;
  SharedString clip;
  bool loop = true;
  float fade = 0.2F;
  float speed = 1;
  float start = 0;
  Value parameters;
  SharedString root_joint;
  bool root_turns = false;
};

/// A state or a montage that has a part in the pose. It goes by names, which outlast an edit to the
/// files.
struct PlayingMotion {
  SharedString name;
  bool montage = false;
  std::uint32_t section = 0;
  double phase = 0;
  float weight = 1;
  float fade_rate = 0;
  std::uint64_t events_passed = 0;

  bool operator==(const PlayingMotion&) const = default;
};

struct SmoothedParameter {
  SharedString name;
  float value = 0;

  bool operator==(const SmoothedParameter&) const = default;
};

struct FootContact {
  float height = 0;
  Vec3 normal{0, 1, 0};

  bool operator==(const FootContact&) const = default;
};

struct AnimatorProgress {
  SharedArray<PlayingMotion> motions;
  SharedArray<SmoothedParameter> smoothed;
  SharedArray<FootContact> feet;
};

enum class IkSolver : std::uint8_t { two_bone, fabrik };

struct IkChain {
  IkSolver solver = IkSolver::two_bone;
  SharedString joint;
  std::uint32_t bones = 3;
  Entity target;
  Vec3 point;
  Vec3 pole;
  float weight = 1;
};

struct InverseKinematics {
  SharedArray<IkChain> chains;
};

struct LookAt {
  SharedString joint;
  std::uint32_t joints = 1;
  Entity target;
  Vec3 point;
  Vec3 forward{0, 0, 1};
  float max_angle = 1.2F;
  float weight = 1;
};

struct FootPlacement {
  SharedArray<SharedString> feet;
  SharedString pelvis;
  float reach = 0.5F;
  float smoothing = 0.05F;
  float tilt = 1;
  float weight = 1;
};

struct Attachment {
  SharedString joint;
  Vec3 position;
  Quat rotation;
};

struct MorphWeights {
  SharedArray<float> weights;
};

struct DeformedMesh {
  Entity model;
  std::uint32_t node = 0;
};

void describe(Describer<Animator>& type);
void describe(Describer<PlayingMotion>& type);
void describe(Describer<SmoothedParameter>& type);
void describe(Describer<FootContact>& type);
void describe(Describer<AnimatorProgress>& type);
void describe(Describer<IkSolver>& type);
void describe(Describer<IkChain>& type);
void describe(Describer<InverseKinematics>& type);
void describe(Describer<LookAt>& type);
void describe(Describer<FootPlacement>& type);
void describe(Describer<Attachment>& type);
void describe(Describer<MorphWeights>& type);
void describe(Describer<DeformedMesh>& type);

}  // namespace orrery
