#pragma once

#include <orrery/tools/workbench/view_camera.hpp>
#include <orrery/world/overlay/overlay.hpp>

// What the viewport shows that the game does not.

namespace orrery::editor {

/// Red, green and blue.
inline constexpr std::array<Color, 3> axis_colors{
    {{0.87F, 0.08F, 0.11F, 1}, {0.22F, 0.62F, 0.05F, 1}, {0.05F, 0.28F, 0.93F, 1}}};

/// On the ground, or in the plane that a parallel view faces. Its step follows the zoom.
void draw_grid(const ViewCamera& camera, Overlay& overlay);
/// What a camera sees, how far a light reaches, and the shape of a simple collider.
void draw_guides(const WorldView& world, Entity entity, const ViewCamera& camera, Overlay& overlay);

/// Stands for a camera or a light, which has no mesh to see or click.
struct Marker {
  Entity entity;
  Vec3 position;
  std::string_view icon;
};
/// Up to 200, the nearest to `near` first.
std::vector<Marker> find_markers(const WorldView& world, Vec3 near);

/// By the component that says most about it.
std::string_view icon_of(const WorldView& world, Entity entity);
std::string_view icon_of_component(std::string_view name);
std::string_view icon_of_file(std::string_view path);
/// Its name, or else its handle.
std::string title_of(const WorldView& world, Entity entity);

}  // namespace orrery::editor
