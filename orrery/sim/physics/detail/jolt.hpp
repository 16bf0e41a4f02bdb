#pragma once

// Jolt's other headers need this one before them, so a file includes this before any of those.
#include <orrery/base/math/quaternion.hpp>

#include <Jolt/Jolt.h>

namespace orrery::physics {

inline JPH::Vec3 to_jolt(Vec3 v) {
  return {v.x, v.y, v.z};
}
inline JPH::Quat to_jolt(Quat q) {
  return {q.x, q.y, q.z, q.w};
}
inline Vec3 from_jolt(JPH::Vec3Arg v) {
  return {v.GetX(), v.GetY(), v.GetZ()};
}
inline Quat from_jolt(JPH::QuatArg q) {
  return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}

}  // namespace orrery::physics
