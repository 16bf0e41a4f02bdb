#include <orrery/sim/physics/detail/narrow.hpp>
#include <orrery/sim/physics/detail/touches.hpp>
#include <orrery/sim/physics/detail/walker.hpp>

namespace orrery::physics {
namespace {

constexpr std::uint32_t max_touches = 1024;
/// In metres: how far it may be inside something that it merely rests against.
constexpr float skin = 0.03F;

JPH::Ref<JPH::CharacterVirtualSettings> settings_for(const JPH::Body& body, float radius) {
  JPH::Ref<JPH::CharacterVirtualSettings> settings = new JPH::CharacterVirtualSettings();
  settings->mID = JPH::CharacterID(body.GetID().GetIndex());
  settings->mShape = body.GetShape();
  // Only what touches the lower half-sphere can carry it.
  settings->mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -radius);
  settings->mMaxNumHits = max_touches;
  settings->mEnhancedInternalEdgeRemoval = true;
  return settings;
}

class Obstacles final : public JPH::BodyFilter {
 public:
  Obstacles(const PairFilter& filter, Slot self, std::vector<Slot> passable)
      : filter_(filter), self_(self), passable_(std::move(passable)) {}

  [[nodiscard]] bool ShouldCollide(const JPH::BodyID& id) const override {
    const Slot slot = id.GetIndex();
    return slot != self_ && filter_.can_collide(self_, slot) &&
           !std::ranges::contains(passable_, slot);
  }

 private:
  const PairFilter& filter_;
  Slot self_;
  std::vector<Slot> passable_;
};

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

bool Walker::has_room_to_stand(const Character& character) const {
  const ShapeRef upright = make_character_shape(character, false);
  const Pose pose = {position()};
  bool blocked = false;
  space_.each_solid_within(bounds_of(*upright, pose), [&](const JPH::Body& other) {
    if (&other != &body() && !space_.traits(other).one_way &&
        space_.filter().can_collide(slot_, other.GetID().GetIndex())) {
      const auto hit = nearest(other.GetTransformedShape(), *upright, pose);
      blocked |= hit && hit->measure < -skin;
    }
  });
  return !blocked;
}

std::vector<Slot> Walker::find_passable(Footing& footing, float reach, float seconds) const {
  const Pose pose = {position()};
  JPH::AABox around = bounds_of(*body().GetShape(), pose);
  around.ExpandBy(JPH::Vec3::sReplicate(reach));
  const Entity dropping = std::exchange(footing.dropping_through, {});
  std::vector<Slot> passable;
  space_.each_solid_within(around, [&](const JPH::Body& other) {
    if (!space_.traits(other).one_way) {
      return;
    }
    const auto hit = nearest(other.GetTransformedShape(), *body().GetShape(), pose, reach);
    // One that rises has come a step closer since the character last moved.
    const float depth = skin + 2 * std::max(other.GetLinearVelocity().GetY(), 0.0F) * seconds;
    const bool above = hit && hit->measure > -depth &&
                       dot(hit->normal, from_jolt(other.GetRotation().RotateAxisY())) > 0.5F;
    if (above && entity_of(other) == dropping) {
      footing.dropping_through = dropping;
    }
    if (!above || entity_of(other) == dropping) {
      passable.push_back(other.GetID().GetIndex());
    }
  });
  return passable;
}

Result<Character> Walker::walk(Character character, Footing& footing, float seconds,
                               JPH::TempAllocator& scratch, Touches& touches) {
  if (std::exchange(character.drop, false) && character.grounded) {
    footing.dropping_through = character.ground;
  }
  const float fastest = length(character.move) + length(character.velocity) + character.jump_speed;
  const Obstacles obstacles(
      space_.filter(), slot_,
      find_passable(footing, 2 * fastest * seconds + character.step_height + 0.3F, seconds));
  const auto trees = space_.system().GetDefaultBroadPhaseLayerFilter(layer::moving);
  const auto layers = space_.system().GetDefaultLayerFilter(layer::moving);
  controller_.SetMaxSlopeAngle(character.max_slope);
  controller_.SetMass(character.mass);
  controller_.SetMaxStrength(character.push_force);
  if (!std::exchange(knows_its_ground_, true)) {
    controller_.RefreshContacts(trees, layers, obstacles, {}, scratch);
  }

  // This is judged before the ground's velocity is renewed, or a lift that stops would throw it.
  const bool standing = stands(character.velocity.y);
  controller_.UpdateGroundVelocity();
  Vec3 velocity =
      standing ? from_jolt(controller_.GetGroundVelocity()) : Vec3{0, character.velocity.y, 0};
  velocity += {character.move.x, 0, character.move.z};
  const bool jumps = std::exchange(character.jump, false) && (standing || footing.coyote_left > 0);
  footing.coyote_left =
      standing ? character.coyote_time : std::max(footing.coyote_left - seconds, 0.0F);
  if (jumps) {
    velocity.y = (standing ? velocity.y : std::max(velocity.y, 0.0F)) + character.jump_speed;
    footing.coyote_left = 0;
  }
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
  controller_.ExtendedUpdate(seconds, {0, -pull, 0}, steps, trees, layers, obstacles, {}, scratch);
  if (controller_.GetMaxHitsExceeded()) {
    return fail("physics_capacity", "the character touches more than {} colliders", max_touches)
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
  character.ground =
      character.grounded ? Entity::from_bits(controller_.GetGroundUserData()) : Entity();
  velocity.y -= pull * seconds - lost_speed;
  character.wall_normal = report_contacts(touches, velocity, character.mass);
  return character;
}

void Walker::move_body() {
  JPH::Vec3 feet = controller_.GetPosition();
  if (space_.traits(body()).flat) {
    feet.SetZ(0);
    controller_.SetPosition(feet);
  }
  if (!body().GetPosition().IsClose(feet, 1e-8F)) {
    space_.wake_around(body().GetWorldSpaceBounds());
    space_.bodies().SetPosition(body().GetID(), feet, JPH::EActivation::Activate);
  }
}

Vec3 Walker::report_contacts(Touches& touches, Vec3 velocity, float mass) const {
  Vec3 wall;
  float hardest = 0;
  for (const JPH::CharacterVirtual::Contact& contact : controller_.GetActiveContacts()) {
    if (!contact.mHadCollision || contact.mWasDiscarded) {
      continue;
    }
    const Vec3 normal = from_jolt(contact.mContactNormal);
    const float closing =
        std::max(dot(from_jolt(contact.mLinearVelocity) - velocity, normal), 0.0F);
    touches.report({Entity::from_bits(contact.mUserData), entity_of(body()),
                    from_jolt(contact.mPosition), normal, closing * mass});
    if (math::abs(normal.y) < 0.5F && closing > hardest) {
      hardest = closing;
      wall = normal + Vec3();
    }
  }
  return wall;
}

}  // namespace orrery::physics
