#include <orrery/world/pose/animator_file.hpp>
#include <orrery/world/pose/components.hpp>

#include <cmath>

namespace orrery {
namespace {

constexpr double most_bones = 32;

Result<> check_parameter_values(const Animator& animator) {
  if (!animator.parameters.is_null() && !animator.parameters.is_object()) {
    return fail("wrong_type", "Animator.parameters must be an object, not {}",
                animator.parameters.describe())
        .hint(R"(Write it like {"speed": 2, "grounded": true}.)");
  }
  for (const auto& [name, value] : animator.parameters.members()) {
    if (!value.is_boolean() && !(value.is_number() && std::abs(value.as_number()) <= 1e6)) {
      return fail("wrong_type", "the Animator's parameter '{}' cannot be {}", name.view(),
                  value.describe())
          .hint("Use true, false, or a number of up to a million.");
    }
  }
  return {};
}

}  // namespace

void describe(Describer<Animator>& type) {
  type.name("Animator", "Plays clips on the entity's Model, and on any field at or below it.");
  type.field("controller", &Animator::controller, "An .animator file. Without one, `clip` plays.");
  type.field("source", &Animator::source,
             "A .clip file, or a model with the same joints, in place of the Model's own clips.");
  type.field("clip", &Animator::clip, "By default, the first. A change cross-fades.");
  type.field("loop", &Animator::loop, "Whether `clip` repeats.");
  type.field("fade", &Animator::fade, "How long a change of `clip` takes.").unit("s").range(0, 60);
  type.field("speed", &Animator::speed, "Of all that it plays; 0 holds the pose.")
      .range(0, fastest_animation);
  type.field("start", &Animator::start, "How far in it begins.").unit("s").range(0, 1e6);
  type.field("parameters", &Animator::parameters, "The controller's, by name.");
  type.field("root_joint", &Animator::root_joint,
             "For root motion: this joint's travel over the ground moves the entity instead.");
  type.field("root_turns", &Animator::root_turns, "Whether its turn about Y does too.");
  type.check<check_parameter_values>();
}

void describe(Describer<PlayingMotion>& type) {
  using T = PlayingMotion;
  type.name("PlayingMotion", "A state or a montage that has a part in the pose.");
  type.field("name", &T::name, "Of the state, the montage or the clip.");
  type.field("montage", &T::montage, "Whether it is one.");
  type.field("section", &T::section, "Of a montage.");
  type.field("phase", &T::phase, "How many times the state or the section has played.").at_least(0);
  type.field("weight", &T::weight, "How much it covers what came before it.").range(0, 1);
  type.field("fade_rate", &T::fade_rate, "How the weight changes in a second.");
  type.field("events_passed", &T::events_passed,
             "In a blend space: a bit for each, this time round.");
}

void describe(Describer<SmoothedParameter>& type) {
  type.name("SmoothedParameter", "A parameter on its way to the value that was set.");
  type.field("name", &SmoothedParameter::name, "The controller's.");
  type.field("value", &SmoothedParameter::value, "What blends see.");
}

void describe(Describer<FootContact>& type) {
  type.name("FootContact", "The ground under a foot.");
  type.field("height", &FootContact::height, "Above the entity's origin.").unit("m");
  type.field("normal", &FootContact::normal, "In the world.");
}

void describe(Describer<AnimatorProgress>& type) {
  type.name("AnimatorProgress", "How far an Animator has got. It is empty before the first tick.");
  type.field("motions", &AnimatorProgress::motions, "In the order in which they began.");
  type.field("smoothed", &AnimatorProgress::smoothed, "The parameters that have smoothing.");
  type.field("feet", &AnimatorProgress::feet, "For each foot of its FootPlacement.");
}

void describe(Describer<IkSolver>& type) {
  type.name("IkSolver", "How a chain of joints is bent.");
  type.values({"two_bone", "fabrik"});
}

void describe(Describer<IkChain>& type) {
  type.name("IkChain", "Joints that bend so that the last reaches a place.");
  type.field("solver", &IkChain::solver, "'two_bone' is for arms and legs.");
  type.field("joint", &IkChain::joint, "The one that reaches, such as a hand.").required();
  type.field("bones", &IkChain::bones, "How many joints above it turn.")
      .only_for({"fabrik"})
      .range(1, most_bones);
  type.field("target", &IkChain::target, "An entity to reach for.");
  type.field("point", &IkChain::point, "In the target's space; with none, in the world.").unit("m");
  type.field("pole", &IkChain::pole,
             "Which way the middle joint bends, in the model's space. By default, as it does.")
      .only_for({"two_bone"});
  type.field("weight", &IkChain::weight, "0 leaves the pose alone.").range(0, 1);
}

void describe(Describer<InverseKinematics>& type) {
  type.name("InverseKinematics", "Bends limbs towards targets. One out of reach is pointed at.");
  type.field("chains", &InverseKinematics::chains, "They are solved in order, after the clips.");
}

void describe(Describer<LookAt>& type) {
  type.name("LookAt", "Turns a joint, such as a head, towards a target.");
  type.field("joint", &LookAt::joint, "Its name in the model.");
  type.field("joints", &LookAt::joints, "How many share the turn: it, and those above it.")
      .range(1, most_bones);
  type.field("target", &LookAt::target, "An entity to look at.");
  type.field("point", &LookAt::point, "In the target's space; with none, in the world.").unit("m");
  type.field("forward", &LookAt::forward, "Which way the model faces at rest. In glTF it is +Z.");
  type.field("max_angle", &LookAt::max_angle, "How far it may turn.")
      .unit("rad")
      .range(0, math::pi);
  type.field("weight", &LookAt::weight, "0 leaves the pose alone.").range(0, 1);
}

void describe(Describer<FootPlacement>& type) {
  using T = FootPlacement;
  type.name("FootPlacement", "Stands feet on the colliders under them.");
  type.field("feet", &T::feet, "The joints of the ankles. The two above each are its leg.");
  type.field("pelvis", &T::pelvis, "The joint that sinks, so that the lowest foot can reach.");
  type.field("reach", &T::reach, "How far above or below the entity's origin the ground may be.")
      .unit("m")
      .range(0.01, 100);
  type.field("smoothing", &T::smoothing, "About how long a foot takes to follow the ground.")
      .unit("s")
      .range(0, 10);
  type.field("tilt", &T::tilt, "How much each foot leans with the slope.").range(0, 1);
  type.field("weight", &T::weight, "0 leaves the pose alone.").range(0, 1);
}

void describe(Describer<Attachment>& type) {
  type.name("Attachment", "Keeps the entity at a joint of its parent's Model.");
  type.field("joint", &Attachment::joint, "Its name in the model.");
  type.field("position", &Attachment::position, "From the joint, along its axes.").unit("m");
  type.field("rotation", &Attachment::rotation, "From the joint's.");
}

void describe(Describer<MorphWeights>& type) {
  type.name("MorphWeights", "How much of each morph target a node of a Model shows.");
  type.field("weights", &MorphWeights::weights, "In the order of its targets.").range(-100, 100);
}

void describe(Describer<DeformedMesh>& type) {
  type.name("DeformedMesh", "On a node of a Model whose mesh has a skin or morph targets.");
  type.field("model", &DeformedMesh::model, "The entity that has the Model.");
  type.field("node", &DeformedMesh::node, "Its number there.");
}

}  // namespace orrery
