#include <orrery/base/core/assert.hpp>
#include <orrery/sim/physics/detail/shapes.hpp>
#include <orrery/sim/physics/detail/space.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/RegisterTypes.h>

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
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
  settings.mMassPropertiesOverride.mMass = record.body.mass;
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

}  // namespace

void start_jolt() {
  [[maybe_unused]] static const bool started = [] {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
    return true;
  }();
}

std::size_t Capacity::scratch_size() const {
  return (std::size_t{1} << 20) + std::size_t{bodies} * 256 + std::size_t{contacts} * 1024;
}

Space::Space(Capacity capacity, JPH::ContactListener& listener)
    : capacity_(capacity), by_slot_(capacity.bodies) {
  // The contact cache is handed to jobs in blocks, which they leave partly empty. Room for more
  // pairs is the cheapest way to make up for that.
  const std::uint32_t pairs = capacity.contacts * 4;
  // Only one thread touches bodies outside Update, so one mutex does for all.
  system_.Init(capacity.bodies, 1, pairs, capacity.contacts, layers_, layers_, layers_);
  system_.SetGravity({0, -gravity, 0});
  system_.SetContactListener(&listener);
  JPH::PhysicsSettings settings;
  settings.mPenetrationSlop = 0.005F;  // At Jolt's 2 cm, things are seen to sink into the ground.
  system_.SetPhysicsSettings(settings);
}

void Space::add(const BodyTable& table, std::span<const Slot> slots) {
  if (slots.empty()) {
    return;
  }
  // The broad phase aborts when it runs out of nodes, and frees them only as it is rebuilt.
  if (added_since_tidying_ > capacity_.bodies / 4) {
    system_.OptimizeBroadPhase();
    added_since_tidying_ = 0;
  }
  added_since_tidying_ += slots.size();

  std::vector<JPH::BodyID> ids;
  JPH::RefConst<JPH::Shape> shape;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const BodyRecord& record = table[slots[i]];
    if (i == 0 || !same_shape(record, table[slots[i - 1]])) {
      shape = make_shape(record);
    }
    by_slot_[slots[i]] = create(slots[i], record, *shape);
    ids.push_back(body(slots[i]).GetID());
  }
  const auto count = static_cast<int>(ids.size());
  bodies().AddBodiesFinalize(ids.data(), count, bodies().AddBodiesPrepare(ids.data(), count),
                             JPH::EActivation::Activate);
}

JPH::Body* Space::create(Slot slot, const BodyRecord& record, const JPH::Shape& shape) {
  const JPH::BodyCreationSettings settings = settings_for(record, shape);
  JPH::Body* made = bodies().CreateBodyWithID(
      JPH::BodyID(slot, static_cast<std::uint8_t>(record.sequence)), settings);
  ORRERY_ASSERT(made != nullptr, "the slot is free, and within the capacity");
  if (made->IsDynamic()) {
    // Jolt takes a small inertia for none, and would turn a marble as it does a boulder. Each of
    // our shapes has its principal axes along the body's.
    made->GetMotionProperties()->SetInverseInertia(
        settings.GetMassProperties().mInertia.GetDiagonal3().Reciprocal(), JPH::Quat::sIdentity());
  }
  set_velocities(*made, record);
  return made;
}

void Space::remove(std::span<const Slot> slots) {
  std::vector<JPH::BodyID> ids;
  for (const Slot slot : slots) {
    ids.push_back(std::exchange(by_slot_[slot], nullptr)->GetID());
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

void Space::wake_around(JPH::AABox box) {
  box.ExpandBy(JPH::Vec3::sReplicate(2 * system_.GetPhysicsSettings().mSpeculativeContactDistance));
  each_within(box, layer::moving, [&](const JPH::Body& near) {
    if (near.IsDynamic()) {
      bodies().ActivateBody(near.GetID());
    }
  });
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
