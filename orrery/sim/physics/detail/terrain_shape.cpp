#include <orrery/sim/physics/detail/terrain_shape.hpp>
#include <orrery/world/terrain/height_field.hpp>

#include <Jolt/Physics/Collision/ActiveEdges.h>
#include <Jolt/Physics/Collision/CastConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/PhysicsMaterial.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <cstring>

namespace orrery::physics {
namespace {

/// A column and a row of 12 bits each, which half of the cell, and one that is never set, because
/// Jolt takes all ones for no id.
constexpr JPH::uint triangle_bits = 26;
/// As in Jolt's meshes, a crease of less than 5 degrees catches nothing.
constexpr float flat_enough = 0.996195F;

JPH::SubShapeID id_of(const JPH::SubShapeIDCreator& path, GroundTriangle triangle) {
  const auto [x, z, half] = triangle;
  return path.PushID(static_cast<JPH::uint>(x | z << 12 | half << 24), triangle_bits).GetID();
}

GroundTriangle triangle_of(const JPH::SubShapeID& id) {
  JPH::SubShapeID rest;
  const auto bits = static_cast<std::int32_t>(id.PopID(triangle_bits, rest));
  return {bits & 4095, bits >> 12 & 4095, bits >> 24 & 1};
}

class TerrainShape final : public JPH::Shape {
 public:
  explicit TerrainShape(std::shared_ptr<const HeightField> field)
      : Shape(JPH::EShapeType::User1, JPH::EShapeSubType::User1), field_(std::move(field)) {}

  [[nodiscard]] const HeightField& field() const { return *field_; }

  [[nodiscard]] bool MustBeStatic() const override { return true; }
  [[nodiscard]] JPH::AABox GetLocalBounds() const override {
    return {to_jolt(field_->bounds().low), to_jolt(field_->bounds().high)};
  }
  [[nodiscard]] JPH::uint GetSubShapeIDBitsRecursive() const override { return triangle_bits; }
  [[nodiscard]] float GetInnerRadius() const override { return 0; }
  [[nodiscard]] float GetVolume() const override { return 0; }
  [[nodiscard]] JPH::MassProperties GetMassProperties() const override { return {}; }
  [[nodiscard]] Stats GetStats() const override {
    return {sizeof *this, static_cast<JPH::uint>(2 * field_->cells() * field_->cells())};
  }
  [[nodiscard]] const JPH::PhysicsMaterial* GetMaterial(
      const JPH::SubShapeID& /*id*/) const override {
    return JPH::PhysicsMaterial::sDefault;
  }
  [[nodiscard]] JPH::Vec3 GetSurfaceNormal(const JPH::SubShapeID& id,
                                           JPH::Vec3Arg /*point*/) const override {
    return to_jolt(field_->normal(triangle_of(id)));
  }
  void GetSupportingFace(const JPH::SubShapeID& id, JPH::Vec3Arg /*direction*/,
                         JPH::Vec3Arg /*scale*/, JPH::Mat44Arg place,
                         SupportingFace& face) const override {
    face.clear();
    for (const Vec3 corner : field_->corners(triangle_of(id))) {
      face.push_back(place * to_jolt(corner));
    }
  }

  bool CastRay(const JPH::RayCast& ray, const JPH::SubShapeIDCreator& path,
               JPH::RayCastResult& nearest) const override {
    const auto hit = field_->raycast(from_jolt(ray.mOrigin), from_jolt(ray.mDirection), true);
    if (!hit || hit->fraction >= nearest.mFraction) {
      return false;
    }
    nearest.mFraction = hit->fraction;
    nearest.mSubShapeID2 = id_of(path, hit->triangle);
    return true;
  }

  /// It reports only the nearest hit, which is all that any query of the engine's takes.
  void CastRay(const JPH::RayCast& ray, const JPH::RayCastSettings& settings,
               const JPH::SubShapeIDCreator& path, JPH::CastRayCollector& collector,
               const JPH::ShapeFilter& filter) const override {
    const auto hit = field_->raycast(
        from_jolt(ray.mOrigin), from_jolt(ray.mDirection),
        settings.mBackFaceModeTriangles == JPH::EBackFaceMode::CollideWithBackFaces);
    if (hit && hit->fraction < collector.GetEarlyOutFraction() &&
        filter.ShouldCollide(this, path.GetID())) {
      JPH::RayCastResult result;
      result.mBodyID = JPH::TransformedShape::sGetBodyID(collector.GetContext());
      result.mFraction = hit->fraction;
      result.mSubShapeID2 = id_of(path, hit->triangle);
      collector.AddHit(result);
    }
  }

  /// For debug lines, which have room for only a part of a large terrain.
  void GetTrianglesStart(GetTrianglesContext& context, const JPH::AABox& /*box*/,
                         JPH::Vec3Arg position, JPH::QuatArg /*rotation*/,
                         JPH::Vec3Arg /*scale*/) const override {
    const Listing listing{from_jolt(position)};
    std::memcpy(context.mData, &listing, sizeof listing);
  }

  int GetTrianglesNext(GetTrianglesContext& context, int most, JPH::Float3* corners,
                       const JPH::PhysicsMaterial** materials) const override {
    Listing listing;
    std::memcpy(&listing, context.mData, sizeof listing);
    const std::int32_t cells = field_->cells();
    const int count = std::min(most, 2 * cells * cells - listing.next);
    for (int index = 0; index < count; ++index, ++listing.next) {
      const std::int32_t cell = listing.next / 2;
      for (const Vec3 corner : field_->corners({cell % cells, cell / cells, listing.next % 2})) {
        to_jolt(corner + listing.origin).StoreFloat3(corners++);
      }
      if (materials != nullptr) {
        materials[index] = JPH::PhysicsMaterial::sDefault;
      }
    }
    std::memcpy(context.mData, &listing, sizeof listing);
    return count;
  }

  // It has no inside, and the engine has no soft bodies.
  void CollidePoint(JPH::Vec3Arg /*point*/, const JPH::SubShapeIDCreator& /*path*/,
                    JPH::CollidePointCollector& /*collector*/,
                    const JPH::ShapeFilter& /*filter*/) const override {}
  void CollideSoftBodyVertices(JPH::Mat44Arg /*place*/, JPH::Vec3Arg /*scale*/,
                               const JPH::CollideSoftBodyVertexIterator& /*vertices*/,
                               JPH::uint /*count*/, int /*index*/) const override {}
  void GetSubmergedVolume(JPH::Mat44Arg /*place*/, JPH::Vec3Arg /*scale*/,
                          const JPH::Plane& /*surface*/, float& total, float& submerged,
                          JPH::Vec3& center) const override {
    total = submerged = 0;
    center = JPH::Vec3::sZero();
  }

 private:
  struct Listing {
    Vec3 origin;
    std::int32_t next = 0;
  };

  std::shared_ptr<const HeightField> field_;
};

/// A bit for each edge that is a ridge, or the terrain's rim. Only those can give a normal.
JPH::uint8 active_edges(const HeightField& field, GroundTriangle triangle,
                        const std::array<Vec3, 3>& corners) {
  // From a cell to those across each edge of its first triangle, and of its second.
  constexpr std::int32_t across[2][3][2] = {{{-1, 0}, {0, 1}, {0, 0}}, {{0, 0}, {1, 0}, {0, -1}}};
  const JPH::Vec3 normal = to_jolt(field.normal(triangle));
  unsigned active = 0;
  for (unsigned edge = 0; edge < 3; ++edge) {
    const GroundTriangle other{triangle.x + across[triangle.half][edge][0],
                               triangle.z + across[triangle.half][edge][1], 1 - triangle.half};
    if (std::min(other.x, other.z) < 0 || std::max(other.x, other.z) >= field.cells() ||
        JPH::ActiveEdges::IsEdgeActive(normal, to_jolt(field.normal(other)),
                                       to_jolt(corners[(edge + 1) % 3] - corners[edge]),
                                       flat_enough)) {
      active |= 1U << edge;
    }
  }
  return static_cast<JPH::uint8>(active);
}

void collide_with_terrain(const JPH::Shape* convex, const JPH::Shape* terrain, JPH::Vec3Arg scale,
                          JPH::Vec3Arg terrain_scale, JPH::Mat44Arg place,
                          JPH::Mat44Arg terrain_place, const JPH::SubShapeIDCreator& path,
                          const JPH::SubShapeIDCreator& terrain_path,
                          const JPH::CollideShapeSettings& settings,
                          JPH::CollideShapeCollector& collector,
                          const JPH::ShapeFilter& /*filter*/) {
  const HeightField& field = field_of(*terrain);
  JPH::AABox box =
      convex->GetWorldSpaceBounds(terrain_place.InversedRotationTranslation() * place, scale);
  box.ExpandBy(JPH::Vec3::sReplicate(settings.mMaxSeparationDistance));
  JPH::CollideConvexVsTriangles collider(static_cast<const JPH::ConvexShape*>(convex), scale,
                                         terrain_scale, place, terrain_place, path.GetID(),
                                         settings, collector);
  field.each_cell_along(
      {from_jolt(box.mMin), from_jolt(box.mMax)}, {}, [&](std::int32_t x, std::int32_t z) {
        for (const GroundTriangle triangle : {GroundTriangle{x, z, 0}, GroundTriangle{x, z, 1}}) {
          if (collector.ShouldEarlyOut()) {
            return -1.0F;
          }
          const std::array<Vec3, 3> corners = field.corners(triangle);
          collider.Collide(to_jolt(corners[0]), to_jolt(corners[1]), to_jolt(corners[2]),
                           active_edges(field, triangle, corners), id_of(terrain_path, triangle));
        }
        return 1.0F;
      });
}

void cast_at_terrain(const JPH::ShapeCast& cast, const JPH::ShapeCastSettings& settings,
                     const JPH::Shape* terrain, JPH::Vec3Arg terrain_scale,
                     const JPH::ShapeFilter& /*filter*/, JPH::Mat44Arg terrain_place,
                     const JPH::SubShapeIDCreator& path, const JPH::SubShapeIDCreator& terrain_path,
                     JPH::CastShapeCollector& collector) {
  const HeightField& field = field_of(*terrain);
  JPH::CastConvexVsTriangles caster(cast, settings, terrain_scale, terrain_place, path, collector);
  field.each_cell_along(
      {from_jolt(cast.mShapeWorldBounds.mMin), from_jolt(cast.mShapeWorldBounds.mMax)},
      from_jolt(cast.mDirection), [&](std::int32_t x, std::int32_t z) {
        for (const GroundTriangle triangle : {GroundTriangle{x, z, 0}, GroundTriangle{x, z, 1}}) {
          if (collector.ShouldEarlyOut()) {
            return -1.0F;
          }
          const std::array<Vec3, 3> corners = field.corners(triangle);
          caster.Cast(to_jolt(corners[0]), to_jolt(corners[1]), to_jolt(corners[2]),
                      active_edges(field, triangle, corners), id_of(terrain_path, triangle));
        }
        return collector.GetPositiveEarlyOutFraction();
      });
}

}  // namespace

void register_terrain_shape() {
  using Dispatch = JPH::CollisionDispatch;
  constexpr JPH::EShapeSubType terrain = JPH::EShapeSubType::User1;
  for (const JPH::EShapeSubType convex : JPH::sConvexSubShapeTypes) {
    Dispatch::sRegisterCollideShape(convex, terrain, collide_with_terrain);
    Dispatch::sRegisterCastShape(convex, terrain, cast_at_terrain);
    Dispatch::sRegisterCollideShape(terrain, convex, Dispatch::sReversedCollideShape);
    Dispatch::sRegisterCastShape(terrain, convex, Dispatch::sReversedCastShape);
  }
}

ShapeRef make_terrain_shape(std::shared_ptr<const HeightField> field) {
  return new TerrainShape(std::move(field));
}

const HeightField& field_of(const JPH::Shape& shape) {
  return static_cast<const TerrainShape&>(shape).field();
}

}  // namespace orrery::physics
