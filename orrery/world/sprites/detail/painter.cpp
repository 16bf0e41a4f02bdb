#include <orrery/base/core/hash.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/sprites/detail/painter.hpp>

#include <ranges>

namespace orrery::detail {
namespace {

/// In the order of a pattern's nine marks.
constexpr Cell neighbour(Cell cell, int index) {
  return {cell.x + index % 3 - 1, cell.y + 1 - index / 3};
}

/// Lower is better. A wrong side is worse than any wrong corners, and of tiles that are equally
/// right, the one that leaves the least open wins.
int misfit(std::string_view pattern, const std::array<bool, 9>& around) {
  int sum = 0;
  for (std::size_t index = 0; index < around.size(); ++index) {
    const char mark = pattern[index + index / 3];
    if (mark == '?') {
      sum += 1;
    } else if ((mark == '#') != around[index]) {
      sum += index % 2 == 1 ? 100 : 10;
    }
  }
  return sum;
}

}  // namespace

Painter::Painter(const WorldView& world, Entity entity)
    : entity_(entity), map_(*world.get<TileMap>(entity)), sets_(world, map_) {}

Result<Painter> Painter::open(const WorldView& world, Entity entity) {
  if (!world.has<TileMap>(entity)) {
    return fail("wrong_kind", "{} has no TileMap", entity_label(world, entity))
        .hint("Give it one. Of a TiledMap, name one of its layers.");
  }
  return Painter(world, entity);
}

Brush Painter::brush_at(Cell cell) const {
  const Tile tile = map_.at(cell);
  const Sheet* sheet = tile ? sets_.sheet(tile.set()) : nullptr;
  const SheetTerrain* found = sheet != nullptr ? sheet->terrain_of(tile.frame()) : nullptr;
  return found != nullptr ? Brush{{}, found, tile.set()} : Brush{tile};
}

Result<Brush> Painter::terrain(std::string_view name) const {
  std::vector<std::string_view> known;
  std::optional<Error> fault;
  for (std::uint32_t set = 0; set < map_.tile_sets.size(); ++set) {
    fault = fault ? fault : sets_.sheet(set)->fault;
    for (const SheetTerrain& found : sets_.sheet(set)->file.terrains) {
      if (found.name.view() == name) {
        return Brush{{}, &found, set};
      }
      known.push_back(found.name.view());
    }
  }
  if (fault) {
    return fail(*fault);
  }
  return fail("unknown_value", "the map's tile sets have no terrain '{}'", name)
      .hint(known.empty() ? "Add it to a sheet's \"terrains\"." : suggest(name, known));
}

void Painter::paint(Cell cell, const Brush& brush) {
  map_.put(cell, brush.terrain != nullptr ? Tile::of(brush.terrain->tiles[0].frame, brush.set)
                                          : brush.tile);
  touched_.push_back(cell);
  if (brush.tile) {
    placed_.push_back(cell);
  }
}

Tile Painter::fitting(Cell cell, const Brush& brush) const {
  std::array<bool, 9> around{};
  for (int index = 0; index < 9; ++index) {
    const Tile tile = map_.at(neighbour(cell, index));
    around[index] = tile && tile.set() == brush.set &&
                    std::ranges::contains(brush.terrain->tiles, tile.frame(), &TerrainTile::frame);
  }
  std::vector<std::uint32_t> best;
  int least = INT32_MAX;
  for (const TerrainTile& tile : brush.terrain->tiles) {
    const int own = misfit(tile.pattern.view(), around);
    if (own < least) {
      least = own;
      best.clear();
    }
    if (own == least) {
      best.push_back(tile.frame);
    }
  }
  // Variants go by the place alone, so painting a cell again changes nothing.
  const std::uint64_t dice = hash_text(format_text("{} {}", cell.x, cell.y));
  return Tile::of(best[dice % best.size()], brush.set);
}

Result<std::size_t> Painter::finish(World& world) {
  const auto has_terrains = [&](std::uint32_t set) {
    return !sets_.sheet(set)->file.terrains.empty();
  };
  if (std::ranges::any_of(std::views::iota(0U, static_cast<std::uint32_t>(map_.tile_sets.size())),
                          has_terrains)) {
    for (const Cell cell : std::exchange(touched_, {})) {
      for (int index = 0; index < 9; ++index) {
        touched_.push_back(neighbour(cell, index));
      }
    }
  }
  std::ranges::sort(touched_);
  touched_.erase(std::ranges::unique(touched_).begin(), touched_.end());
  std::ranges::sort(placed_);

  const TileMap& before = *world.get<TileMap>(entity_);
  const auto collides = [&](Tile tile) {
    const SheetFrame* frame = sets_.frame(tile);
    return frame != nullptr && frame->collides();
  };
  std::size_t changed = 0;
  bool reshaped = false;
  for (const Cell cell : touched_) {
    if (const Brush brush = brush_at(cell);
        brush.terrain != nullptr && !std::ranges::binary_search(placed_, cell)) {
      map_.put(cell, fitting(cell, brush));
    }
    if (const Tile was = before.at(cell), now = map_.at(cell); was != now) {
      ++changed;
      reshaped |= collides(was) || collides(now);
    }
  }
  if (changed > 0) {
    world.edit<TileMap>(entity_)->chunks = map_.chunks;
  }
  ORRERY_TRY(reshaped ? refresh_tile_colliders(world, entity_) : Result<>());
  return changed;
}

}  // namespace orrery::detail
