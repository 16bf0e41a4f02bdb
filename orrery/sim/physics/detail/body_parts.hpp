#pragma once

#include <orrery/sim/physics/components_2d.hpp>
#include <orrery/sim/physics/detail/body_record.hpp>

namespace orrery {
struct Terrain;
}

namespace orrery::physics {

/// The components of one entity that its body is made from. Those that it lacks are null.
struct BodyParts {
  Entity entity;
  const Transform* local = nullptr;
  Entity parent;
  const Affine* frame = nullptr;  ///< The parent's world matrix.
  std::uint32_t teleports = 0;
  const Collider* collider = nullptr;
  const RigidBody* body = nullptr;
  const Character* character = nullptr;
  const Collider2D* collider_2d = nullptr;
  const RigidBody2D* body_2d = nullptr;
  const Character2D* character_2d = nullptr;
  const Terrain* terrain = nullptr;
  std::uint64_t source_hash = 0;

  /// Of an entity that has a Transform. The parent's matrix is kept in `frame`.
  static BodyParts of(const WorldView& world, Entity entity, Affine& frame);

  [[nodiscard]] bool is_3d() const {
    return collider != nullptr || body != nullptr || character != nullptr || terrain != nullptr;
  }
  [[nodiscard]] bool is_2d() const {
    return collider_2d != nullptr || body_2d != nullptr || character_2d != nullptr;
  }

  [[nodiscard]] BodyRecord record() const;
  /// Whether nothing has been edited since the record was made.
  [[nodiscard]] bool matches(const BodyRecord& record) const;
  /// Likewise, as far as a query can tell: it may have another velocity, say.
  [[nodiscard]] bool looks_like(const BodyRecord& record) const;
};

/// Whether it has any of the seven.
bool is_body(const WorldView& world, Entity entity);

}  // namespace orrery::physics
