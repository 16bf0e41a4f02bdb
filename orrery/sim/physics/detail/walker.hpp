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

  /// Moves it by one step, and returns its component as it is afterwards.
  Result<Character> walk(Character character, float seconds, JPH::TempAllocator& scratch);
  void report_contacts(Touches& touches) const;

  void save(JPH::StateRecorder& stream) const { controller_.SaveState(stream); }
  void restore(JPH::StateRecorder& stream);

 private:
  /// Whether it is on walkable ground, and not on its way up from it.
  [[nodiscard]] bool stands(float vertical_speed) const;
  void move_body();

  Space& space_;
  Slot slot_;
  JPH::CharacterVirtual controller_;
  bool knows_its_ground_ = false;  ///< Always true between steps, so it need not be saved.
};

}  // namespace orrery::physics
