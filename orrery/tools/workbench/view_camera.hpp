#pragma once

#include <orrery/view/render/viewpoint.hpp>
#include <orrery/view/rhi/native_window.hpp>

namespace orrery::editor {

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< Of length 1.

  /// Nothing if the plane is behind it, or nearly along it.
  [[nodiscard]] std::optional<Vec3> meet_plane(Vec3 point, Vec3 normal) const;
};

/// What the viewport looks through. It circles a target. Pixels count from the top left.
struct ViewCamera {
  static constexpr float fov = 0.9F;

  Vec3 target;
  float yaw = 0.6F;
  float pitch = -0.45F;
  float distance = 12;
  bool orthographic = false;
  bool flat = false;  ///< The 2D view: orthographic, and straight at the XY plane.
  Vec2 size{1280, 720};

  bool operator==(const ViewCamera&) const = default;

  [[nodiscard]] bool parallel() const { return flat || orthographic; }
  [[nodiscard]] Quat rotation() const;
  [[nodiscard]] Vec3 forward() const { return rotation() * Vec3{0, 0, -1}; }
  [[nodiscard]] Vec3 position() const;
  [[nodiscard]] Viewpoint viewpoint() const;
  [[nodiscard]] rhi::Size pixels() const;

  [[nodiscard]] Ray ray(Vec2 pixel) const;
  /// Nothing for a point behind it.
  [[nodiscard]] std::optional<Vec2> project(Vec3 point) const;
  /// The length that a pixel covers there.
  [[nodiscard]] float metres_a_pixel(Vec3 point) const;

  // Each takes a movement of the pointer, in pixels.
  void orbit(Vec2 moved);
  void look(Vec2 moved);
  void pan(Vec2 moved);
  /// Goes nearer by wheel notches, and keeps what is at `pixel` there.
  void zoom(float notches, Vec2 pixel);
  void frame(const Bounds& bounds);
  /// Takes the place of a camera of the scene, with the target `reach` in front.
  void match(const Viewpoint& other, float reach);
};

}  // namespace orrery::editor
