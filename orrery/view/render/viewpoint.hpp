#pragma once

#include <orrery/base/math/bounds.hpp>
#include <orrery/view/rhi/native_window.hpp>
#include <orrery/world/visual/components.hpp>

#include <optional>

namespace orrery {

class WorldView;

/// A camera that is no entity. It looks along its own -Z.
struct Viewpoint {
  Vec3 position;
  Quat rotation;
  Camera camera;
};

/// The camera that a world is drawn through: the first with ActiveCamera, or else the first of all.
/// One with a Viewport counts only if there is no other, and one with a RenderTexture never. Null
/// if there is none.
Entity scene_camera(const WorldView& world);

/// Of an entity that has a Camera.
Viewpoint camera_viewpoint(const WorldView& world, Entity camera);

/// The viewpoint as the CameraLimits and PixelPerfect of `camera`, which may be null, have it in a
/// picture of this size. Doing it twice changes nothing more.
Viewpoint fit_viewpoint(const WorldView& world, Entity camera, Viewpoint viewpoint, rhi::Size size);
/// In metres: the steps in which that camera's sprites move, or 0.
float pixel_step(const WorldView& world, Entity camera, const Viewpoint& viewpoint, rhi::Size size);

/// The X and Z at which a point of the picture, from 0 to 1, shows the plane Y = 0. With `flat`,
/// the X and Y on the plane Z = 0. Nothing if it shows the sky.
std::optional<Vec2> ground_under(const Viewpoint& viewpoint, rhi::Size size, Vec2 point, bool flat);

/// Whether a world is a 2D one: it has sprites or tiles and no mesh, or a PixelPerfect camera.
bool is_flat(const WorldView& world);

/// What is already decided about a view of something. frame_bounds chooses the rest.
struct Framing {
  float aspect = 16.0F / 9;  ///< The picture's width over its height.
  float fov = 0.7F;
  std::optional<Vec3> position;  ///< Else as near as it can be, in the direction `from`.
  std::optional<Vec3> look_at;   ///< Else the centre.
  Vec3 from{0.4F, 0.3F, 1};
  bool orthographic = false;
};

/// A view that shows the whole of `bounds`, with near and far planes that suit its size.
Viewpoint frame_bounds(const Bounds& bounds, const Framing& framing = {});
/// A view of all of a world, given the box around its meshes. A flat one is seen from the front.
Viewpoint frame_scene(const WorldView& world, Bounds meshes, float aspect);

}  // namespace orrery
