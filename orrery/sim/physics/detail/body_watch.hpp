#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/sim/physics/detail/body_parts.hpp>
#include <orrery/world/ecs/query.hpp>

#include <array>
#include <map>

namespace orrery::physics {

class ShapeLibrary;

/// Has each entity with a physics component among others.
using PlacedEntities = Query<const Transform, With<WorldTransform>>;

/// Visits the bodies that may have been edited since it last did. It skips only chunks in which
/// nothing has been written, so a new watch leads to the same findings as an old one.
class BodyWatch {
 public:
  struct Visitors {
    /// Before the bodies of each chunk that is not skipped. Chunks are numbered from 0.
    FunctionRef<void(std::size_t)> chunk;
    FunctionRef<void(const BodyParts&)> body;
  };

  /// Returns whether an entity may have stopped being a body.
  bool visit(World& world, const PlacedEntities& placed, ShapeLibrary& shapes, Visitors visitors);
  /// Takes what has been written since the last visit as seen. No entity may have come or gone.
  void accept(World& world, const PlacedEntities& placed);

  /// From now on, a write to a RigidBody is no reason to visit.
  void ignore_rigid_bodies() { watched_ = stamp_count - 2; }
  [[nodiscard]] std::size_t chunk_count() const { return seen_.size(); }

 private:
  static constexpr std::size_t stamp_count = 10;
  using Stamps = std::array<std::uint64_t, stamp_count>;

  struct ParentFrame {
    Entity parent;
    Affine frame;
  };

  /// A chunk as it was when it was last visited.
  struct Seen {
    std::array<std::uint64_t, 2> members{};
    Stamps values{};
    std::uint64_t placed = 0;          ///< The stamp of its WorldTransforms,
    std::uint64_t teleports = 0;       ///< and the sum of their teleports.
    std::vector<ParentFrame> parents;  ///< They move without a write to this chunk.
  };

  static Stamps stamps_of(const World& world, const Chunk& chunk, Seen& seen);
  void visit_rows(const World& world, const Chunk& chunk, ShapeLibrary& shapes, Seen& seen,
                  FunctionRef<void(const BodyParts&)> visit);
  std::uint64_t source_hash(const World& world, ShapeLibrary& shapes, std::string_view source);

  std::vector<Seen> seen_;
  std::map<std::string, std::uint64_t, std::less<>> sources_;  ///< A reload changes them likewise.
  std::size_t watched_ = stamp_count;
  bool first_time_ = true;
};

}  // namespace orrery::physics
