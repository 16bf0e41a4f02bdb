#include <orrery/sim/physics/detail/fields.hpp>
#include <orrery/sim/physics/detail/mass.hpp>

#include <Jolt/Physics/Body/MassProperties.h>
#include <Jolt/Physics/Collision/Shape/SubShapeID.h>

namespace orrery::physics {
namespace {

/// What density multiplies, and the inertia of each kilogram about Z.
struct Plate {
  float area = 0;
  float gyration = 0;
};

/// In 2D a circle is simulated as a sphere, and must weigh and roll as a disc. So must the ends of
/// a capsule. The rest are prisms, which need no such care.
Plate plate_of(const BodyRecord& record, const JPH::Shape& shape) {
  const ColliderShape form = record.collider.shape;
  if (form != ColliderShape::sphere && form != ColliderShape::capsule) {
    const JPH::MassProperties solid = shape.GetMassProperties();
    return {shape.GetVolume() / shape.GetLocalBounds().GetSize().GetZ(),
            solid.mInertia(2, 2) / solid.mMass};
  }
  JPH::SubShapeID rest;
  const JPH::Vec3 half = shape.GetLeafShape({}, rest)->GetLocalBounds().GetExtent();
  const float radius = half.GetX();
  const float reach = half.GetY() - radius;
  const float ends = math::pi_f * radius * radius;
  const float middle = 4 * radius * reach;
  const float inertia =
      ends * (radius * radius / 2 + reach * reach + reach * 8 * radius / (3 * math::pi_f)) +
      middle * (radius * radius + reach * reach) / 3;
  const Vec3 shift = record.body.center_of_mass_offset * record.shape_scale;
  return {ends + middle, inertia / (ends + middle) + dot(shift, shift)};
}

}  // namespace

Mass mass_of(const BodyRecord& record, const JPH::Shape& shape) {
  const RigidBody& body = record.body;
  if (!record.has_collider || is_hollow(record.collider.shape)) {
    return {body.mass, Vec3{1, 1, 1} * body.mass};
  }
  if (record.flat) {
    const Plate plate = plate_of(record, shape);
    const float mass = body.density > 0 ? body.density * plate.area : body.mass;
    return {mass, Vec3{1, 1, 1} * (mass * plate.gyration)};
  }
  const float mass = body.density > 0 ? body.density * shape.GetVolume() : body.mass;
  // Jolt takes a small inertia for none, and would turn a marble as it does a boulder. So it is
  // asked for the axes of one that is scaled to 1.
  JPH::MassProperties solid = shape.GetMassProperties();
  const float greatest = solid.mInertia.GetDiagonal3().ReduceMax();
  solid.mInertia = solid.mInertia * (1 / greatest);
  solid.mInertia(3, 3) = 1;
  JPH::Mat44 axes = JPH::Mat44::sIdentity();
  JPH::Vec3 moments = solid.mInertia.GetDiagonal3();
  const bool aligned =
      solid.mInertia(0, 1) == 0 && solid.mInertia(0, 2) == 0 && solid.mInertia(1, 2) == 0;
  if (!aligned && !solid.DecomposePrincipalMomentsOfInertia(axes, moments)) {
    axes = JPH::Mat44::sIdentity();
    moments = JPH::Vec3::sOne();
  }
  // Rounding can leave a needle with none, or less, about its length.
  moments = JPH::Vec3::sMax(moments, JPH::Vec3::sReplicate(1e-6F));
  return {mass, from_jolt(moments) * (greatest / solid.mMass * mass),
          from_jolt(axes.GetQuaternion().Normalized())};
}

Result<> check_mass(const BodyRecord& record, const JPH::Shape& shape) {
  if (record.motion() != Motion::dynamic || record.body.density == 0) {
    return {};
  }
  if (const float mass = mass_of(record, shape).mass; !(mass >= min_mass && mass <= max_mass)) {
    return fail("out_of_range", "its density of {} gives it a mass of {} kg", record.body.density,
                mass)
        .hint("Keep the mass between 1 mg and a million tonnes.");
  }
  return {};
}

}  // namespace orrery::physics
