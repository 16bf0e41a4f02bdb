#include <orrery/base/core/assert.hpp>
#include <orrery/sim/physics/detail/mass.hpp>
#include <orrery/sim/physics/detail/space.hpp>
#include <orrery/sim/physics/detail/terrain_shape.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/RegisterTypes.h>

#include <bit>

namespace orrery::physics {
namespace {

JPH::EMotionType motion_type(Motion motion) {
  switch (motion) {
    case Motion::dynamic:
      return JPH::EMotionType::Dynamic;
    case Motion::kinematic:
      return JPH::EMotionType::Kinematic;
    case Motion::fixed:
      return JPH::EMotionType::Static;
  }
  std::unreachable();
}

JPH::BodyCreationSettings settings_for(const BodyRecord& record, const JPH::Shape& shape) {
  const Pose pose = record.pose();
  JPH::BodyCreationSettings settings(&shape, to_jolt(pose.position), to_jolt(pose.rotation),
                                     motion_type(record.motion()), layer_of(record));
  settings.mUserData = record.entity.bits();
  settings.mFriction = record.collider.friction;
  settings.mRestitution = record.collider.restitution;
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
  settings.mMassPropertiesOverride = {1, JPH::Mat44::sIdentity()};
  // What rolls over the seam between two triangles or parts would be slowed by it.
  settings.mEnhancedInternalEdgeRemoval = Traits::of(record).compound;
  settings.mAllowSleeping = record.body.can_sleep;
  if (record.motion() == Motion::dynamic) {
    const unsigned locked = std::to_underlying(record.body.lock_position) |
                            std::to_underlying(record.body.lock_rotation) << 3U;
    // Jolt's enumeration is a set of flags, of which it names only a few combinations.
    settings.mAllowedDOFs = std::bit_cast<JPH::EAllowedDOFs>(std::uint8_t(~locked & 0b111111U));
  }
  settings.mGravityFactor = record.body.gravity_scale;
  settings.mLinearDamping = record.body.linear_damping;
  settings.mAngularDamping = record.body.angular_damping;
  settings.mMaxLinearVelocity = max_speed;
  settings.mMaxAngularVelocity = max_angular_speed;
  if (record.body.continuous && record.is_solid()) {
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
  }
  return settings;
}

class Visitor final : public JPH::CollideShapeBodyCollector {
 public:
  explicit Visitor(FunctionRef<void(Slot)> visit) : visit_(visit) {}
  void AddHit(const JPH::BodyID& id) override { visit_(id.GetIndex()); }

 private:
  FunctionRef<void(Slot)> visit_;
};

class SweepVisitor final : public JPH::CastShapeBodyCollector {
 public:
  explicit SweepVisitor(FunctionRef<float(Slot)> visit) : visit_(visit) {}
  void AddHit(const JPH::BroadPhaseCastResult& hit) override {
    // The margin lets a body that is exactly as near be visited too.
    const float matters = visit_(hit.mBodyID.GetIndex()) * 1.001F + 1e-6F;
    UpdateEarlyOutFraction(std::min(matters, GetEarlyOutFraction()));
  }

 private:
  FunctionRef<float(Slot)> visit_;
};

}  // namespace

void start_jolt() {
  [[maybe_unused]] static const bool started = [] {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
    register_terrain_shape();
    return true;
  }();
}

std::size_t Capacity::scratch_size() const {
  return (std::size_t{1} << 20) + std::size_t{bodies} * 256 + std::size_t{contacts} * 1024;
}

Space::Space(Capacity capacity)
    : capacity_(capacity),
      filter_(capacity.bodies),
      by_slot_(capacity.bodies),
      ids_(capacity.bodies) {
  // The contact cache is handed to jobs in blocks, which they leave partly empty. Room for more
  // pairs is the cheapest way to make up for that.
  const std::uint32_t pairs = capacity.contacts * 4;
  // Only one thread touches bodies outside Update, so one mutex does for all.
  system_.Init(capacity.bodies, 1, pairs, capacity.contacts, layers_, layers_, layers_);
  system_.SetGravity({0, -gravity, 0});
  JPH::PhysicsSettings settings;
  settings.mPenetrationSlop = 0.005F;  // At Jolt's 2 cm, things are seen to sink into the ground.
  system_.SetPhysicsSettings(settings);
}

void Space::add(const BodyTable& table, std::span<const NewBody> arrivals) {
  if (arrivals.empty()) {
    return;
  }
  // The broad phase aborts when it runs out of nodes, and frees them only as it is rebuilt.
  if (added_since_tidying_ > capacity_.bodies / 4) {
    system_.OptimizeBroadPhase();
    added_since_tidying_ = 0;
  }
  added_since_tidying_ += arrivals.size();

  std::vector<JPH::BodyID> ids;
  for (const auto& [slot, shape] : arrivals) {
    by_slot_[slot] = create(slot, table[slot], *shape);
    filter_.set_traits(slot, Traits::of(table[slot]));
    triggers_ += filter_.traits(slot).trigger ? 1 : 0;
    ids.push_back(ids_[slot] = body(slot).GetID());
  }
  const auto count = static_cast<int>(ids.size());
  // Adding shuffles the list. A step goes through the bodies in the order they were woken, and is
  // quicker if that is their order in memory.
  std::vector<JPH::BodyID> shuffled = ids;
  bodies().AddBodiesFinalize(shuffled.data(), count,
                             bodies().AddBodiesPrepare(shuffled.data(), count),
                             JPH::EActivation::DontActivate);
  bodies().ActivateBodies(ids.data(), count);
}

JPH::Body* Space::create(Slot slot, const BodyRecord& record, const JPH::Shape& shape) {
  JPH::BodyCreationSettings settings = settings_for(record, shape);
  settings.mCollisionGroup = {&filter_, slot, 0};
  JPH::Body* made = bodies().CreateBodyWithID(
      JPH::BodyID(slot, static_cast<std::uint8_t>(record.sequence)), settings);
  ORRERY_ASSERT(made != nullptr, "the slot is free, and within the capacity");
  if (made->IsDynamic()) {
    const Mass mass = mass_of(record, shape);
    JPH::MotionProperties& motion = *made->GetMotionProperties();
    if (record.body.lock_position != Axes::xyz) {
      motion.SetInverseMass(1 / mass.mass);
    }
    if (record.body.lock_rotation != Axes::xyz) {
      motion.SetInverseInertia(to_jolt(mass.inertia).Reciprocal(), to_jolt(mass.axes));
    }
  }
  set_velocities(*made, record);
  return made;
}

void Space::remove(std::span<const Slot> slots) {
  std::vector<JPH::BodyID> ids;
  for (const Slot slot : slots) {
    ids.push_back(std::exchange(by_slot_[slot], nullptr)->GetID());
    triggers_ -= filter_.traits(slot).trigger ? 1 : 0;
  }
  if (!ids.empty()) {
    bodies().RemoveBodies(ids.data(), static_cast<int>(ids.size()));
    // Jolt searches its free list for each id that we choose. This puts the lowest first.
    std::ranges::sort(ids, std::greater(), [](JPH::BodyID id) { return id.GetIndex(); });
    bodies().DestroyBodies(ids.data(), static_cast<int>(ids.size()));
  }
}

void Space::collect_awake(SlotSet& awake) const {
  constexpr JPH::EBodyType rigid = JPH::EBodyType::RigidBody;
  for (const JPH::BodyID& id :
       std::span(system_.GetActiveBodiesUnsafe(rigid), system_.GetNumActiveBodies(rigid))) {
    awake.insert(id.GetIndex());
  }
}

void Space::each_within(const JPH::AABox& box, JPH::ObjectLayer in_layer,
                        FunctionRef<void(const JPH::Body&)> visit) const {
  // The tree's boxes are loose by an amount that depends on its history, which a fork lacks.
  const auto visit_if_within = [&](Slot slot) {
    if (body(slot).GetWorldSpaceBounds().Overlaps(box)) {
      visit(body(slot));
    }
  };
  Visitor visitor(visit_if_within);
  system_.GetBroadPhaseQuery().CollideAABox(box, visitor,
                                            JPH::SpecifiedBroadPhaseLayerFilter(tree_of(in_layer)),
                                            JPH::SpecifiedObjectLayerFilter(in_layer));
}

void Space::each_solid_within(const JPH::AABox& box,
                              FunctionRef<void(const JPH::Body&)> visit) const {
  each_within(box, layer::fixed, visit);
  each_within(box, layer::moving, visit);
}

void Space::each_along(JPH::AABox box, Vec3 way, FunctionRef<float(const JPH::Body&)> visit) const {
  // With this margin, how loose the tree is cannot decide whether a grazing hit is found.
  box.ExpandBy(JPH::Vec3::sReplicate(0.01F));
  const auto visit_unless_ghost = [&](Slot slot) {
    return body(slot).GetObjectLayer() != layer::ghost ? visit(body(slot)) : 1;
  };
  SweepVisitor visitor(visit_unless_ghost);
  system_.GetBroadPhaseQuery().CastAABox({box, to_jolt(way)}, visitor);
}

void Space::wake(Slot slot) {
  if (body(slot).IsDynamic()) {
    bodies().ActivateBody(body(slot).GetID());
  }
}

void Space::wake_around(JPH::AABox box) {
  box.ExpandBy(JPH::Vec3::sReplicate(2 * system_.GetPhysicsSettings().mSpeculativeContactDistance));
  each_within(box, layer::moving, [&](const JPH::Body& near) { wake(near.GetID().GetIndex()); });
}

void set_velocities(JPH::Body& body, const BodyRecord& record) {
  if (body.IsStatic()) {
    return;
  }
  body.SetLinearVelocityClamped(to_jolt(record.body.velocity));
  body.SetAngularVelocityClamped(to_jolt(record.body.angular_velocity));
  if (body.IsKinematic()) {
    // However slow it is, it must not be taken for one that has come to rest.
    body.SetAllowSleeping(record.body.velocity == Vec3() && record.body.angular_velocity == Vec3());
  }
}

}  // namespace orrery::physics
