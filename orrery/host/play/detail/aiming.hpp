#pragma once

#include <orrery/view/render/viewpoint.hpp>

// What the camera commands and the view commands share.

namespace orrery::detail {

inline constexpr std::string_view camera_doc =
    "By default, the one that the world is drawn through.";
inline constexpr std::string_view from_doc =
    "The direction from the subject to the camera, such as [0, 1, 0] for a view from above.";

/// `given` if it has a Camera; if it is null, the scene's camera, which may be null too.
Result<Entity> choose_camera(const WorldView& world, Entity given);

/// The box around the meshes of an entity and of those below it, or a metre's cube at its place if
/// it has none. For the null entity, the box around every mesh, which may be empty.
Result<Bounds> subject_bounds(const WorldView& world, Entity subject);

/// Reads [x, y, z], or an entity, which stands for the middle of its box.
Result<Vec3> read_target(const WorldView& world, const Value& target, std::string_view field);

/// From `position` to `target`, and of length 1.
Result<Vec3> direction_between(Vec3 position, Vec3 target);

/// {"camera", "position", "forward", "fov"}, with "height" for "fov" if it is orthographic.
Value viewpoint_value(const Viewpoint& viewpoint, Entity camera);

/// Empty if it has none.
SharedString name_of(const WorldView& world, Entity entity);

}  // namespace orrery::detail
