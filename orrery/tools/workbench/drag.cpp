#include <orrery/tools/workbench/gizmo.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/copying.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <cmath>

namespace orrery::editor {
namespace {

constexpr std::array<float Vec3::*, 3> vec3_parts{&Vec3::x, &Vec3::y, &Vec3::z};

float snapped(float amount, float step) {
  return step > 0 ? std::round(amount / step) * step : amount;
}

/// `now`, without the noise of arithmetic: a part that did not move is as it was, and one that did
/// is a whole number of tenths of a millimetre.
Value tidy_vector(Vec3 now, Vec3 before) {
  for (const auto part : vec3_parts) {
    const bool moved = std::abs(now.*part - before.*part) > 1e-5F * (1 + std::abs(before.*part));
    now.*part = moved ? static_cast<float>(std::round(now.*part * 1e4) / 1e4) + 0.0F : before.*part;
  }
  return to_value(now);
}

}  // namespace

Drag::Drag(const WorldView& world, std::span<const Entity> selection, const Gizmo& gizmo, Grip grip,
           const ViewCamera& camera, Vec2 pixel)
    : gizmo_(gizmo), grip_(grip), camera_(camera), first_(pixel), last_(pixel) {
  for (const Entity entity : topmost_of(world, selection)) {
    if (const auto* own = world.get<Transform>(entity)) {
      held_.push_back({entity, *own, world_matrix(world, parent_of(world, entity))});
    }
  }
}

bool Drag::acts_on(std::size_t axis) const {
  const std::size_t grip = std::to_underlying(grip_);
  return grip_ == Grip::middle || (grip < 3 ? grip == axis : grip - 3 != axis);
}

std::optional<Vec3> Drag::point_under(Vec2 pixel) const {
  const std::size_t grip = std::to_underlying(grip_);
  const Vec3 sight = camera_.ray(first_).direction;
  Vec3 normal = camera_.forward();
  if (grip < 3) {
    // Of the planes through the axis, the one that is most nearly faced.
    normal = normalize(sight - gizmo_.axis(grip) * dot(sight, gizmo_.axis(grip)));
  } else if (grip_ != Grip::middle) {
    normal = gizmo_.axis(grip - 3);
  }
  return camera_.ray(pixel).meet_plane(gizmo_.origin, normal);
}

std::vector<Value> Drag::move_to(Vec2 pixel, float snap) {
  return gizmo_.tool == Tool::move     ? translate(pixel, snap)
         : gizmo_.tool == Tool::rotate ? turn(pixel, snap)
                                       : resize(pixel, snap);
}

std::vector<Value> Drag::translate(Vec2 pixel, float snap) {
  const std::optional<Vec3> from = point_under(first_);
  const std::optional<Vec3> to = point_under(pixel);
  if (!from || !to) {
    return {};
  }
  Vec3 moved;
  for (std::size_t i = 0; i < 3; ++i) {
    // Along the world's axes it snaps to the grid, and along others in steps from where it was.
    const float start = gizmo_.axes == Quat() ? gizmo_.origin.*vec3_parts[i] : 0;
    const float along = dot(*to - *from, gizmo_.axis(i));
    if (acts_on(i) && std::abs(along) > 1e-5F) {
      moved += gizmo_.axis(i) * (snapped(start + along, snap) - start);
    }
  }
  change_ = {.origin = moved};
  amount_ = format_text("{:.2f} m", length(moved));
  std::vector<Value> commands;
  for (const auto& [entity, own, parent] : held_) {
    const Vec3 position = own.position + inverse(parent).direction(moved);
    commands.push_back(set_request(
        entity, "Transform", Value::object({{"position", tidy_vector(position, own.position)}})));
  }
  return commands;
}

std::vector<Value> Drag::turn(Vec2 pixel, float snap) {
  const Vec2 middle = camera_.project(gizmo_.origin).value_or(first_);
  const Vec3 sight = camera_.ray(middle).direction;
  const Vec3 axis = grip_ == Grip::middle ? -sight : gizmo_.axis(std::to_underlying(grip_));
  const Vec2 a = std::exchange(last_, pixel) - middle;
  const Vec2 b = pixel - middle;
  if (std::abs(dot(axis, sight)) > 0.25F) {
    const float clockwise = std::atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
    turned_ += dot(axis, sight) > 0 ? clockwise : -clockwise;
  } else {
    // A ring that is seen edge on rolls under the pointer.
    const Vec3 way = inverse(camera_.rotation()) * cross(axis, -sight);
    turned_ += ((b.x - a.x) * way.x - (b.y - a.y) * way.y) * 0.011F;
  }
  const float angle = snapped(turned_, snap);
  const Quat by = Quat::from_axis_angle(axis, angle);
  change_ = Affine::from_parts({}, by, {1, 1, 1});
  amount_ = format_text("{:.1f}°", angle * 180 / math::pi_f);
  std::vector<Value> commands;
  for (const auto& [entity, own, parent] : held_) {
    const Vec3 place = gizmo_.origin + by * (parent.point(own.position) - gizmo_.origin);
    const Quat own_by = Quat::from_axis_angle(normalize(inverse(parent).direction(axis), axis),
                                              parent.determinant() < 0 ? -angle : angle);
    commands.push_back(set_request(
        entity, "Transform",
        Value::object({{"position", tidy_vector(inverse(parent).point(place), own.position)},
                       {"rotation", to_value(normalize(own_by * own.rotation))}})));
  }
  return commands;
}

std::vector<Value> Drag::resize(Vec2 pixel, float snap) {
  const Vec2 arm = first_ - camera_.project(gizmo_.origin).value_or(first_);
  const Vec2 moved = pixel - first_;
  const float wanted =
      grip_ == Grip::middle
          ? std::exp((moved.x - moved.y) * 0.007F)
          : 1 + (moved.x * arm.x + moved.y * arm.y) / std::max(arm.x * arm.x + arm.y * arm.y, 1.0F);
  const float factor =
      std::max(1 + snapped(wanted - 1, snap), snap > 0 ? std::min(snap, 1.0F) : 0.01F);
  Vec3 factors{1, 1, 1};
  for (std::size_t i = 0; i < 3; ++i) {
    factors.*vec3_parts[i] = acts_on(i) ? factor : 1;
  }
  change_ = Affine::from_parts({}, gizmo_.axes, factors) *
            Affine::from_parts({}, inverse(gizmo_.axes), {1, 1, 1});
  amount_ = format_text("× {:.2f}", factor);
  std::vector<Value> commands;
  for (const auto& [entity, own, parent] : held_) {
    const Vec3 offset = inverse(gizmo_.axes) * (parent.point(own.position) - gizmo_.origin);
    const Vec3 position = inverse(parent).point(gizmo_.origin + gizmo_.axes * (offset * factors));
    commands.push_back(
        set_request(entity, "Transform",
                    Value::object({{"position", tidy_vector(position, own.position)},
                                   {"scale", tidy_vector(own.scale * factors, own.scale)}})));
  }
  return commands;
}

std::vector<Value> Drag::cancel() const {
  std::vector<Value> commands;
  commands.reserve(held_.size());
  for (const Held& held : held_) {
    commands.push_back(set_request(held.entity, "Transform", to_value(held.own)));
  }
  return commands;
}

}  // namespace orrery::editor
