#include <orrery/world/sprites/sheet.hpp>
#include <orrery/world/sprites/sprite.hpp>
#include <orrery/world/sprites/tile_map.hpp>

namespace orrery {
namespace {

static_assert(chunk_side == 1 << 4);

/// Chunks stand in the order that they are read and drawn in: by rows from the top.
constexpr auto reading_order = [](const auto& at) { return std::pair(-at.y, at.x); };

constexpr Cell chunk_of(Cell cell) {
  return {cell.x >> 4, cell.y >> 4};
}
constexpr std::size_t row_of(Cell cell) {
  return static_cast<std::size_t>(chunk_side - 1 - (cell.y & (chunk_side - 1)));
}
constexpr std::size_t column_of(Cell cell) {
  return static_cast<std::size_t>(cell.x & (chunk_side - 1));
}

Result<> check_chunk(const TileChunk& chunk) {
  const auto too_long = [](const auto& list) { return std::cmp_greater(list.size(), chunk_side); };
  if (too_long(chunk.rows) || std::ranges::any_of(chunk.rows, too_long)) {
    return fail("too_large", "the chunk at [{}, {}] has more than {} cells a side", chunk.x,
                chunk.y, chunk_side)
        .hint("Put the rest in the next chunk, or use tiles.draw.");
  }
  return {};
}

Result<> check_tile_map(const TileMap& map) {
  if (map.tile_sets.size() > most_tile_sets) {
    return fail("too_large", "a TileMap has more than {} tile sets", most_tile_sets)
        .hint("Split it into several maps.");
  }
  if ((map.cell_pixels.x == 0) != (map.cell_pixels.y == 0)) {
    return fail("out_of_range", "TileMap.cell_pixels has only one side")
        .hint("Give both, or make both 0.");
  }
  if (const auto* first =
          std::ranges::adjacent_find(map.chunks, std::greater_equal(), reading_order);
      first != map.chunks.end()) {
    return fail("out_of_range", "the chunk at [{}, {}] is out of order", first[1].x, first[1].y)
        .hint("List each chunk once, in rows from the highest y, and from the left in each.");
  }
  return {};
}

}  // namespace

void describe(Describer<TileChunk>& type) {
  constexpr std::int32_t furthest = furthest_cell / chunk_side;
  type.name("TileChunk", "16 by 16 cells of a tile map.");
  type.field("x", &TileChunk::x, "Of its leftmost cells, over 16.").range(-furthest - 1, furthest);
  type.field("y", &TileChunk::y, "Of its lowest cells, over 16.").range(-furthest - 1, furthest);
  type.field("rows", &TileChunk::rows,
             "From the top, and each from the left: 0 for no tile, or one more than its frame.");
  type.check<check_chunk>();
}

void describe(Describer<TileMap>& type) {
  using M = TileMap;
  type.name("TileMap", "One layer of tiles in the entity's XY plane, with their colliders.");
  type.field("tile_sets", &M::tile_sets,
             "Each is a .sheet, Tiled's .tsx or .tsj, or an image such as a .png, which "
             "cell_pixels divides.");
  type.field("cell_size", &M::cell_size, "Width and height.").unit("m").range(1e-3, 1e4);
  type.field("cell_pixels", &M::cell_pixels,
             "If given, tiles of another size keep it. Otherwise each fills its cell.")
      .unit("px")
      .range(0, largest_frame);
  type.field("color", &M::color, "Multiplies the tiles. Alpha fades them.")
      .range(0, brightest_tint);
  type.field("layer", &M::layer, "As a Sprite's.");
  type.field("order", &M::order, "As a Sprite's.");
  type.field("y_sort", &M::y_sort, "Sorts each tile among sprites, by the bottom of its cell.");
  type.field("smooth", &M::smooth, "Blends their pixels when they are enlarged.");
  type.field("visible", &M::visible, "Whether it is drawn. It collides either way.");
  type.field("collision", &M::collision, "Whether solid tiles make colliders.");
  type.field("friction", &M::friction, "Of its colliders.").range(0, 10);
  type.field("physics_layer", &M::physics_layer, "The layer of its colliders.");
  type.field("chunks", &M::chunks, "Its tiles. The tiles commands read and change them.");
  type.check<check_tile_map>();
}

Tile TileMap::at(Cell cell) const {
  const auto key = reading_order(chunk_of(cell));
  const TileChunk* chunk = std::ranges::lower_bound(chunks, key, {}, reading_order);
  if (chunk == chunks.end() || reading_order(*chunk) != key || row_of(cell) >= chunk->rows.size()) {
    return {};
  }
  const SharedArray<std::uint32_t>& row = chunk->rows[row_of(cell)];
  return column_of(cell) < row.size() ? Tile{row[column_of(cell)]} : Tile();
}

Tile TileMap::put(Cell cell, Tile tile) {
  const Tile before = at(cell);
  if (before == tile) {
    return before;
  }
  std::vector<TileChunk>& all = chunks.edit();
  const Cell place = chunk_of(cell);
  auto chunk = std::ranges::lower_bound(all, reading_order(place), {}, reading_order);
  if (chunk == all.end() || reading_order(*chunk) != reading_order(place)) {
    chunk = all.insert(chunk, {place.x, place.y});
  }
  auto& rows = chunk->rows.edit();
  rows.resize(std::max(rows.size(), row_of(cell) + 1));
  std::vector<std::uint32_t>& row = rows[row_of(cell)].edit();
  row.resize(std::max(row.size(), column_of(cell) + 1));
  row[column_of(cell)] = tile.bits;
  // What is empty is left out, so that equal maps are stored alike.
  while (!row.empty() && row.back() == 0) {
    row.pop_back();
  }
  while (!rows.empty() && rows.back().empty()) {
    rows.pop_back();
  }
  if (rows.empty()) {
    all.erase(chunk);
  }
  return before;
}

TileMap::Area TileMap::area_of(Tile tile, Vec2 pixels, Vec2 offset) const {
  if (pixels.x == 0 || pixels.y == 0) {
    return {{}, {1, 1}};
  }
  const Vec2 drawn = tile.has(Tile::flip_diagonal) ? Vec2{pixels.y, pixels.x} : pixels;
  const Vec2 cell = cell_pixels.x > 0 ? cell_pixels : drawn;
  return {{offset.x / cell.x, -offset.y / cell.y}, {drawn.x / cell.x, drawn.y / cell.y}};
}

}  // namespace orrery
