#include <orrery/sim/physics/detail/check.hpp>
#include <orrery/sim/physics/detail/geometry.hpp>
#include <orrery/sim/physics/detail/polygon.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace orrery::physics {
namespace {

/// Rounding in a parent's matrix can put a parked body a little past the edge.
constexpr float furthest_position = world_edge * 1.001F;

Result<> check_number(const Type& type, const Field& field, float number) {
  const auto minimum = static_cast<float>(field.minimum);
  const auto maximum = static_cast<float>(field.maximum);
  if (math::is_finite(number) && (field.minimum_excluded ? number > minimum : number >= minimum) &&
      number <= maximum) {
    return {};
  }
  return fail("out_of_range", "{}.{} must be {} {} and at most {}, not {}", type.name, field.name,
              field.minimum_excluded ? "above" : "at least", minimum, maximum, number)
      .hint("Mend the system that wrote it.");
}

Failure not_a(const Type& owner, const Field& field, std::string_view wanted) {
  return fail("out_of_range", "{}.{} is no {}", owner.name, field.name, wanted)
      .hint("Mend the system that wrote it.");
}

/// `value` is the field itself, or an item of it.
Result<> check_value(const Type& owner, const Field& field, const Type& type, const void* value) {
  switch (type.kind) {
    case TypeKind::float32:
    case TypeKind::vec2:
    case TypeKind::vec3: {
      std::array<float, 3> numbers{};
      std::memcpy(numbers.data(), value, type.size);
      for (const float number : std::span(numbers).first(type.size / sizeof(float))) {
        ORRERY_TRY(check_number(owner, field, number));
      }
      return {};
    }
    case TypeKind::int32:
      return check_number(owner, field, float(*static_cast<const std::int32_t*>(value)));
    case TypeKind::uint32:
      return check_number(owner, field, float(*static_cast<const std::uint32_t*>(value)));
    case TypeKind::quaternion: {
      const Quat rotation = *static_cast<const Quat*>(value);
      return math::abs(dot(rotation, rotation) - 1) < 0.01F ? Result<>()
                                                            : not_a(owner, field, "rotation");
    }
    case TypeKind::enumeration:
      return *static_cast<const std::uint8_t*>(value) < type.enumerators.size()
                 ? Result<>()
                 : not_a(owner, field, type.name);
    case TypeKind::array: {
      const Items items = type.items(value);
      for (std::size_t i = 0; i < items.count; ++i) {
        ORRERY_TRY(check_value(owner, field, *type.element, items.data + i * type.element->size));
      }
      return {};
    }
    case TypeKind::structure:
      return check_fields(type, value);
    default:
      return {};
  }
}

std::string text_of(Vec3 v) {
  return format_text("[{}, {}, {}]", v.x, v.y, v.z);
}

Result<> check_pose(const BodyRecord& record) {
  const float determinant = record.frame.determinant();
  if (!math::is_finite(determinant) || math::abs(determinant) < 1e-18F) {
    return fail("bad_scale", "an ancestor's Transform flattens it, or is not finite")
        .hint("Give each entity above it a finite Transform, with no zero in its scale.");
  }
  const Pose pose = record.pose();
  if (!is_finite(record.local.position) ||
      clamp_axes(pose.position, furthest_position) != pose.position) {
    return fail("out_of_range", "its position in the world is {}", text_of(pose.position))
        .hint(format_text("Keep Transform.position within {:.0f} m of the origin.", world_edge));
  }
  if (!math::is_finite(dot(record.local.rotation, record.local.rotation)) ||
      !math::is_finite(dot(pose.rotation, pose.rotation))) {
    return fail("out_of_range", "its rotation is not finite")
        .hint("Set Transform.rotation to a quaternion of length 1.");
  }
  if (record.flat && record.is_tilted()) {
    return fail("out_of_range", "it has 2D physics, and is turned about X or Y")
        .hint("Turn it, and its ancestors, only about Z. To mirror it, set a scale to -1.");
  }
  if (!is_finite(record.local.scale) || !is_finite(record.shape_scale)) {
    return fail("bad_scale", "its scale is {}", text_of(record.local.scale))
        .hint("Set Transform.scale to finite numbers.");
  }
  return {};
}

Result<> check_combination(const BodyRecord& record) {
  const std::string_view suffix = record.flat ? "2D" : "";
  if (record.has_character && (record.has_body || record.has_collider)) {
    const std::string other =
        format_text("{}{}", record.has_body ? "RigidBody" : "Collider", suffix);
    return fail("conflicting_components", "a Character{} cannot also have a {}", suffix, other)
        .hint(
            format_text("Remove the {}: a character has its own shape, and moves itself.", other));
  }
  if (record.has_collider && is_hollow(record.collider.shape) &&
      record.motion() == Motion::dynamic) {
    return fail("invalid_shape", "{} has no inside, so its body cannot be dynamic",
                record.flat ? "a chain" : "a mesh or a height field")
        .hint(format_text(R"(Use the shape {}, or the motion "kinematic".)",
                          record.flat ? R"("polygon")" : R"("hull" or "compound")"));
  }
  return {};
}

Result<> check_collider(const BodyRecord& record) {
  if (!record.flat || record.collider.shape < ColliderShape::hull) {
    return check_fields(record.collider);
  }
  Collider apart_from_points = record.collider;
  apart_from_points.shape = ColliderShape::box;
  ORRERY_TRY(check_fields(apart_from_points));
  const bool polygon = record.collider.shape == ColliderShape::hull;
  return check_fields(
      Collider2D{.shape = polygon ? ColliderShape2D::polygon : ColliderShape2D::chain,
                 .points = record.outline,
                 .trigger = record.collider.trigger});
}

}  // namespace

Result<> check_fields(const Type& type, const void* object) {
  for (const Field& field : type.fields) {
    ORRERY_TRY(check_value(type, field, *field.type, field.in(object)));
  }
  return type.check != nullptr ? type.check(object) : Result<>();
}

Result<> check_parts(const BodyParts& parts) {
  if (parts.is_2d() && parts.is_3d()) {
    return fail("conflicting_components", "it has both 2D and 3D physics components")
        .hint("Keep Collider2D, RigidBody2D and Character2D, or else those without the 2D.");
  }
  if (parts.terrain != nullptr &&
      (parts.collider != nullptr || parts.body != nullptr || parts.character != nullptr)) {
    return fail("conflicting_components",
                "a Terrain cannot also have a Collider, a RigidBody or a Character")
        .hint("Remove that: a terrain is its own collider, and is static.");
  }
  // Their 3D forms are checked too, but that would name other fields. Points are left to that.
  if (parts.collider_2d != nullptr && parts.collider_2d->points.empty()) {
    ORRERY_TRY(check_fields(*parts.collider_2d));
  }
  if (parts.body_2d != nullptr) {
    ORRERY_TRY(check_fields(*parts.body_2d));
  }
  return parts.character_2d != nullptr ? check_fields(*parts.character_2d) : Result<>();
}

Result<> check_record(const BodyRecord& record, const BodyRecord* checked) {
  ORRERY_TRY(check_combination(record));
  ORRERY_TRY(check_pose(record));
  if (record.has_character) {
    ORRERY_TRY(check_fields(record.character));
  }
  if (record.has_body) {
    ORRERY_TRY(check_fields(record.body));
  }
  const bool known = checked != nullptr && checked->has_collider && checked->flat == record.flat &&
                     checked->collider == record.collider && checked->outline == record.outline;
  return record.has_collider && !known ? check_collider(record) : Result<>();
}

}  // namespace orrery::physics
