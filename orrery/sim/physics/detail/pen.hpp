#pragma once

#include <orrery/sim/physics/detail/narrow.hpp>
#include <orrery/world/overlay/overlay.hpp>

namespace orrery::physics {

/// Draws outlines in one colour, until the overlay is full.
class Pen {
 public:
  static constexpr std::size_t max_lines = 200'000;

  /// With a `plane`, all is flattened onto that Z.
  Pen(Overlay& overlay, Color color, bool on_top, std::optional<float> plane = {})
      : overlay_(overlay), color_(color), on_top_(on_top), plane_(plane) {}

  void line(Vec3 from, Vec3 to) const;
  void cross(Vec3 at, float reach) const;
  /// The angles count from `u` towards `v`, which are radii.
  void arc(Vec3 center, Vec3 u, Vec3 v, float from, float to) const;
  void circle(Vec3 center, Vec3 u, Vec3 v) const { arc(center, u, v, 0, 2 * math::pi_f); }
  void shape(const JPH::TransformedShape& whole) const;

 private:
  void leaf(const JPH::TransformedShape& part) const;
  void box(const Affine& place, Vec3 half) const;
  void round(const Affine& place, float radius, float half_length, bool domed) const;
  void triangles(const JPH::TransformedShape& part) const;

  Overlay& overlay_;
  Color color_;
  bool on_top_;
  std::optional<float> plane_;
};

}  // namespace orrery::physics
