#pragma once

#include <orrery/base/core/bytes.hpp>
#include <orrery/world/polygons/boolean.hpp>
#include <orrery/world/polygons/primitives.hpp>

#include <memory>

namespace orrery::polygons {

inline constexpr std::uint32_t max_copies = 1024;
inline constexpr std::uint32_t max_levels = 6;
inline constexpr std::size_t max_steps = 64;
/// How deep operands may have operands.
inline constexpr std::size_t max_nesting = 8;
inline constexpr std::size_t max_recipe_bytes = std::size_t{16} << 20;

/// All that a mesh follows from, as bytes: a start, and then steps. Saved games hold these, so a
/// step that changes needs a new tag.
class Recipe {
 public:
  Recipe(const Form& form, float smooth_angle);
  explicit Recipe(const PolygonMesh& mesh);

  /// Across the plane that is square to `axis` and goes through `point`.
  void mirror(std::uint8_t axis, Vec3 point);
  /// Each copy is turned about `axis`, and moved, once more than the one before.
  void array(std::uint32_t count, Vec3 offset, std::uint8_t axis, float turn);
  /// `place` leads from the operand's space to this one's.
  void boolean(Operation operation, std::string_view operand, const Affine& place);
  void subdivide(std::uint32_t levels, bool rounds);

  [[nodiscard]] std::string_view bytes() const { return writer_.bytes(); }

 private:
  void add_step(const ByteWriter& step);

  ByteWriter writer_;
};

using SharedMesh = std::shared_ptr<const PolygonMesh>;

/// Keeps meshes by the hash of their recipes. It may forget any, and never affects a result.
class MeshMemory {
 public:
  /// Null if it is not there.
  virtual SharedMesh recall(std::uint64_t key) = 0;
  virtual void keep(std::uint64_t key, SharedMesh mesh) = 0;

 protected:
  ~MeshMemory() = default;
};

/// The bytes may be any at all. It goes on from the last step that `memory` has.
Result<SharedMesh> follow_recipe(std::string_view bytes, MeshMemory& memory);

}  // namespace orrery::polygons
