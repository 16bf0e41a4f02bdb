#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/sim/physics/detail/shapes.hpp>

#include <Jolt/Physics/Collision/TransformedShape.h>

#include <optional>

// Tests against one body at a time. Jolt's own queries go through the bodies in an order that
// depends on history, and let the first of two equal hits win.

namespace orrery::physics {

struct NarrowHit {
  Vec3 point;   ///< On the target.
  Vec3 normal;  ///< Out of the target.
  /// For a cast, the part of the way that was free. For an overlap, the gap, in metres.
  float measure = 0;
  JPH::SubShapeID part;
};

/// A ray that starts inside a shape does not hit it.
std::optional<NarrowHit> first_hit(const JPH::TransformedShape& target, Vec3 origin, Vec3 way);

/// `accept` is given each hit's normal.
std::optional<NarrowHit> first_hit(const JPH::TransformedShape& target, const JPH::Shape& shape,
                                   const Pose& start, Vec3 way, FunctionRef<bool(Vec3)> accept);

/// The deepest overlap, or else the narrowest gap under `reach`. Its point is on `shape`.
std::optional<NarrowHit> nearest(const JPH::TransformedShape& target, const JPH::Shape& shape,
                                 const Pose& pose, float reach = 0);

JPH::AABox bounds_of(const JPH::Shape& shape, const Pose& pose);

}  // namespace orrery::physics
