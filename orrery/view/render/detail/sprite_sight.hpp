#pragma once

#include <orrery/view/render/detail/sprite_list.hpp>
#include <orrery/view/render/detail/tracer.hpp>

// Sprites and tiles for picking, which reads their images by itself.

namespace orrery::detail {

/// Call it after the meshes have been added, since they hide sprites by depth alone.
void trace_sprites(Tracer& tracer, const WorldView& world, const Viewpoint& viewpoint,
                   rhi::Size size);

/// Those with a Sprite or a TileMap. One with both is there twice.
std::vector<Entity> flat_entities(const WorldView& world);

/// Around the entities' sprites and tiles, each by itself, as if nothing had a Parallax. A box is
/// empty for what is hidden.
std::vector<Bounds> sprite_boxes(const WorldView& world, std::span<const Entity> entities);

/// Calls `visit` with the corners of each quad of the entities' sprites, as the viewpoint sees
/// them.
void each_sprite_quad(const WorldView& world, std::span<const Entity> entities,
                      const Viewpoint& viewpoint, rhi::Size size,
                      FunctionRef<void(const std::array<Vec3, 4>&)> visit);

}  // namespace orrery::detail
