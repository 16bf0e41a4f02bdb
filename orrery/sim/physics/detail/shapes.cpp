#include <orrery/sim/physics/detail/fields.hpp>
#include <orrery/sim/physics/detail/polygon.hpp>
#include <orrery/sim/physics/detail/shapes.hpp>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <cmath>

namespace orrery::physics {
namespace {

constexpr float min_size = 1e-4F;

float least(Vec3 v) {
  return std::min({v.x, v.y, v.z});
}

float greatest(Vec3 v) {
  return std::max({v.x, v.y, v.z});
}

Result<> check_size(Vec3 half_size, Vec3 scale) {
  const Vec3 scaled = abs(half_size * scale);
  if (is_finite(scaled) && least(scaled) >= min_size && greatest(scaled) <= max_size) {
    return {};
  }
  return fail("bad_scale",
              "its world scale of [{}, {}, {}] gives its collider half extents of [{}, {}, {}]",
              scale.x, scale.y, scale.z, scaled.x, scaled.y, scaled.z)
      .hint("Keep each between 0.1 mm and 100 km. To switch a collider off, remove it.");
}

Result<> check_offset(Vec3 offset) {
  if (is_finite(offset) && greatest(abs(offset)) <= max_size) {
    return {};
  }
  return fail("bad_scale", "its world scale puts a point of its collider at [{}, {}, {}]", offset.x,
              offset.y, offset.z)
      .hint("Keep a collider within 100 km of its entity.");
}

Result<ShapeRef> create(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult made = settings.Create();
  if (made.HasError()) {
    return fail("invalid_shape", "its collider cannot be made: {}", made.GetError().c_str())
        .hint("Look for parts that are under a millimetre across, or have no area.");
  }
  return ShapeRef(made.Get());
}

/// Jolt rounds a shape's edges, which is faster. A thin one must have room for that.
float rounding(Vec3 half_extents) {
  return std::min(JPH::cDefaultConvexRadius, least(half_extents) / 10);
}

ShapeRef make_capsule(float radius, float height) {
  const float half_cylinder = height / 2 - radius;
  if (half_cylinder <= 0) {
    return new JPH::SphereShape(radius);
  }
  return new JPH::CapsuleShape(half_cylinder, radius);
}

Result<ShapeRef> make_hull(std::span<const Vec3> points, Vec3 scale) {
  std::vector<Vec3> scaled;
  JPH::ConvexHullShapeSettings settings;
  JPH::AABox bounds;
  for (const Vec3 point : points) {
    ORRERY_TRY(check_offset(scaled.emplace_back(point * scale)));
    settings.mPoints.push_back(to_jolt(scaled.back()));
    bounds.Encapsulate(settings.mPoints.back());
  }
  ORRERY_TRY(check_hull(scaled));
  const Vec3 half_extents = from_jolt(bounds.GetExtent());
  settings.mMaxConvexRadius = rounding(half_extents);
  settings.mHullTolerance = std::min(settings.mHullTolerance, least(half_extents) / 100);
  ORRERY_TRY_ASSIGN(ShapeRef hull, create(settings));
  if (!(hull->GetVolume() > 0)) {
    return fail("invalid_shape", "a hull is too thin for its size").hint("Make it thicker.");
  }
  return hull;
}

/// Half a shape's size before it is scaled.
Vec3 half_size_of(const ColliderPart& part) {
  if (part.shape == ColliderShape::box) {
    return part.half_extents;
  }
  const bool sphere = part.shape == ColliderShape::sphere;
  return {part.radius, sphere ? part.radius : part.height / 2, part.radius};
}

Result<ShapeRef> make_primitive(const ColliderPart& part, Vec3 scale) {
  ORRERY_TRY(check_size(half_size_of(part), scale));
  scale = abs(scale);
  const float radius = part.radius * std::max(scale.x, scale.z);
  const float height = part.height * scale.y;
  switch (part.shape) {
    case ColliderShape::sphere:
      return new JPH::SphereShape(part.radius * greatest(scale));
    case ColliderShape::capsule:
      return make_capsule(radius, height);
    case ColliderShape::cylinder:
      return new JPH::CylinderShape(height / 2, radius, rounding({radius, height / 2, radius}));
    default:
      return new JPH::BoxShape(to_jolt(part.half_extents * scale),
                               rounding(part.half_extents * scale));
  }
}

}  // namespace

Placement::Placement(Vec3 outer_scale, Vec3 offset, Quat turn)
    // Adding zero turns -0 into 0, so that equal offsets make shapes that are equal bit for bit.
    : position(offset * outer_scale + Vec3()), scale(outer_scale) {
  if (turn == Quat()) {
    return;
  }
  const Vec3 sign = {std::copysign(1.0F, scale.x), std::copysign(1.0F, scale.y),
                     std::copysign(1.0F, scale.z)};
  rotation = normalize(Quat{turn.x * sign.y * sign.z + 0, turn.y * sign.x * sign.z + 0,
                            turn.z * sign.x * sign.y + 0, turn.w + 0});
  const auto stretch = [&](Vec3 axis) { return length(outer_scale * (rotation * axis)); };
  scale = sign * Vec3{stretch({1, 0, 0}), stretch({0, 1, 0}), stretch({0, 0, 1})};
}

Result<ShapeRef> placed(const ShapeRef& shape, const Placement& placement) {
  ORRERY_TRY(check_offset(placement.position));
  if (placement.position == Vec3() && placement.rotation == Quat()) {
    return shape;
  }
  return new JPH::RotatedTranslatedShape(to_jolt(placement.position), to_jolt(placement.rotation),
                                         shape);
}

Result<ShapeRef> make_convex(const ColliderPart& part, Vec3 scale) {
  return part.shape == ColliderShape::hull ? make_hull(part.points.view(), scale)
                                           : make_primitive(part, scale);
}

Result<ShapeRef> make_compound(std::span<const ColliderPart> parts, Vec3 scale) {
  JPH::StaticCompoundShapeSettings settings;
  for (const ColliderPart& part : parts) {
    const Placement placement(scale, part.offset, part.rotation);
    ORRERY_TRY(check_offset(placement.position));
    ORRERY_TRY_ASSIGN(const ShapeRef shape, make_convex(part, placement.scale));
    settings.AddShape(to_jolt(placement.position), to_jolt(placement.rotation), shape);
  }
  return create(settings);
}

Result<ShapeRef> make_hulls(const Geometry& geometry, bool apart, Vec3 scale) {
  std::vector<Vec3> all;
  JPH::StaticCompoundShapeSettings settings;
  for (const Geometry::Piece& piece : geometry.pieces) {
    if (!apart) {
      all.append_range(piece.points);
    } else if (const Result<ShapeRef> hull = make_hull(piece.points, scale)) {
      settings.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), *hull);
    } else {
      return fail(hull.error()).within(format_text("the node '{}'", piece.name));
    }
  }
  return apart ? create(settings) : make_hull(all, scale);
}

Result<ShapeRef> make_mesh(std::span<const Geometry::Piece> pieces) {
  JPH::TriangleList triangles;
  for (const Geometry::Piece& piece : pieces) {
    for (const Vec3 point : piece.points) {
      ORRERY_TRY(check_offset(point));
    }
    const auto corner = [&](std::size_t i) { return to_jolt(piece.points[piece.triangles[i]]); };
    for (std::size_t i = 0; i < piece.triangles.size(); i += 3) {
      triangles.emplace_back(corner(i), corner(i + 1), corner(i + 2));
    }
  }
  // This welds corners that are in one place, so that nothing catches on the seams between them.
  return create(JPH::MeshShapeSettings(triangles));
}

Result<ShapeRef> make_height_field(std::span<const float> heights, std::size_t columns,
                                   Vec3 half_extents, float height_scale) {
  ORRERY_TRY(check_size({half_extents.x, 1, half_extents.z}, {1, 1, 1}));
  // Jolt's is square, and has at least two blocks of two a side. What is added to it is a hole.
  const std::size_t rows = heights.size() / columns;
  const std::size_t side = std::max({columns, rows, std::size_t{4}});
  std::vector<float> samples(side * side, JPH::HeightFieldShapeConstants::cNoCollisionValue);
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const float height = heights[i] * height_scale;
    ORRERY_TRY(check_offset({0, height, 0}));
    samples[i / columns * side + i % columns] = height;
  }
  const JPH::Vec3 cell(2 * half_extents.x / static_cast<float>(columns - 1), 1,
                       2 * half_extents.z / static_cast<float>(rows - 1));
  return create(JPH::HeightFieldShapeSettings(samples.data(), {-half_extents.x, 0, -half_extents.z},
                                              cell, static_cast<std::uint32_t>(side)));
}

Result<ShapeRef> stretched(const ShapeRef& surface, Vec3 scale) {
  if (scale == Vec3{1, 1, 1}) {
    return surface;
  }
  ORRERY_TRY(check_size({1, 1, 1}, scale));
  ORRERY_TRY(check_offset(from_jolt(surface->GetLocalBounds().mMin) * scale));
  ORRERY_TRY(check_offset(from_jolt(surface->GetLocalBounds().mMax) * scale));
  return new JPH::ScaledShape(surface, to_jolt(scale));
}

Result<ShapeRef> make_flat_convex(ColliderPart part, Vec3 scale) {
  part.half_extents.z =
      std::max(math::abs(part.half_extents.x * scale.x), math::abs(part.half_extents.y * scale.y));
  // A round shape takes the greatest of its scales.
  scale.z = part.shape == ColliderShape::box ? 1 : scale.x;
  return make_primitive(part, scale);
}

Result<ShapeRef> make_polygon(std::span<const Vec2> corners, Vec3 scale) {
  JPH::AABox bounds;
  for (const Vec2 corner : corners) {
    bounds.Encapsulate(to_jolt(Vec3{corner.x, corner.y, 0} * scale));
  }
  const float depth = greatest(from_jolt(bounds.GetExtent()));
  std::vector<ColliderPart> prisms;
  for (const std::vector<Vec2>& piece : convex_pieces(corners)) {
    std::vector<Vec3> points;
    for (const Vec2 corner : piece) {
      points.push_back({corner.x, corner.y, -depth});
      points.push_back({corner.x, corner.y, depth});
    }
    prisms.push_back({.shape = ColliderShape::hull, .points = std::move(points)});
  }
  return make_compound(prisms, {scale.x, scale.y, 1});
}

Result<ShapeRef> make_chain(std::span<const Vec2> corners, Vec3 scale) {
  ORRERY_TRY(check_size({1, 1, 1}, scale));
  // A wall for each side. They differ in depth, or their corners would be welded together.
  Geometry::Piece walls;
  for (const float depth : {1.0F, -2.0F}) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const auto next = static_cast<std::uint32_t>(walls.points.size());
      walls.points.push_back({corners[i].x * scale.x, corners[i].y * scale.y, -depth});
      walls.points.push_back({corners[i].x * scale.x, corners[i].y * scale.y, depth});
      if (i > 0) {
        walls.triangles.append_range(
            std::array{next - 2, next - 1, next + 1, next - 2, next + 1, next});
      }
    }
  }
  return make_mesh({&walls, 1});
}

ShapeRef make_character_shape(const Character& character, bool crouched) {
  const float height =
      crouched ? std::clamp(character.crouch_height, 2 * character.radius, character.height)
               : character.height;
  return new JPH::RotatedTranslatedShape({0, height / 2, 0}, JPH::Quat::sIdentity(),
                                         make_capsule(character.radius, height));
}

}  // namespace orrery::physics
