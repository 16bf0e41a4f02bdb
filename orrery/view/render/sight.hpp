#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/view/render/viewpoint.hpp>
#include <orrery/view/rhi/native_window.hpp>

#include <vector>

// What a picture of a world would show, worked out from its triangles with no GPU. Like the
// renderer, these pass over back faces, hidden meshes and the holes in masked materials and
// sprites. They do not see foliage, lines, points or text. Pixels count from the top left, and the
// first one's centre is (0.5, 0.5).

namespace orrery {

struct Hit {
  Entity entity;
  Vec3 point;
  Vec3 normal;         ///< Of the triangle, on the side that is seen.
  float distance = 0;  ///< From the viewpoint's position.
};

/// The nearest surface at a point of the picture.
std::optional<Hit> pick(const WorldView& world, const Viewpoint& viewpoint, rhi::Size size,
                        Vec2 pixel);

struct Sighting {
  Entity entity;
  Vec2 pixel;          ///< The centre of a pixel that shows it, well inside its outline.
  float coverage = 0;  ///< The part of the picture that it fills.
};

/// Says what a mesh's entity counts as, or gives null to leave it out.
using Grouping = FunctionRef<Entity(Entity)>;

/// What can be seen, the largest first. It looks at no more than 640 pixels along a side, so in a
/// larger picture it can miss a speck.
std::vector<Sighting> survey(const WorldView& world, const Viewpoint& viewpoint, rhi::Size size,
                             Grouping group = std::identity());

/// Where a point is in the picture, whatever is in front of it. Nothing if it is out of view.
std::optional<Vec2> project(const Viewpoint& viewpoint, rhi::Size size, Vec3 point);

/// An entity whose mesh turns its back on `point` along all six axes, or null.
Entity mesh_around(const WorldView& world, Vec3 point);

/// The box around the meshes, terrains, sprites and tiles of these entities, apart from hidden
/// ones.
Bounds mesh_bounds(const WorldView& world, std::span<const Entity> entities);

}  // namespace orrery
