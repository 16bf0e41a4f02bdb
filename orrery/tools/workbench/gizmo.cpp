#include <orrery/tools/workbench/gizmo.hpp>
#include <orrery/world/ecs/world_view.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::editor {
namespace {

// In pixels.
constexpr float arm_length = 92;
constexpr float grip_reach = 7;

float distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 way = to - from;
  const Vec2 off = point - from;
  const float square = way.x * way.x + way.y * way.y;
  const float along = square > 0 ? (off.x * way.x + off.y * way.y) / square : 0;
  return length(off - way * std::clamp(along, 0.0F, 1.0F));
}

/// Of a convex polygon, in either direction.
bool surrounds(std::span<const Vec2> corners, Vec2 point) {
  int turns = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
    const Vec2 off = point - corners[i];
    turns += edge.x * off.y > edge.y * off.x ? 1 : -1;
  }
  return !corners.empty() && std::abs(turns) == std::ssize(corners);
}

std::vector<Vec2> regular_polygon(Vec2 middle, float radius, int sides) {
  std::vector<Vec2> corners;
  for (int i = 0; i < sides; ++i) {
    const float angle = (static_cast<float>(i) + 0.5F) * 2 * math::pi_f / static_cast<float>(sides);
    corners.push_back(middle + Vec2{std::cos(angle), std::sin(angle)} * radius);
  }
  return corners;
}

class Shaper {
 public:
  Shaper(const Gizmo& gizmo, const ViewCamera& camera, Vec2 middle)
      : gizmo_(gizmo),
        camera_(camera),
        middle_(middle),
        arm_(arm_length * camera.metres_a_pixel(gizmo.origin)),
        sight_(camera.ray(middle).direction) {}

  std::vector<GripShape> shapes() {
    if (gizmo_.tool == Tool::rotate) {
      if (!camera_.flat) {
        shapes_.push_back({Grip::middle, regular_polygon(middle_, arm_length * 1.15F, 64)});
        shapes_.back().line.push_back(shapes_.back().line.front());
      }
      for (std::size_t axis = camera_.flat ? 2 : 0; axis < 3; ++axis) {
        add_ring(axis);
      }
      return shapes_;
    }
    for (std::size_t axis = 0; axis < 3 && !camera_.flat; ++axis) {
      add_square(axis);
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
      add_arm(axis);
    }
    shapes_.push_back(
        {Grip::middle, {}, regular_polygon(middle_, 7, gizmo_.tool == Tool::move ? 16 : 4)});
    return shapes_;
  }

 private:
  [[nodiscard]] Vec2 at(Vec3 offset) const {
    return camera_.project(gizmo_.origin + offset * arm_).value_or(middle_);
  }

  void add_arm(std::size_t axis) {
    if (std::abs(dot(gizmo_.axis(axis), sight_)) > 0.985F) {
      return;
    }
    const Vec2 tip = at(gizmo_.axis(axis));
    const Vec2 way = (tip - middle_) * (1 / length(tip - middle_));
    const Vec2 across = Vec2{-way.y, way.x} * 6;
    shapes_.push_back({static_cast<Grip>(axis),
                       {middle_ + way * 10, tip},
                       gizmo_.tool == Tool::move
                           ? std::vector{tip + across, tip + way * 16, tip - across}
                           : regular_polygon(tip, 8, 4)});
  }

  void add_square(std::size_t normal) {
    if (std::abs(dot(gizmo_.axis(normal), sight_)) > 0.2F) {
      const Vec3 u = gizmo_.axis((normal + 1) % 3);
      const Vec3 v = gizmo_.axis((normal + 2) % 3);
      shapes_.push_back({static_cast<Grip>(normal + 3),
                         {},
                         {at(u * 0.28F + v * 0.28F), at(u * 0.48F + v * 0.28F),
                          at(u * 0.48F + v * 0.48F), at(u * 0.28F + v * 0.48F)}});
    }
  }

  /// The half that is towards the viewer, or all of one that faces them.
  void add_ring(std::size_t normal) {
    const Vec3 axis = gizmo_.axis(normal);
    const bool whole = std::abs(dot(axis, sight_)) > 0.95F;
    const Vec3 front =
        whole ? gizmo_.axis((normal + 1) % 3) : normalize(axis * dot(axis, sight_) - sight_);
    const Vec3 side = cross(axis, front);
    GripShape& ring = shapes_.emplace_back(static_cast<Grip>(normal));
    for (int step = whole ? -32 : -18; step <= (whole ? 32 : 18); ++step) {
      const float angle = static_cast<float>(step) * math::pi_f / 32;
      ring.line.push_back(at(front * std::cos(angle) + side * std::sin(angle)));
    }
  }

  const Gizmo& gizmo_;
  const ViewCamera& camera_;
  Vec2 middle_;
  float arm_;
  Vec3 sight_;
  std::vector<GripShape> shapes_;
};

}  // namespace

Vec2 GripShape::handle() const {
  if (patch.empty()) {
    return line[line.size() / 2];
  }
  return std::ranges::fold_left(patch, Vec2(), std::plus()) *
         (1 / static_cast<float>(patch.size()));
}

std::optional<Gizmo> Gizmo::around(const WorldView& world, std::span<const Entity> selection,
                                   Tool tool, bool local) {
  Bounds places;
  const WorldTransform* last = nullptr;
  for (const Entity entity : selection) {
    if (const auto* placed = world.get<WorldTransform>(entity)) {
      places.include(placed->matrix.origin);
      last = placed;
    }
  }
  if (tool == Tool::select || last == nullptr) {
    return {};
  }
  return Gizmo{tool, places.center(),
               local || tool == Tool::scale ? last->matrix.rotation() : Quat()};
}

Vec3 Gizmo::axis(std::size_t index) const {
  constexpr Vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  return axes * units[index];
}

std::vector<GripShape> Gizmo::shapes(const ViewCamera& camera) const {
  const std::optional<Vec2> middle = camera.project(origin);
  return middle ? Shaper(*this, camera, *middle).shapes() : std::vector<GripShape>();
}

std::optional<Grip> Gizmo::grip_at(const ViewCamera& camera, Vec2 pixel) const {
  std::optional<Grip> nearest;
  float least = grip_reach;
  for (const GripShape& shape : shapes(camera)) {
    float distance = surrounds(shape.patch, pixel) ? 0 : Bounds::far;
    for (std::size_t i = 1; i < shape.line.size(); ++i) {
      distance = std::min(distance, distance_to_segment(pixel, shape.line[i - 1], shape.line[i]));
    }
    if (distance <= least) {
      least = distance;
      nearest = shape.grip;
    }
  }
  return nearest;
}

}  // namespace orrery::editor
