#include <orrery/sim/physics/detail/flat.hpp>
#include <orrery/sim/physics/detail/mass.hpp>
#include <orrery/sim/physics/detail/probe.hpp>
#include <orrery/sim/physics/detail/subsystem.hpp>
#include <orrery/sim/physics/forces.hpp>
#include <orrery/world/ecs/identity.hpp>

namespace orrery {
namespace {

using namespace physics;

struct Weighed {
  BodyRecord record;
  MassProperties mass;
};

Result<Weighed> weigh(World& world, Entity entity) {
  const auto is_dynamic = [](const auto* body) {
    return body != nullptr && body->motion == Motion::dynamic;
  };
  if (!is_dynamic(world.get<RigidBody>(entity)) && !is_dynamic(world.get<RigidBody2D>(entity))) {
    return fail("not_dynamic", "{} is not a dynamic body", entity_label(world, entity))
        .hint(R"(Give it a RigidBody whose motion is "dynamic", or set its velocity instead.)");
  }
  const Probe bodies = PhysicsSubsystem::of(world).unrefreshed_probe(world);
  ORRERY_TRY_ASSIGN(BodyRecord record, bodies.record_of(entity));
  ORRERY_TRY_ASSIGN(const ShapeRef shape, bodies.shape_for(record));
  if (const Result<> checked = check_mass(record, *shape); !checked) {
    return fail(checked.error()).within(entity_label(world, entity));
  }
  const Mass mass = mass_of(record, *shape);
  const Pose pose = record.pose();
  return Weighed{std::move(record),
                 {mass.mass, pose.position + pose.rotation * from_jolt(shape->GetCenterOfMass()),
                  mass.inertia, pose.rotation * mass.axes}};
}

Vec3 without(Axes locked, Vec3 v) {
  const unsigned bits = std::to_underlying(locked);
  return {(bits & 1U) != 0 ? 0 : v.x, (bits & 2U) != 0 ? 0 : v.y, (bits & 4U) != 0 ? 0 : v.z};
}

Vec3 at_most(Vec3 v, float limit) {
  // Its squares may overflow, so it is shrunk before it is measured.
  const float greatest = std::max({math::abs(v.x), math::abs(v.y), math::abs(v.z)});
  v = greatest > limit ? v * (limit / greatest) : v;
  return clamp_axes(length(v) > limit ? v * (limit / length(v)) : v, limit);
}

}  // namespace

Result<MassProperties> mass_properties(World& world, Entity entity) {
  return weigh(world, entity).transform([](const Weighed& body) { return body.mass; });
}

Result<> apply_impulse(World& world, Entity entity, const Impulse& impulse) {
  ORRERY_TRY_ASSIGN(const Weighed weighed, weigh(world, entity));
  const MassProperties& mass = weighed.mass;
  RigidBody body = weighed.record.body;
  const Vec3 arm = impulse.point ? *impulse.point - mass.center : Vec3();
  const Vec3 twist = inverse(mass.axes) *
                     without(body.lock_rotation, impulse.angular + cross(arm, impulse.linear));
  const Vec3 spin = mass.axes * Vec3{twist.x / mass.inertia.x, twist.y / mass.inertia.y,
                                     twist.z / mass.inertia.z};
  const Vec3 push = impulse.linear / mass.mass;
  if (!is_finite(push) || !is_finite(spin)) {
    return fail("out_of_range", "the impulse on {} is not finite, or far too great for it",
                entity_label(world, entity))
        .hint("Use a smaller one.");
  }
  body.velocity = at_most(body.velocity + without(body.lock_position, push), max_speed);
  body.angular_velocity =
      at_most(body.angular_velocity + without(body.lock_rotation, spin), max_angular_speed);
  body.sleeping = false;
  if (weighed.record.flat) {
    copy_results(body, *world.edit<RigidBody2D>(entity));
  } else {
    *world.edit<RigidBody>(entity) = body;
  }
  return {};
}

}  // namespace orrery
