#pragma once

#include <orrery/sim/physics/detail/constraint.hpp>
#include <orrery/sim/physics/detail/space.hpp>

#include <map>

namespace orrery::physics {

/// The joints that hold. Like a body, a constraint is made again whenever a setting changes, or one
/// of its bodies is.
class Joints {
 public:
  /// Brings them into line with the components, once the bodies are. Returns whether any changed.
  Result<bool> update(World& world, Space& space, const BodyTable& table);
  /// After a step: stores what each bore, and breaks those that bore too much.
  void write_results(World& world, Space& space, const SlotSet& awake, float seconds);
  /// For the joints that have broken since the last call.
  void send_events(World& world);

  [[nodiscard]] std::vector<JointRecord> records() const;
  void save(JPH::StateRecorder& stream) const;
  /// Takes them all out of the space, whose bodies may be gone.
  void clear(Space& space);
  /// After clear. Returns false if the records are damaged.
  [[nodiscard]] bool restore(std::span<const JointRecord> records, Space& space,
                             const BodyTable& table, JPH::StateRecorder& stream);

 private:
  struct Link {
    JointRecord record;
    ConstraintRef constraint;
    JPH::BodyID body;
    JPH::BodyID other;  ///< Not valid for the world.
  };
  using Links = std::map<Entity, Link>;

  Result<bool> update_one(World& world, Space& space, const BodyTable& table, JointRecord wanted);
  Link& attach(const JointRecord& record, Space& space, const BodyTable& table,
               const JPH::TwoBodyConstraint* old);
  Links::iterator detach(Links::iterator link, Space& space);
  Links::iterator break_joint(World& world, Space& space, Links::iterator link);

  Links links_;
  std::vector<JointBroken> broken_;
};

}  // namespace orrery::physics
