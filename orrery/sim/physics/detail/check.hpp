#pragma once

#include <orrery/sim/physics/detail/body_parts.hpp>

// A C++ system can write anything into a component, and Jolt checks nothing. All that reaches Jolt
// passes through here first. No error names the entity.

namespace orrery::physics {

/// Holds a struct to the ranges and the rules in its description. No number may be infinite.
Result<> check_fields(const Type& type, const void* object);

template <class T>
Result<> check_fields(const T& object) {
  return check_fields(type_of<T>(), &object);
}

/// What only the components show, and their record does not.
Result<> check_parts(const BodyParts& parts);

/// Whether a body can be made from this. What it shares with `checked`, if given, is known to be
/// good.
Result<> check_record(const BodyRecord& record, const BodyRecord* checked = nullptr);

}  // namespace orrery::physics
