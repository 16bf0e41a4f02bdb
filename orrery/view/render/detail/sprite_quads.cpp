#include <orrery/view/render/detail/sprite_quads.hpp>

#include <cmath>

namespace orrery::detail {
namespace {

/// Along each axis. Past it, the repeats stretch.
constexpr float most_repeats = 256;

std::uint16_t to_sixteen_bits(float scaled) {
  return static_cast<std::uint16_t>(scaled > 0 ? std::min(scaled + 0.5F, 65535.0F) : 0);
}

/// `low` and `high` are pixels of the cutout.
GpuSprite painted_quad(const Cutout& cutout, Vec2 low, Vec2 high, Color color, bool smooth) {
  low = low + cutout.corner;
  high = high + cutout.corner;
  return {.area = {to_sixteen_bits(low.x), to_sixteen_bits(low.y), to_sixteen_bits(high.x),
                   to_sixteen_bits(high.y)},
          .color = {to_sixteen_bits(color.r * 4096), to_sixteen_bits(color.g * 4096),
                    to_sixteen_bits(color.b * 4096), to_sixteen_bits(color.a * 4096)},
          .paint = smooth ? GpuSprite::smooth : 0};
}

Vec3 plane_point(const Affine& map, float x, float y) {
  return map.x * x + map.y * y + map.origin;
}

/// A run of pixels along one axis, and where it is drawn, in metres from the left or the top.
struct Slice {
  float first;
  float last;
  float from;
  float to;
};

std::vector<Slice> slices_of(const Sprite& sprite, float pixels, float metres, float before,
                             float after) {
  before = std::min(before, pixels);
  after = std::min(after, pixels - before);
  // Borders that do not fit are squeezed.
  const float pixel =
      std::min(1 / sprite.pixels_per_meter, metres / std::max(before + after, 1e-6F));
  const float start = before * pixel;
  const float end = metres - after * pixel;
  const float middle = pixels - before - after;
  std::vector<Slice> slices;
  if (before > 0) {
    slices.push_back({0, before, 0, start});
  }
  if (middle > 0 && sprite.fill == SpriteFill::tile) {
    const float step = std::max(middle / sprite.pixels_per_meter, (end - start) / most_repeats);
    for (int index = 0; start + static_cast<float>(index) * step < end; ++index) {
      const float from = start + static_cast<float>(index) * step;
      const float to = std::min(start + static_cast<float>(index + 1) * step, end);
      slices.push_back({before, before + middle * ((to - from) / step), from, to});
    }
  } else if (middle > 0) {
    slices.push_back({before, before + middle, start, end});
  }
  if (after > 0) {
    slices.push_back({pixels - after, pixels, end, metres});
  }
  return slices;
}

}  // namespace

SpriteBox box_of(const Sprite& sprite, const Cutout& cutout) {
  const float per_metre = sprite.pixels_per_meter;
  const Vec2 pixels =
      cutout.size.x > 0 && cutout.size.y > 0 ? cutout.size : Vec2{per_metre, per_metre};
  Vec2 size = sprite.size;
  if (size.x == 0 || size.y == 0) {
    // What is sliced or tiled grows along one side alone.
    const bool keeps_shape = sprite.fill == SpriteFill::stretch && sprite.border == Vec4();
    const float pixel = keeps_shape && size != Vec2() ? size.x / pixels.x + size.y / pixels.y : 0;
    const Vec2 own = pixel > 0 ? pixels * pixel : Vec2{pixels.x / per_metre, pixels.y / per_metre};
    size = {size.x > 0 ? size.x : own.x, size.y > 0 ? size.y : own.y};
  }
  return {{(cutout.offset.x / pixels.x - sprite.pivot.x) * size.x,
           (-cutout.offset.y / pixels.y - sprite.pivot.y) * size.y},
          size};
}

void add_sprite_quads(std::vector<GpuSprite>& quads, const Sprite& sprite, const Cutout& cutout,
                      const SpriteBox& box, const Affine& map) {
  const auto add = [&](const Slice& across, const Slice& down) {
    GpuSprite& quad = quads.emplace_back(painted_quad(
        cutout, {across.first, down.first}, {across.last, down.last}, sprite.color, sprite.smooth));
    const float top = box.low.y + box.size.y;
    quad.corners = {plane_point(map, box.low.x + across.from, top - down.from),
                    plane_point(map, box.low.x + across.to, top - down.from),
                    plane_point(map, box.low.x + across.from, top - down.to),
                    plane_point(map, box.low.x + across.to, top - down.to)};
  };
  if (cutout.image < Cutout::first_image ||
      (sprite.fill == SpriteFill::stretch && sprite.border == Vec4())) {
    add({0, cutout.size.x, 0, box.size.x}, {0, cutout.size.y, 0, box.size.y});
    return;
  }
  const auto [left, top, right, bottom] = sprite.border;
  const std::vector<Slice> columns = slices_of(sprite, cutout.size.x, box.size.x, left, right);
  for (const Slice& down : slices_of(sprite, cutout.size.y, box.size.y, top, bottom)) {
    for (const Slice& across : columns) {
      add(across, down);
    }
  }
}

GpuSprite tile_quad(const TileMap& tiles, Cell cell, Tile tile, const Cutout& cutout,
                    const Affine& map) {
  GpuSprite quad = painted_quad(cutout, {}, cutout.size, tiles.color, tiles.smooth);
  const auto [low, size] = tiles.area_of(tile, cutout.size, cutout.offset);
  for (std::size_t index = 0; index < 4; ++index) {
    const Vec2 part = tile.flipped({index % 2 == 1 ? 1.0F : 0.0F, index >= 2 ? 1.0F : 0.0F});
    quad.corners[index] = plane_point(
        map, (static_cast<float>(cell.x) + (low.x + part.x * size.x)) * tiles.cell_size.x,
        (static_cast<float>(cell.y) + (low.y + (1 - part.y) * size.y)) * tiles.cell_size.y);
  }
  return quad;
}

}  // namespace orrery::detail
