#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/tools/workbench/gizmo.hpp>
#include <orrery/tools/workbench/view_camera.hpp>
#include <orrery/world/scene/transform.hpp>
#include <tests/tools/workbench/fixture.hpp>

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

namespace orrery::editor {
namespace {

class Dragging : public Benched {
 public:
  /// Takes a grip, and lets go where `goal`, given the grip's pixel, says.
  void drag(std::string_view name, Tool tool, Grip grip, FunctionRef<Vec2(Vec2)> goal,
            float snap = 0, bool local = false) {
    const std::array selection{named(name)};
    const Gizmo gizmo = Gizmo::around(bench->world(), selection, tool, local).value_or(Gizmo());
    const std::vector<GripShape> shapes = gizmo.shapes(camera);
    const auto shape = std::ranges::find(shapes, grip, &GripShape::grip);
    ASSERT_NE(shape, shapes.end());
    ASSERT_EQ(gizmo.grip_at(camera, shape->handle()), grip);
    Drag held(bench->world(), selection, gizmo, grip, camera, shape->handle());
    bench->edit("Drag", held.move_to(goal(shape->handle()), snap));
  }

  [[nodiscard]] Vec3 place(std::string_view name) const {
    return world_matrix(bench->world(), named(name)).origin;
  }

  ViewCamera camera{.target = {3, 2, 3}, .flat = true};
};

TEST_F(Dragging, AChildMovesByWhatThePointerCoversWhateverItsParentsScale) {
  const float metre = 1 / camera.metres_a_pixel(camera.target);
  drag("Hand", Tool::move, Grip::x, [&](Vec2 from) { return from + Vec2{1.3F * metre, 50}; });
  EXPECT_NEAR(length(place("Hand") - Vec3{4.3F, 2, 3}), 0, 0.002);
  drag("Hand", Tool::move, Grip::y, [&](Vec2 from) { return from + Vec2{0, -0.9F * metre}; }, 0.5F);
  EXPECT_NEAR(length(place("Hand") - Vec3{4.3F, 3, 3}), 0, 0.002);
}

TEST_F(Dragging, LocalAxesFollowATurn) {
  const Vec2 middle = camera.project(place("Arm")).value_or(Vec2());
  const auto quarter_turn = [&](Vec2 from) {
    return middle + Vec2{from.y - middle.y, middle.x - from.x};
  };
  drag("Arm", Tool::rotate, Grip::z, quarter_turn, math::pi_f / 12);
  EXPECT_NEAR(length(place("Hand") - Vec3{1, 4, 3}), 0, 1e-4);
  drag("Arm", Tool::move, Grip::x, [](Vec2 from) { return from + Vec2{40, -40}; }, 0, true);
  EXPECT_NEAR(place("Arm").x, 1, 1e-4);
  EXPECT_GT(place("Arm").y, 2.2F);
}

TEST(ViewCameras, ZoomKeepsWhatIsUnderThePointerThereBothWays) {
  for (const float notches : {3.0F, -3.0F}) {
    ViewCamera camera;
    const Vec2 pointer{900, 200};
    const Vec3 point =
        camera.ray(pointer).meet_plane(camera.target, camera.forward()).value_or(Vec3());
    camera.zoom(notches, pointer);
    EXPECT_NE(camera.distance, ViewCamera().distance);
    EXPECT_NEAR(length(camera.project(point).value_or(Vec2()) - pointer), 0, 0.1);
  }
}

}  // namespace
}  // namespace orrery::editor
