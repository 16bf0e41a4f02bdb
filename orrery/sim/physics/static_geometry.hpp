#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/math/bounds.hpp>
#include <orrery/sim/physics/components.hpp>

// The solid colliders that do not move, as triangles, for what is baked from them. Each is taken
// where its WorldTransform has it. Only a command, or a system that takes the World, may ask.

namespace orrery {

class World;

struct StaticFilter {
  LayerMask mask;
  bool flat = false;  ///< The 2D colliders, in place of the 3D ones and the terrains.
  /// An entity that has one of these components is left out, with all below it.
  std::vector<const Type*> unless;
};

/// For a cache: while this stays the same in one world, so does static_hash. It reads no collider.
std::uint64_t static_stamp(World& world, const StaticFilter& filter);

/// Equal for equal geometry, in any world.
std::uint64_t static_hash(World& world, const StaticFilter& filter);

/// Three corners for each triangle, anticlockwise from outside. With `convex`, they are the whole
/// skin of one convex solid. A 2D chain is solid to its left.
using TriangleVisitor = FunctionRef<void(std::span<const Vec3> corners, bool convex)>;

/// Visits at least the triangles that reach into `within`.
Result<> visit_static_triangles(World& world, const StaticFilter& filter, const Bounds& within,
                                TriangleVisitor visit);

}  // namespace orrery
