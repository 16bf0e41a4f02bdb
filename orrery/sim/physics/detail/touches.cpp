// What Jolt tells of contacts during a step. touch_events.cpp makes events of it afterwards.

#include <orrery/sim/physics/detail/touches.hpp>

#include <Jolt/Physics/Collision/EstimateCollisionResponse.h>

namespace orrery::physics {
namespace {

/// In metres: how far into a one-way collider a body may be, and still count as above it.
constexpr float one_way_margin = 0.02F;

JPH::Vec3 middle_of(const JPH::ContactManifold& manifold) {
  JPH::Vec3 sum = JPH::Vec3::sZero();
  for (const JPH::Vec3 point : manifold.mRelativeContactPointsOn2) {
    sum += point;
  }
  return manifold.mBaseOffset + sum / static_cast<float>(manifold.mRelativeContactPointsOn2.size());
}

/// The solver spreads an impact over the tick before the touch and the one after, so what it
/// applies in either says little of how hard the impact was.
float impact_of(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                const JPH::ContactSettings& settings) {
  JPH::CollisionEstimationResult estimate;
  JPH::EstimateCollisionResponse(a, b, manifold, estimate, settings.mCombinedFriction,
                                 settings.mCombinedRestitution);
  float sum = 0;
  for (const auto& impulse : estimate.mImpulses) {
    sum += impulse.mContactImpulse;
  }
  // Two bodies whose locks let neither give way make no number.
  return math::is_finite(sum) ? sum : 0;
}

}  // namespace

void Touches::begin_step(const Space& space, float seconds) {
  space_ = &space;
  seconds_ = seconds;
}

void Touches::report(Collision contact) {
  if (contact.b < contact.a) {
    contact = {contact.b, contact.a, contact.point, Vec3() - contact.normal, contact.impulse};
  }
  const std::scoped_lock lock(mutex_);
  reported_.push_back(contact);
}

bool Touches::were_touching(Entity a, Entity b) const {
  return std::ranges::binary_search(touching_, EntityPair{std::min(a, b), std::max(a, b)});
}

/// `normal` points away from the platform.
bool Touches::blocks(const JPH::Body& platform, const JPH::Body& other, JPH::Vec3 normal,
                     const JPH::ContactManifold& manifold) const {
  if (normal.Dot(platform.GetRotation().RotateAxisY()) < 0.5F) {
    return false;
  }
  const JPH::Vec3 point = middle_of(manifold);
  const float closing =
      normal.Dot(platform.GetPointVelocity(point) - other.GetPointVelocity(point));
  return manifold.mPenetrationDepth <= one_way_margin + std::max(closing, 0.0F) * seconds_ ||
         were_touching(entity_of(platform), entity_of(other));
}

void Touches::OnContactAdded(const JPH::Body& a, const JPH::Body& b,
                             const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) {
  const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
  const auto lets_through = [&](const JPH::Body& self, const JPH::Body& other, JPH::Vec3 away) {
    // A character's body cannot be moved, so it would hold down a lift. Its Walker bears on that.
    return space_->traits(self).character
               ? away.GetY() < -0.5F
               : space_->traits(self).one_way && !blocks(self, other, away, manifold);
  };
  if (lets_through(a, b, normal) || lets_through(b, a, -normal)) {
    settings.mIsSensor = true;
    return;
  }
  Collision contact = {entity_of(a), entity_of(b), from_jolt(middle_of(manifold)),
                       from_jolt(normal)};
  if (!were_touching(contact.a, contact.b)) {
    contact.impulse = impact_of(a, b, manifold, settings);
  }
  report(contact);
}

void Touches::OnContactPersisted(const JPH::Body& a, const JPH::Body& b,
                                 const JPH::ContactManifold& manifold,
                                 JPH::ContactSettings& settings) {
  if (space_->traits(a).followed || space_->traits(b).followed) {
    OnContactAdded(a, b, manifold, settings);
  }
}

}  // namespace orrery::physics
