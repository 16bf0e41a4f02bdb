#pragma once

#include <orrery/sim/physics/detail/body_record.hpp>
#include <orrery/sim/physics/detail/jolt.hpp>

#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace orrery::physics {

/// The shape of a record that has passed check_record, with its scale and offset built in.
JPH::RefConst<JPH::Shape> make_shape(const BodyRecord& record);

/// Whether make_shape gives the same for both.
bool same_shape(const BodyRecord& a, const BodyRecord& b);

}  // namespace orrery::physics
