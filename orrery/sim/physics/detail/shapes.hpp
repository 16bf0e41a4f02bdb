#pragma once

#include <orrery/sim/physics/detail/body_record.hpp>
#include <orrery/sim/physics/detail/geometry.hpp>
#include <orrery/sim/physics/detail/jolt.hpp>

#include <Jolt/Physics/Collision/Shape/Shape.h>

// From colliders that have passed check_record to Jolt's shapes.

namespace orrery::physics {

using ShapeRef = JPH::RefConst<JPH::Shape>;

/// Where a shape lies in its body, and how it is stretched along its own axes.
struct Placement {
  Vec3 position;
  Quat rotation;
  Vec3 scale;  ///< Negative along an axis that is mirrored.

  /// Of a shape with this offset and rotation, in a space with that scale. Shear is ignored.
  Placement(Vec3 outer_scale, Vec3 offset, Quat turn);
};

Result<ShapeRef> placed(const ShapeRef& shape, const Placement& placement);

/// A box, a sphere, a capsule, a cylinder or a hull, without its offset and rotation.
Result<ShapeRef> make_convex(const ColliderPart& part, Vec3 scale);
Result<ShapeRef> make_compound(std::span<const ColliderPart> parts, Vec3 scale);
/// One hull around all of a model, or a compound with one around each of its nodes.
Result<ShapeRef> make_hulls(const Geometry& geometry, bool apart, Vec3 scale);

// Surfaces are made at their own size, so that bodies of any scale can share one.
Result<ShapeRef> make_mesh(std::span<const Geometry::Piece> pieces);
Result<ShapeRef> make_height_field(std::span<const float> heights, std::size_t columns,
                                   Vec3 half_extents, float height_scale);
Result<ShapeRef> stretched(const ShapeRef& surface, Vec3 scale);

// In 2D a shape is deeper than it is wide, so that the shortest way out of it is never along Z.
Result<ShapeRef> make_flat_convex(ColliderPart part, Vec3 scale);
Result<ShapeRef> make_polygon(std::span<const Vec2> corners, Vec3 scale);
Result<ShapeRef> make_chain(std::span<const Vec2> corners, Vec3 scale);

/// With its feet at the origin.
ShapeRef make_character_shape(const Character& character, bool crouched);

}  // namespace orrery::physics
