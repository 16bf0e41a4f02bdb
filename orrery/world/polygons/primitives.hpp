#pragma once

#include <orrery/world/polygons/polygon_mesh.hpp>

namespace orrery::polygons {

inline constexpr std::uint32_t max_segments = 256;

/// A solid that a few numbers give. It fills a box of `size` around the origin, and stands along Y.
struct Form {
  enum class Kind : std::uint8_t { box, sphere, cylinder, cone, torus, stairs, arch };

  Kind kind = Kind::box;
  Vec3 size{1, 1, 1};
  std::uint32_t segments = 24;  ///< Round Y, or over an arch.
  std::uint32_t rings = 12;     ///< From pole to pole, or round a torus's tube.
  std::uint32_t steps = 8;      ///< They rise towards -Z.
  float thickness = 0.25F;      ///< Across a torus's tube, or an arch's band.
  float top = 0;                ///< Of a cone, as a part of its base.
  bool filled = false;          ///< An arch has square shoulders.
};

/// It is closed, and has no fault.
Result<PolygonMesh> make_primitive(const Form& form);

}  // namespace orrery::polygons
