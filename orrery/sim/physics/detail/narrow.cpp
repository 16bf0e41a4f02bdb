#include <orrery/sim/physics/detail/narrow.hpp>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace orrery::physics {
namespace {

JPH::Mat44 center_transform(const JPH::Shape& shape, const Pose& pose) {
  return JPH::Mat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position))
      .PreTranslated(shape.GetCenterOfMass());
}

Vec3 normal_of(const JPH::CollideShapeResult& result) {
  return from_jolt(-result.mPenetrationAxis.NormalizedOr(-JPH::Vec3::sAxisY())) + Vec3();
}

class FirstAccepted final : public JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> {
 public:
  explicit FirstAccepted(FunctionRef<bool(Vec3)> accept) : accept_(accept) {}
  void AddHit(const JPH::ShapeCastResult& result) override {
    if (accept_(normal_of(result))) {
      ClosestHitCollisionCollector::AddHit(result);
    }
  }

 private:
  FunctionRef<bool(Vec3)> accept_;
};

}  // namespace

std::optional<NarrowHit> first_hit(const JPH::TransformedShape& target, Vec3 origin, Vec3 way) {
  JPH::RayCastSettings settings;
  settings.mTreatConvexAsSolid = false;
  JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> collector;
  target.CastRay({to_jolt(origin), to_jolt(way)}, settings, collector);
  if (!collector.HadHit()) {
    return std::nullopt;
  }
  const JPH::RayCastResult& hit = collector.mHit;
  const Vec3 point = origin + way * hit.mFraction;
  return NarrowHit{
      point,
      from_jolt(target.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, to_jolt(point))) + Vec3(),
      hit.mFraction, hit.mSubShapeID2};
}

std::optional<NarrowHit> first_hit(const JPH::TransformedShape& target, const JPH::Shape& shape,
                                   const Pose& start, Vec3 way, FunctionRef<bool(Vec3)> accept) {
  JPH::ShapeCastSettings settings;
  settings.mReturnDeepestPoint = true;
  settings.mUseShrunkenShapeAndConvexRadius = true;
  FirstAccepted collector(accept);
  // Measuring from the shape keeps the precision that is lost far from the origin.
  target.CastShape({&shape, JPH::Vec3::sOne(), center_transform(shape, start), to_jolt(way)},
                   settings, to_jolt(start.position), collector);
  if (!collector.HadHit()) {
    return std::nullopt;
  }
  const JPH::ShapeCastResult& hit = collector.mHit;
  return NarrowHit{start.position + from_jolt(hit.mContactPointOn2), normal_of(hit), hit.mFraction,
                   hit.mSubShapeID2};
}

std::optional<NarrowHit> nearest(const JPH::TransformedShape& target, const JPH::Shape& shape,
                                 const Pose& pose, float reach) {
  JPH::CollideShapeSettings settings;
  settings.mMaxSeparationDistance = reach;
  settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
  JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> collector;
  target.CollideShape(&shape, JPH::Vec3::sOne(), center_transform(shape, pose), settings,
                      to_jolt(pose.position), collector);
  if (!collector.HadHit()) {
    return std::nullopt;
  }
  const JPH::CollideShapeResult& hit = collector.mHit;
  return NarrowHit{pose.position + from_jolt(hit.mContactPointOn1), normal_of(hit),
                   -hit.mPenetrationDepth, hit.mSubShapeID2};
}

JPH::AABox bounds_of(const JPH::Shape& shape, const Pose& pose) {
  return shape.GetWorldSpaceBounds(center_transform(shape, pose), JPH::Vec3::sOne());
}

}  // namespace orrery::physics
