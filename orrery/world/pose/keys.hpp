#pragma once

#include <orrery/base/math/quaternion.hpp>
#include <orrery/world/assets/rig.hpp>

#include <span>

// Reading a track between its keys. Before the first key and after the last, it holds their values.

namespace orrery::pose {

/// For a track of any width, laid out as NodeTrack says.
void sample_keys(std::span<const float> times, std::span<const float> values,
                 Interpolation interpolation, float time, std::span<float> result);

/// The last key at or before `time`, or else the first.
std::size_t key_before(std::span<const float> times, float time);

Vec3 sample_vector(const NodeTrack& track, float time);
Quat sample_rotation(const NodeTrack& track, float time);

/// The shortest turn from one direction to another. They need not have unit length.
Quat turn_between(Vec3 from, Vec3 to);

}  // namespace orrery::pose
