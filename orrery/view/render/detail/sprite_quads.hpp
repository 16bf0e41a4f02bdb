#pragma once

#include <orrery/view/render/detail/atlas.hpp>
#include <orrery/world/sprites/sprite.hpp>
#include <orrery/world/sprites/tile_map.hpp>

#include <array>

// The geometry of one sprite, and of one tile. Drawing and picking both go by it.

namespace orrery::detail {

/// sprite.wgsl. It has all four corners, so that two tiles agree to the bit on those that they
/// share, and no crack opens between them.
struct GpuSprite {
  static constexpr std::uint32_t smooth = 1U << 12;

  std::array<Vec3, 4> corners;  ///< Of its picture: top left and right, then bottom left and right.
  std::array<std::uint16_t, 4> area;
  std::array<std::uint16_t, 4> color;
  std::uint32_t paint;  ///< All but `smooth` is added when it is drawn.
};

/// A sprite's rectangle in its entity's space, before it is flipped.
struct SpriteBox {
  Vec2 low;
  Vec2 size;
};

SpriteBox box_of(const Sprite& sprite, const Cutout& cutout);

/// Adds one quad, or more for a sprite that is sliced or tiled. `map` has its flips in it.
void add_sprite_quads(std::vector<GpuSprite>& quads, const Sprite& sprite, const Cutout& cutout,
                      const SpriteBox& box, const Affine& map);

GpuSprite tile_quad(const TileMap& tiles, Cell cell, Tile tile, const Cutout& cutout,
                    const Affine& map);

}  // namespace orrery::detail
