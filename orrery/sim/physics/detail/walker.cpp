#include <orrery/sim/physics/detail/touches.hpp>
#include <orrery/sim/physics/detail/walker.hpp>

namespace orrery::physics {
namespace {

constexpr std::uint32_t max_contacts = 1024;

JPH::Ref<JPH::CharacterVirtualSettings> settings_for(const JPH::Body& body, float radius) {
  JPH::Ref<JPH::CharacterVirtualSettings> settings = new JPH::CharacterVirtualSettings();
  settings->mID = JPH::CharacterID(body.GetID().GetIndex());
  settings->mShape = body.GetShape();
  // Only what touches the lower half-sphere can carry it.
  settings->mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -radius);
  settings->mMaxNumHits = max_contacts;
  return settings;
}

}  // namespace

Walker::Walker(Space& space, Slot slot, const BodyRecord& record)
    : space_(space),
      slot_(slot),
      controller_(settings_for(space.body(slot), record.character.radius),
                  to_jolt(record.pose().position), JPH::Quat::sIdentity(), &space.system()) {}

void Walker::teleport(Vec3 position) {
  controller_.SetPosition(to_jolt(position));
  knows_its_ground_ = false;
}

void Walker::restore(JPH::StateRecorder& stream) {
  controller_.RestoreState(stream);
  knows_its_ground_ = true;
}

bool Walker::stands(float vertical_speed) const {
  return controller_.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround &&
         vertical_speed - controller_.GetGroundVelocity().GetY() < 0.1F;
}

Result<Character> Walker::walk(Character character, float seconds, JPH::TempAllocator& scratch) {
  const auto trees = space_.system().GetDefaultBroadPhaseLayerFilter(layer::moving);
  const auto layers = space_.system().GetDefaultLayerFilter(layer::moving);
  const JPH::IgnoreSingleBodyFilter others(space_.body(slot_).GetID());
  controller_.SetMaxSlopeAngle(character.max_slope);
  controller_.SetMass(character.mass);
  controller_.SetMaxStrength(character.push_force);
  if (!std::exchange(knows_its_ground_, true)) {
    controller_.RefreshContacts(trees, layers, others, {}, scratch);
  }

  // This is judged before the ground's velocity is renewed, or a lift that stops would throw it.
  const bool standing = stands(character.velocity.y);
  controller_.UpdateGroundVelocity();
  Vec3 velocity =
      standing ? from_jolt(controller_.GetGroundVelocity()) : Vec3{0, character.velocity.y, 0};
  velocity += {character.move.x, 0, character.move.z};
  const bool jumps = std::exchange(character.jump, false) && standing;
  velocity.y += jumps ? character.jump_speed : 0;
  // Gravity would make it creep down a slope that it stands on.
  const float pull = gravity * character.gravity_scale;
  const float lost_speed = standing && !jumps ? 0 : pull * seconds;
  // The mean speed over the step makes a jump as high at any tick rate.
  velocity.y -= lost_speed / 2;

  JPH::CharacterVirtual::ExtendedUpdateSettings steps;
  steps.mWalkStairsStepUp = {0, character.step_height, 0};
  steps.mStickToFloorStepDown = {0, standing ? -std::max(character.step_height, 0.1F) : 0, 0};
  const Vec3 start = position();
  controller_.SetLinearVelocity(to_jolt(velocity));
  controller_.ExtendedUpdate(seconds, {0, -pull, 0}, steps, trees, layers, others, {}, scratch);
  if (controller_.GetMaxHitsExceeded()) {
    return fail("physics_capacity", "the Character touches more than {} colliders", max_contacts)
        .hint("Use fewer and larger colliders around it.");
  }
  move_body();

  Vec3 achieved = (position() - start) / seconds;
  character.grounded =
      (standing && !jumps && stands(controller_.GetGroundVelocity().GetY())) || stands(velocity.y);
  if (character.grounded) {
    achieved.y = controller_.GetGroundVelocity().GetY();
  } else {
    const bool hit_ceiling = velocity.y > 0 && achieved.y < velocity.y / 2;
    achieved.y = (hit_ceiling ? 0 : velocity.y) - lost_speed / 2;
  }
  character.velocity = clamp_axes(achieved, max_speed);
  return character;
}

void Walker::move_body() {
  const JPH::Body& body = space_.body(slot_);
  const JPH::Vec3 feet = controller_.GetPosition();
  if (!body.GetPosition().IsClose(feet, 1e-8F)) {
    space_.wake_around(body.GetWorldSpaceBounds());
    space_.bodies().SetPosition(body.GetID(), feet, JPH::EActivation::Activate);
  }
}

void Walker::report_contacts(Touches& touches) const {
  const Entity self = Entity::from_bits(space_.body(slot_).GetUserData());
  for (const JPH::CharacterVirtual::Contact& contact : controller_.GetActiveContacts()) {
    if (contact.mHadCollision && !contact.mWasDiscarded) {
      touches.report({Entity::from_bits(contact.mUserData), self, from_jolt(contact.mPosition),
                      from_jolt(contact.mContactNormal)});
    }
  }
}

}  // namespace orrery::physics
