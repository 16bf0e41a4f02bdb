#pragma once

#include <orrery/sim/physics/components.hpp>

#include <memory>

namespace orrery {
class Assets;
}

namespace orrery::physics {

/// What a Collider's source has to offer.
struct Geometry {
  /// One node of a model, in the model's space.
  struct Piece {
    std::string name;
    std::vector<Vec3> points;
    std::vector<std::uint32_t> triangles;  ///< Three indices for each.
  };

  std::vector<Piece> pieces;
  std::vector<float> heights;  ///< An image's red, where white is 1, row by row from the top.
  std::size_t columns = 0;
  std::uint64_t hash = 0;
};

/// The asset that `source` names, or whose mesh it names. Another version is another object.
Result<std::shared_ptr<const void>> source_asset(const Assets& assets, std::string_view source);
Result<Geometry> read_geometry(const Assets& assets, std::string_view source);

/// Whether it is only a surface.
constexpr bool is_hollow(ColliderShape shape) {
  return shape == ColliderShape::mesh || shape == ColliderShape::height_field;
}

/// The points must not lie in one plane.
Result<> check_hull(std::span<const Vec3> points);
Result<> check_grid(std::size_t columns, std::size_t rows);

}  // namespace orrery::physics
