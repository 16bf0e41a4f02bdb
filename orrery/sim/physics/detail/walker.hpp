#pragma once

#include <orrery/sim/physics/detail/space.hpp>

#include <Jolt/Physics/Character/CharacterVirtual.h>

namespace orrery::physics {

class Touches;

/// Moves one Character. Jolt's controller is no body, so the kinematic body in the character's slot
/// follows it: that is what other bodies, characters and triggers meet.
class Walker {
 public:
  Walker(Space& space, Slot slot, const BodyRecord& record);

  [[nodiscard]] Vec3 position() const { return from_jolt(controller_.GetPosition()); }
  void teleport(Vec3 position);
  [[nodiscard]] bool has_room_to_stand(const Character& character) const;

  /// Moves it by one step, and returns its component as it is afterwards.
  Result<Character> walk(Character character, Footing& footing, float seconds,
                         JPH::TempAllocator& scratch, Touches& touches);

  void save(JPH::StateRecorder& stream) const { controller_.SaveState(stream); }
  void restore(JPH::StateRecorder& stream);

 private:
  [[nodiscard]] const JPH::Body& body() const { return space_.body(slot_); }
  /// Whether it is on walkable ground, and not on its way up from it.
  [[nodiscard]] bool stands(float vertical_speed) const;
  /// The one-way colliders within `reach` that it is not above.
  [[nodiscard]] std::vector<Slot> find_passable(Footing& footing, float reach, float seconds) const;
  void move_body();
  /// Returns the normal of the wall that it pressed on hardest, or else 0.
  Vec3 report_contacts(Touches& touches, Vec3 velocity, float mass) const;

  Space& space_;
  Slot slot_;
  JPH::CharacterVirtual controller_;
  bool knows_its_ground_ = false;  ///< Always true between steps, so it need not be saved.
};

}  // namespace orrery::physics
