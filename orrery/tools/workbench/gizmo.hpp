#pragma once

#include <orrery/base/core/value.hpp>
#include <orrery/tools/workbench/view_camera.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::editor {

enum class Tool : std::uint8_t { select, move, rotate, scale };

/// An axis; the plane across one; or the middle, which acts in the view's plane or on all axes.
enum class Grip : std::uint8_t { x, y, z, yz, zx, xy, middle };
inline constexpr std::array<std::string_view, 7> grip_names{"x",  "y",  "z",     "yz",
                                                            "zx", "xy", "middle"};

/// A grip as it appears, in pixels.
struct GripShape {
  Grip grip = Grip::middle;
  std::vector<Vec2> line;
  std::vector<Vec2> patch;  ///< A filled polygon.

  /// A place to take hold of it.
  [[nodiscard]] Vec2 handle() const;
};

/// The handles on the selection. They keep their size on the screen.
struct Gizmo {
  Tool tool = Tool::move;
  Vec3 origin;
  Quat axes;

  /// Nothing if there is no tool, or nothing that has a place. Scaling is always along an entity's
  /// own axes.
  static std::optional<Gizmo> around(const WorldView& world, std::span<const Entity> selection,
                                     Tool tool, bool local);

  [[nodiscard]] Vec3 axis(std::size_t index) const;
  /// From the back to the front. One that is seen end on, or edge on, is left out.
  [[nodiscard]] std::vector<GripShape> shapes(const ViewCamera& camera) const;
  [[nodiscard]] std::optional<Grip> grip_at(const ViewCamera& camera, Vec2 pixel) const;
};

/// One drag of a grip. Each step is worked out from how things stood at its start.
class Drag {
 public:
  Drag(const WorldView& world, std::span<const Entity> selection, const Gizmo& gizmo, Grip grip,
       const ViewCamera& camera, Vec2 pixel);

  /// The commands for the pointer at `pixel`. `snap` is in metres, radians or scale, or 0 for none.
  std::vector<Value> move_to(Vec2 pixel, float snap);
  /// Those that put everything back.
  [[nodiscard]] std::vector<Value> cancel() const;

  [[nodiscard]] Grip grip() const { return grip_; }
  /// What it has done so far: a move in the world, or a turn or a stretch about the origin.
  [[nodiscard]] const Affine& change() const { return change_; }
  /// How far it has gone: "1.50 m".
  [[nodiscard]] const std::string& amount() const { return amount_; }

 private:
  struct Held {
    Entity entity;
    Transform own;
    Affine parent;
  };

  [[nodiscard]] bool acts_on(std::size_t axis) const;
  [[nodiscard]] std::optional<Vec3> point_under(Vec2 pixel) const;
  std::vector<Value> translate(Vec2 pixel, float snap);
  std::vector<Value> turn(Vec2 pixel, float snap);
  std::vector<Value> resize(Vec2 pixel, float snap);

  Gizmo gizmo_;
  Grip grip_;
  ViewCamera camera_;
  Vec2 first_;
  Vec2 last_;
  float turned_ = 0;
  std::vector<Held> held_;
  Affine change_;
  std::string amount_;
};

}  // namespace orrery::editor
