#pragma once

#include <orrery/sim/physics/detail/body_table.hpp>
#include <orrery/sim/physics/detail/saved_state.hpp>

namespace orrery::physics {

/// The joints that are not broken, by entity, each with its body if it has one, but no places yet.
std::vector<JointRecord> wanted_joints(const WorldView& world);

/// Whether both have hold of the same bodies at the same places.
bool same_hold(const JointRecord& a, const JointRecord& b);

/// Whether its bodies are in the table, and are two that it can tie. The error does not name it.
Result<> check_bodies(const WorldView* world, const JointRecord& record, const BodyTable& table);

/// Fills in its places, from where its bodies are now.
Result<> take_hold(const WorldView& world, const BodyTable& table, JointRecord& record);

}  // namespace orrery::physics
