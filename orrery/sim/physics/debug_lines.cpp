#include <orrery/sim/physics/debug_lines.hpp>
#include <orrery/sim/physics/detail/contact_cache.hpp>
#include <orrery/sim/physics/detail/pen.hpp>
#include <orrery/sim/physics/detail/probe.hpp>
#include <orrery/sim/physics/detail/simulation.hpp>
#include <orrery/sim/physics/detail/subsystem.hpp>

namespace orrery {
namespace {

using namespace physics;

constexpr Color fixed_color = {0.1F, 0.8F, 0.25F, 1};
constexpr Color awake_color = {1, 0.55F, 0.05F, 1};
constexpr Color asleep_color = {0.25F, 0.4F, 0.9F, 1};
constexpr Color steered_color = {0.1F, 0.85F, 0.9F, 1};
constexpr Color trigger_color = {1, 0.95F, 0.15F, 1};
constexpr Color contact_color = {1, 0.05F, 0.05F, 1};
constexpr Color joint_color = {1, 0.15F, 0.9F, 1};

template <class Body>
Color color_of(const Body& body) {
  if (body.motion != Motion::dynamic) {
    return body.motion == Motion::fixed ? fixed_color : steered_color;
  }
  return body.sleeping ? asleep_color : awake_color;
}

Color color_of(const World& world, const Target& target) {
  if (target.traits.trigger) {
    return trigger_color;
  }
  if (const auto* body = world.get<RigidBody>(target.entity)) {
    return color_of(*body);
  }
  if (const auto* body = world.get<RigidBody2D>(target.entity)) {
    return color_of(*body);
  }
  return world.has<Character>(target.entity) || world.has<Character2D>(target.entity)
             ? steered_color
             : fixed_color;
}

/// 2D is simulated at a Z of 0, and drawn where its entity is.
std::optional<float> plane_of(const World& world, Entity entity, bool flat) {
  const auto* placed = world.get<WorldTransform>(entity);
  return flat ? std::optional(placed != nullptr ? placed->matrix.origin.z : 0) : std::nullopt;
}

void draw_contacts(const World& world, const Simulation& simulation, Overlay& overlay) {
  const auto all = [](Slot, Slot) { return true; };
  for (const CachedContact& contact : cached_contacts(simulation.space(), all)) {
    const BodyRecord& record = simulation.table()[contact.a];
    const Pen pen(overlay, contact_color, true, plane_of(world, record.entity, record.flat));
    pen.cross(contact.point, 0.04F);
    pen.line(contact.point, contact.point + contact.normal * 0.25F);
  }
}

void draw_joints(const World& world, const Simulation& simulation, Overlay& overlay) {
  const auto in_world = [&](Entity entity, const Pose& local) {
    const std::optional<Slot> slot = simulation.table().find(entity);
    const Pose body = slot ? pose_of(simulation.space().body(*slot)) : Pose();
    return Pose{body.position + body.rotation * local.position, body.rotation * local.rotation};
  };
  for (const JointRecord& record : simulation.joints().records()) {
    const Pen pen(overlay, joint_color, true, plane_of(world, record.body, record.flat));
    const Joint& joint = record.joint;
    const Pose own = in_world(record.body, record.on_body);
    const Pose other = in_world(joint.other, record.on_other);
    const Vec3 axis = other.rotation * Vec3{1, 0, 0};
    pen.cross(own.position, 0.08F);
    pen.line(own.position, other.position);
    pen.line(own.position, in_world(record.body, {}).position);
    if (joint.type == JointType::hinge) {
      pen.line(other.position - axis * 0.3F, other.position + axis * 0.3F);
      pen.arc(other.position, other.rotation * Vec3{0, 0.2F, 0}, other.rotation * Vec3{0, 0, 0.2F},
              joint.limited ? joint.min : 0, joint.limited ? joint.max : 2 * math::pi_f);
    } else if (joint.type == JointType::slider) {
      pen.line(other.position + axis * (joint.limited ? joint.min : -1),
               other.position + axis * (joint.limited ? joint.max : 1));
    } else if (joint.type == JointType::ball && joint.limited) {
      const float rim = 0.2F * math::sin(joint.swing);
      pen.circle(other.position + axis * (0.2F * math::cos(joint.swing)),
                 other.rotation * Vec3{0, rim, 0}, other.rotation * Vec3{0, 0, rim});
    }
  }
  const Pen pen(overlay, joint_color, false);
  simulation.vehicles().each_wheel([&](const Wheel& wheel, const Pose& pose) {
    const Vec3 spoke = pose.rotation * Vec3{0, wheel.radius, 0};
    for (const float side : {-0.5F, 0.5F}) {
      const Vec3 hub = pose.position + pose.rotation * Vec3{wheel.width * side, 0, 0};
      pen.circle(hub, spoke, pose.rotation * Vec3{0, 0, wheel.radius});
      pen.line(hub, hub + spoke);
    }
  });
}

}  // namespace

Result<> draw_physics(World& world, const PhysicsDebug& wanted, Overlay& overlay) {
  PhysicsSubsystem& subsystem = PhysicsSubsystem::of(world);
  // Shapes come last, since a large mesh can use up the limit.
  if (wanted.joints && subsystem.simulation() != nullptr) {
    draw_joints(world, *subsystem.simulation(), overlay);
  }
  if (wanted.contacts && subsystem.simulation() != nullptr) {
    draw_contacts(world, *subsystem.simulation(), overlay);
  }
  if (wanted.shapes) {
    ORRERY_TRY_ASSIGN(const Probe* probe, subsystem.probe(world));
    for (const bool surfaces : {false, true}) {
      probe->each([&](const Target& target) {
        if (target.shape.mShape->MustBeStatic() == surfaces) {
          Pen(overlay, color_of(world, target), target.traits.flat,
              plane_of(world, target.entity, target.traits.flat))
              .shape(target.shape);
        }
      });
    }
  }
  return {};
}

Result<> draw_physics(World& world, Overlay& overlay) {
  PhysicsDebug wanted = {false, false, false};
  Query<const PhysicsDebug>(world).each([&](const PhysicsDebug& one) {
    wanted = {wanted.shapes || one.shapes, wanted.contacts || one.contacts,
              wanted.joints || one.joints};
  });
  return wanted.shapes || wanted.contacts || wanted.joints ? draw_physics(world, wanted, overlay)
                                                           : Result<>();
}

}  // namespace orrery
