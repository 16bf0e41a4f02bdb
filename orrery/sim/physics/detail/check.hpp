#pragma once

#include <orrery/sim/physics/detail/body_record.hpp>

// A C++ system can write anything into a component, and Jolt checks nothing. All that reaches Jolt
// passes through here first.

namespace orrery::physics {

/// Holds a component to the ranges and the rule in its description.
Result<> check_fields(const Type& type, const void* component);

/// Whether a body can be made from this. The error does not name the entity.
Result<> check_record(const BodyRecord& record);

}  // namespace orrery::physics
