#include <orrery/sim/physics/detail/check.hpp>

#include <algorithm>
#include <array>

namespace orrery::physics {
namespace {

constexpr float min_size = 1e-4F;
constexpr float max_size = 100'000;
/// Rounding in a parent's matrix can put a parked body a little past the edge.
constexpr float furthest_position = world_edge * 1.001F;

Result<> check_number(const Type& type, const Field& field, float number) {
  const auto minimum = static_cast<float>(field.minimum);
  const auto maximum = static_cast<float>(field.maximum);
  if ((field.minimum_excluded ? number > minimum : number >= minimum) && number <= maximum) {
    return {};
  }
  return fail("out_of_range", "{}.{} must be {} {} and at most {}, not {}", type.name, field.name,
              field.minimum_excluded ? "above" : "at least", minimum, maximum, number)
      .hint("Mend the system that wrote it.");
}

/// False for NaN.
bool within(Vec3 v, float least, float most) {
  return std::ranges::all_of(std::array{v.x, v.y, v.z}, [&](float number) {
    return math::abs(number) >= least && math::abs(number) <= most;
  });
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
  if (!within(pose.position, 0, furthest_position)) {
    return fail("out_of_range", "its position in the world is {}", text_of(pose.position))
        .hint(format_text("Keep Transform.position within {:.0f} m of the origin.", world_edge));
  }
  if (!math::is_finite(dot(record.local.rotation, record.local.rotation)) ||
      !math::is_finite(dot(pose.rotation, pose.rotation))) {
    return fail("out_of_range", "its rotation is not finite")
        .hint("Set Transform.rotation to a quaternion of length 1.");
  }
  if (!is_finite(record.local.scale)) {
    return fail("bad_scale", "its scale is {}", text_of(record.local.scale))
        .hint("Set Transform.scale to finite numbers.");
  }
  return {};
}

Result<> check_scaled_size(const Collider& collider, Vec3 scale) {
  Vec3 half_size = collider.half_extents;
  if (collider.shape != ColliderShape::box) {
    const bool capsule = collider.shape == ColliderShape::capsule;
    half_size = {collider.radius, capsule ? collider.height / 2 : collider.radius, collider.radius};
  }
  if (!within(half_size * scale, min_size, max_size) ||
      !within(collider.offset * scale, 0, max_size)) {
    return fail("bad_scale", "its world scale of {} gives its Collider half extents of {}",
                text_of(scale), text_of(abs(half_size * scale)))
        .hint(
            "Keep each between 0.1 mm and 100 km, and the offset within 100 km. To switch a "
            "Collider off, remove it.");
  }
  return {};
}

}  // namespace

Result<> check_fields(const Type& type, const void* component) {
  for (const Field& field : type.fields) {
    const void* value = field.in(component);
    if (field.type->kind == TypeKind::float32) {
      ORRERY_TRY(check_number(type, field, *static_cast<const float*>(value)));
    } else if (field.type->kind == TypeKind::vec3) {
      const Vec3 vector = *static_cast<const Vec3*>(value);
      for (const float number : {vector.x, vector.y, vector.z}) {
        ORRERY_TRY(check_number(type, field, number));
      }
    } else if (field.type->kind == TypeKind::enumeration &&
               *static_cast<const std::uint8_t*>(value) >= field.type->enumerators.size()) {
      return fail("out_of_range", "{}.{} is no {}", type.name, field.name, field.type->name)
          .hint("Mend the system that wrote it.");
    }
  }
  return type.check != nullptr ? type.check(component) : Result<>();
}

Result<> check_record(const BodyRecord& record) {
  if (record.has_character && (record.has_body || record.has_collider)) {
    const std::string_view other = record.has_body ? "RigidBody" : "Collider";
    return fail("conflicting_components", "a Character cannot also have a {}", other)
        .hint(
            format_text("Remove the {}: a Character has its own shape, and moves itself.", other));
  }
  ORRERY_TRY(check_pose(record));
  if (record.has_character) {
    ORRERY_TRY(check_fields(type_of<Character>(), &record.character));
  }
  if (record.has_body) {
    ORRERY_TRY(check_fields(type_of<RigidBody>(), &record.body));
  }
  if (record.has_collider) {
    ORRERY_TRY(check_fields(type_of<Collider>(), &record.collider));
    ORRERY_TRY(check_scaled_size(record.collider, record.shape_scale));
  }
  return {};
}

}  // namespace orrery::physics
