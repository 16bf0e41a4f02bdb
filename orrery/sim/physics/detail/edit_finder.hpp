#pragma once

#include <orrery/sim/physics/detail/body_table.hpp>
#include <orrery/world/ecs/query.hpp>

#include <array>

namespace orrery::physics {

/// How the components differ from the records.
struct Edits {
  std::vector<Slot> removed;
  std::vector<BodyRecord> changed;  ///< New bodies too. Sorted by entity.

  [[nodiscard]] bool empty() const { return removed.empty() && changed.empty(); }
};

/// Compares components with records. It skips a chunk that nothing has written since it was last
/// compared, where comparing would find nothing, so a new finder gives the same answer as an old.
class EditFinder {
 public:
  explicit EditFinder(const WorldView& world);

  /// The caller must apply all of the edits, or else drop this finder.
  Edits find(const BodyTable& table);

 private:
  struct ParentFrame {
    Entity parent;
    Affine frame;
  };

  /// A chunk as it was when it was last compared.
  struct Seen {
    std::array<std::uint64_t, 2> members{};
    std::array<std::uint64_t, 6> values{};
    std::vector<ParentFrame> parents;  ///< They move without a write to this chunk.
  };

  [[nodiscard]] bool parents_moved(const Seen& seen) const;
  void compare(const Chunk& chunk, const BodyTable& table, Seen& seen, Edits& edits) const;
  [[nodiscard]] bool is_body(Entity entity) const;

  using Placed = With<WorldTransform>;

  const WorldView* world_;
  // Between them, each entity with a physics component, once.
  Query<const Transform, Placed, With<Collider>> colliders_;
  Query<const Transform, Placed, With<RigidBody>, Without<Collider>> bodies_;
  Query<const Transform, Placed, With<Character>, Without<RigidBody>, Without<Collider>>
      characters_;
  std::vector<Seen> seen_;
  bool first_time_ = true;
};

}  // namespace orrery::physics
