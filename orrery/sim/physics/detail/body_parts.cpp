#include <orrery/sim/physics/detail/body_parts.hpp>
#include <orrery/sim/physics/detail/flat.hpp>
#include <orrery/sim/physics/detail/terrain_bodies.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/scene/hierarchy.hpp>

namespace orrery::physics {
namespace {

template <class T, class Flat>
T either(const T* own, const Flat* flat) {
  if (flat != nullptr) {
    return in_3d(*flat);
  }
  return own != nullptr ? *own : T();
}

template <class T, class Flat>
bool is_recorded(const T* own, const Flat* flat, bool has, const T& recorded) {
  if (flat != nullptr) {
    return has && in_3d(*flat) == recorded;
  }
  return own != nullptr ? has && *own == recorded : !has;
}

bool same_collider(const BodyParts& parts, const BodyRecord& record) {
  if (parts.terrain != nullptr) {
    return parts.collider == nullptr && collider_for(*parts.terrain) == record.collider;
  }
  return is_recorded(parts.collider, parts.collider_2d, record.has_collider, record.collider);
}

bool same_place_and_collider(const BodyParts& parts, const BodyRecord& record) {
  return *parts.local == record.local && parts.parent == record.parent &&
         (!parts.parent || *parts.frame == record.frame) && parts.is_2d() == record.flat &&
         parts.is_3d() != record.flat && parts.source_hash == record.source_hash &&
         same_collider(parts, record) &&
         (parts.collider_2d == nullptr || parts.collider_2d->points == record.outline);
}

}  // namespace

BodyParts BodyParts::of(const WorldView& world, Entity entity, Affine& frame) {
  const Entity parent = parent_of(world, entity);
  frame = parent ? world_matrix(world, parent) : Affine();
  return {.entity = entity,
          .local = world.get<Transform>(entity),
          .parent = parent,
          .frame = &frame,
          .teleports = world.get<WorldTransform>(entity)->teleports,
          .collider = world.get<Collider>(entity),
          .body = world.get<RigidBody>(entity),
          .character = world.get<Character>(entity),
          .collider_2d = world.get<Collider2D>(entity),
          .body_2d = world.get<RigidBody2D>(entity),
          .character_2d = world.get<Character2D>(entity),
          .terrain = world.get<Terrain>(entity)};
}

BodyRecord BodyParts::record() const {
  BodyRecord made = {.entity = entity,
                     .has_collider = collider != nullptr || collider_2d != nullptr,
                     .has_body = body != nullptr || body_2d != nullptr,
                     .has_character = character != nullptr || character_2d != nullptr,
                     .flat = is_2d(),
                     .parent = parent,
                     .local = *local,
                     .body = either(body, body_2d),
                     .frame = parent ? *frame : Affine(),
                     .teleports = teleports,
                     .collider = either(collider, collider_2d),
                     .character = either(character, character_2d),
                     .source_hash = source_hash};
  if (collider_2d != nullptr) {
    made.outline = collider_2d->points;
  }
  if (terrain != nullptr) {
    made.has_collider = true;
    made.collider = collider_for(*terrain);
  } else if (made.has_collider) {
    made.shape_scale = made.world_scale();
  }
  return made;
}

bool BodyParts::matches(const BodyRecord& record) const {
  return is_recorded(body, body_2d, record.has_body, record.body) &&
         teleports == record.teleports && same_place_and_collider(*this, record) &&
         is_recorded(character, character_2d, record.has_character, record.character);
}

bool BodyParts::looks_like(const BodyRecord& record) const {
  if (character == nullptr && character_2d == nullptr) {
    return !record.has_character && same_place_and_collider(*this, record);
  }
  const Character now = either(character, character_2d);
  const Character& then = record.character;
  return record.has_character && same_place_and_collider(*this, record) &&
         now.radius == then.radius && now.height == then.height && now.layer == then.layer &&
         now.crouch_height == then.crouch_height && now.crouched == then.crouched;
}

bool is_body(const WorldView& world, Entity entity) {
  return world.has<Collider>(entity) || world.has<RigidBody>(entity) ||
         world.has<Character>(entity) || world.has<Collider2D>(entity) ||
         world.has<RigidBody2D>(entity) || world.has<Character2D>(entity) ||
         world.has<Terrain>(entity);
}

}  // namespace orrery::physics
