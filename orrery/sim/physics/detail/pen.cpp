#include <orrery/sim/physics/detail/pen.hpp>

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>

#include <array>

namespace orrery::physics {
namespace {

/// Not Jolt's biggest, whose corners overflow when they are turned.
JPH::AABox everywhere() {
  return {JPH::Vec3::sZero(), 4 * world_edge};
}

}  // namespace

void Pen::line(Vec3 from, Vec3 to) const {
  if (plane_) {
    from.z = to.z = *plane_;
  }
  if (overlay_.lines.size() < max_lines && from != to) {
    overlay_.lines.push_back({from, to, color_, on_top_});
  }
}

void Pen::cross(Vec3 at, float reach) const {
  for (const Vec3 arm : {Vec3{reach, 0, 0}, Vec3{0, reach, 0}, Vec3{0, 0, reach}}) {
    line(at - arm, at + arm);
  }
}

void Pen::arc(Vec3 center, Vec3 u, Vec3 v, float from, float to) const {
  const int segments = 1 + static_cast<int>((to - from) * 4);
  const auto point = [&](int i) {
    const float angle = lerp(from, to, static_cast<float>(i) / static_cast<float>(segments));
    return center + u * math::cos(angle) + v * math::sin(angle);
  };
  for (int i = 0; i < segments; ++i) {
    line(point(i), point(i + 1));
  }
}

void Pen::shape(const JPH::TransformedShape& whole) const {
  if (overlay_.lines.size() >= max_lines) {
    return;
  }
  JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
  whole.CollectTransformedShapes(everywhere(), leaves);
  for (const JPH::TransformedShape& part : leaves.mHits) {
    leaf(part);
  }
}

void Pen::leaf(const JPH::TransformedShape& part) const {
  const Affine place = Affine::from_parts(from_jolt(part.mShapePositionCOM),
                                          from_jolt(part.mShapeRotation), {1, 1, 1});
  const Vec3 half = from_jolt(part.mShape->GetLocalBounds().GetExtent());
  switch (part.mShape->GetSubType()) {
    case JPH::EShapeSubType::Box:
      return box(place, half);
    case JPH::EShapeSubType::Sphere:
    case JPH::EShapeSubType::Capsule:
      return round(place, half.x, half.y - half.x, true);
    case JPH::EShapeSubType::Cylinder:
      return round(place, half.x, half.y, false);
    case JPH::EShapeSubType::ConvexHull: {
      const auto& hull = static_cast<const JPH::ConvexHullShape&>(*part.mShape);
      std::array<JPH::uint, JPH::ConvexHullShape::cMaxPointsInHull> corners{};
      for (JPH::uint face = 0; face < hull.GetNumFaces(); ++face) {
        const JPH::uint count = hull.GetFaceVertices(face, corners.size(), corners.data());
        for (JPH::uint i = 0; i < count; ++i) {
          // The neighbouring face has the same edge the other way round.
          if (const JPH::uint next = corners[(i + 1) % count]; corners[i] < next) {
            line(place.point(from_jolt(hull.GetPoint(corners[i]))),
                 place.point(from_jolt(hull.GetPoint(next))));
          }
        }
      }
      return;
    }
    default:
      return triangles(part);
  }
}

void Pen::box(const Affine& place, Vec3 half) const {
  for (const float a : {-1.0F, 1.0F}) {
    for (const float b : {-1.0F, 1.0F}) {
      line(place.point(half * Vec3{-1, a, b}), place.point(half * Vec3{1, a, b}));
      line(place.point(half * Vec3{a, -1, b}), place.point(half * Vec3{a, 1, b}));
      line(place.point(half * Vec3{a, b, -1}), place.point(half * Vec3{a, b, 1}));
    }
  }
}

void Pen::round(const Affine& place, float radius, float half_length, bool domed) const {
  const std::array radii = {place.x * radius, place.z * radius};
  for (const float side : {-1.0F, 1.0F}) {
    const Vec3 end = place.point({0, half_length * side, 0});
    if (side > 0 || half_length > 0) {
      circle(end, radii[0], radii[1]);
    }
    for (const Vec3 across : std::span(radii).first(plane_ ? 1 : 2)) {
      line(place.point({0, -half_length, 0}) + across * side,
           place.point({0, half_length, 0}) + across * side);
      if (domed) {
        arc(end, across, place.y * (radius * side), 0, math::pi_f);
      }
    }
  }
}

void Pen::triangles(const JPH::TransformedShape& part) const {
  constexpr int batch = 64;
  std::array<JPH::Float3, std::size_t{3} * batch> corners{};
  JPH::Shape::GetTrianglesContext context;
  part.GetTrianglesStart(context, everywhere(), JPH::Vec3::sZero());
  while (overlay_.lines.size() < max_lines) {
    const int count = part.GetTrianglesNext(context, batch, corners.data());
    if (count == 0) {
      return;
    }
    for (int i = 0; i < 3 * count; ++i) {
      line(from_jolt(JPH::Vec3(corners[i])),
           from_jolt(JPH::Vec3(corners[i - i % 3 + (i + 1) % 3])));
    }
  }
}

}  // namespace orrery::physics
