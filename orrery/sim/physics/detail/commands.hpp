#pragma once

#include <orrery/sim/physics/detail/flat.hpp>
#include <orrery/sim/physics/detail/subsystem.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/reflect/convert.hpp>

// Each command has a twin in the group physics2d. They are templates on the type of their vectors.

namespace orrery::physics {

template <class Vector>
inline constexpr bool is_flat = std::is_same_v<Vector, Vec2>;

constexpr Vec3 in_3d(Vec3 v) {
  return v;
}

template <class Vector>
Value vector_value(Vec3 v) {
  return is_flat<Vector> ? to_value(in_2d(v)) : to_value(v);
}

void register_force_commands(Registry& registry);
void register_query_commands(Registry& registry);

}  // namespace orrery::physics
