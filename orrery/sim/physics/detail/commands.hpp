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

/// Like Registry::add_command. A fork that is asked before its first step shares the workshop too.
template <class Parameters>
void add_command(Registry& registry, const std::shared_ptr<Workshop>& workshop,
                 const CommandInfo& info, Result<Value> (*handler)(World&, const Parameters&)) {
  registry.add_command({info, &type_of<Parameters>(),
                        [workshop, handler](World& world, CommandHost*, const void* parameters) {
                          PhysicsSubsystem::of(world, workshop);
                          return handler(world, *static_cast<const Parameters*>(parameters));
                        }});
}

void register_force_commands(Registry& registry, const std::shared_ptr<Workshop>& workshop);
void register_query_commands(Registry& registry, const std::shared_ptr<Workshop>& workshop);

}  // namespace orrery::physics
