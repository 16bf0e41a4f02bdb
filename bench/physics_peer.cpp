#include <bench/physics_peer.hpp>
#include <orrery/base/core/assert.hpp>
#include <orrery/sim/physics/detail/space.hpp>

#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>

namespace orrery::bench {

using physics::to_jolt;

struct BareJolt::State {
  explicit State(unsigned threads)
      : jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, static_cast<int>(threads) - 1) {}

  physics::Layers layers;
  JPH::PhysicsSystem system;
  JPH::TempAllocatorImpl scratch{64 << 20};
  JPH::JobSystemThreadPool jobs;
  std::vector<const JPH::Body*> boxes;
};

std::vector<Vec3> box_places() {
  constexpr int stacks_a_side = 32;
  constexpr int boxes_a_stack = 10;
  std::vector<Vec3> places;
  for (int stack = 0; stack < stacks_a_side * stacks_a_side; ++stack) {
    const auto across = [](int cell) { return 2 * static_cast<float>(cell) - stacks_a_side; };
    for (int level = 0; level < boxes_a_stack; ++level) {
      places.push_back({across(stack % stacks_a_side), static_cast<float>(level) + 0.5F,
                        across(stack / stacks_a_side)});
    }
  }
  return places;
}

BareJolt::BareJolt(std::span<const Vec3> boxes, unsigned threads) {
  physics::start_jolt();
  state_ = std::make_unique<State>(threads);
  JPH::PhysicsSystem& system = state_->system;
  system.Init(16'384, 0, 32'768, 16'384, state_->layers, state_->layers, state_->layers);
  JPH::PhysicsSettings tuning;
  tuning.mPenetrationSlop = 0.005F;
  system.SetPhysicsSettings(tuning);

  JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();
  JPH::BodyCreationSettings settings(new JPH::BoxShape({100, 0.5F, 100}), {0, -0.5F, 0},
                                     JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                     physics::layer::fixed);
  settings.mFriction = 0.5F;
  bodies.CreateAndAddBody(settings, JPH::EActivation::DontActivate);
  settings.SetShape(new JPH::BoxShape({0.5F, 0.5F, 0.5F}));
  settings.mMotionType = JPH::EMotionType::Dynamic;
  settings.mObjectLayer = physics::layer::moving;
  settings.mLinearDamping = 0;
  settings.mAllowSleeping = false;
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
  settings.mMassPropertiesOverride.mMass = 1;
  for (const Vec3 place : boxes) {
    settings.mPosition = to_jolt(place);
    state_->boxes.push_back(bodies.CreateBody(settings));
    bodies.AddBody(state_->boxes.back()->GetID(), JPH::EActivation::Activate);
  }
  system.OptimizeBroadPhase();
}

BareJolt::~BareJolt() = default;

void BareJolt::step() {
  const JPH::EPhysicsUpdateError error =
      state_->system.Update(1.0F / 60, 1, &state_->scratch, &state_->jobs);
  ORRERY_ASSERT(error == JPH::EPhysicsUpdateError::None, "the baseline drops no contact");
}

float BareJolt::top() const {
  float top = 0;
  for (const JPH::Body* box : state_->boxes) {
    top = std::max(top, box->GetPosition().GetY());
  }
  return top;
}

}  // namespace orrery::bench
