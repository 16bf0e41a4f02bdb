#include <orrery/world/commands/registry.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/transform.hpp>
#include <orrery/world/sprites/detail/painter.hpp>

#include <cmath>
#include <map>
#include <set>

namespace orrery::detail {
namespace {

constexpr std::int64_t most_cells_at_once = 1 << 20;

/// What the commands have of these, each describes.
template <int Command>
struct TileParameters {
  Entity entity;
  std::optional<Vec2> cell;
  std::optional<Vec2> point;
  std::optional<Vec2> to;
  SharedArray<Vec2> cells;
  std::optional<std::uint32_t> tile;
  std::uint32_t tile_set = 0;
  SharedString terrain;
  bool flip_x = false;
  bool flip_y = false;
  bool flip_diagonal = false;
  SharedArray<SharedString> rows;
  Value legend;
};

using GetTile = TileParameters<0>;
using SetTiles = TileParameters<1>;
using FillTiles = TileParameters<2>;
using DrawTiles = TileParameters<3>;

template <class T>
void describe_place(Describer<T>& type, std::string_view name, std::string_view cell) {
  type.name(name, "");
  type.field("entity", &T::entity, "It has the TileMap.").required();
  type.field("cell", &T::cell, cell).range(-furthest_cell, furthest_cell);
  type.field("point", &T::point, "In place of cell: a point in the world.").unit("m");
}

template <class T>
void describe_brush(Describer<T>& type) {
  type.field("tile", &T::tile, "A frame of the tile set. With no tile or terrain, it erases.")
      .at_most(last_frame);
  type.field("tile_set", &T::tile_set, "Which of the map's, from 0.").at_most(most_tile_sets - 1);
  type.field("terrain", &T::terrain, "In place of tile: a terrain, whose tiles are chosen to fit.");
  type.field("flip_x", &T::flip_x, "Mirrors the tile left to right.");
  type.field("flip_y", &T::flip_y, "Mirrors the tile top to bottom.");
  type.field("flip_diagonal", &T::flip_diagonal, "First swaps its X and Y. With flip_x, it turns.");
}

void describe(Describer<GetTile>& type) {
  describe_place(type, "tiles.get", "To the right and up from the map's origin.");
}

void describe(Describer<SetTiles>& type) {
  describe_place(type, "tiles.set", "To the right and up from the map's origin.");
  type.field("to", &SetTiles::to, "The opposite corner of a rectangle of cells.")
      .range(-furthest_cell, furthest_cell);
  type.field("cells", &SetTiles::cells, "More cells.").range(-furthest_cell, furthest_cell);
  describe_brush(type);
}

void describe(Describer<FillTiles>& type) {
  describe_place(type, "tiles.fill", "Where it starts.");
  describe_brush(type);
}

void describe(Describer<DrawTiles>& type) {
  describe_place(type, "tiles.draw", "Of the last row's first character; by default [0, 0].");
  type.field("rows", &DrawTiles::rows, "From the top, with a character for each cell.").required();
  type.field("legend", &DrawTiles::legend,
             "For each character, a tile, a terrain's name, or null to erase. A space that is not "
             "in it leaves its cell alone, and '.' erases.");
  type.field("tile_set", &DrawTiles::tile_set, "Which of the map's, from 0.")
      .at_most(most_tile_sets - 1);
}

Result<Cell> cell_of(Vec2 place) {
  const Vec2 whole{std::floor(place.x), std::floor(place.y)};
  if (!(math::abs(whole.x) <= furthest_cell && math::abs(whole.y) <= furthest_cell)) {
    return fail("out_of_range", "the cell [{}, {}] is outside any map", whole.x, whole.y)
        .hint(format_text("Keep within {} cells of the origin.", furthest_cell));
  }
  return Cell{static_cast<std::int32_t>(whole.x), static_cast<std::int32_t>(whole.y)};
}

Result<Cell> place_of(const World& world, const TileMap& map, const auto& parameters) {
  if (parameters.cell.has_value() == parameters.point.has_value()) {
    return fail(parameters.cell ? "conflicting_fields" : "missing_field",
                "it needs either 'cell' or 'point'")
        .hint(R"(Give one of them, like "cell": [3, 0].)");
  }
  if (parameters.cell) {
    return cell_of(*parameters.cell);
  }
  const Affine place = world_matrix(world, parameters.entity);
  const Vec3 own = inverse(place).point({parameters.point->x, parameters.point->y, place.origin.z});
  return cell_of({own.x / map.cell_size.x, own.y / map.cell_size.y});
}

Result<Brush> tile_brush(const TileMap& map, std::uint32_t frame, std::uint32_t set,
                         std::uint32_t flips) {
  if (set >= map.tile_sets.size()) {
    return fail("out_of_range", "the map has no tile set {}", set)
        .hint(format_text("Its tile_sets has {}, numbered from 0.", map.tile_sets.size()));
  }
  return Brush{Tile::of(frame, set, flips)};
}

Result<Brush> brush_of(const Painter& painter, const auto& parameters) {
  if (parameters.tile && !parameters.terrain.empty()) {
    return fail("conflicting_fields", "'tile' and 'terrain' both say what to paint")
        .hint("Give one of them.");
  }
  if (!parameters.tile) {
    return parameters.terrain.empty() ? Brush() : painter.terrain(parameters.terrain.view());
  }
  return tile_brush(painter.map(), *parameters.tile, parameters.tile_set,
                    (parameters.flip_x ? Tile::flip_x : 0) |
                        (parameters.flip_y ? Tile::flip_y : 0) |
                        (parameters.flip_diagonal ? Tile::flip_diagonal : 0));
}

Result<> check_cell_count(std::int64_t count) {
  if (count > most_cells_at_once) {
    return fail("too_large", "that is more than {} cells", most_cells_at_once)
        .hint("Paint it in parts.");
  }
  return {};
}

Result<Value> painted(World& world, Painter& painter) {
  ORRERY_TRY_ASSIGN(const std::size_t changed, painter.finish(world));
  return Value::object({{"changed", changed}});
}

Result<Value> get_tile(World& world, const GetTile& parameters) {
  ORRERY_TRY_ASSIGN(const Painter painter, Painter::open(world, parameters.entity));
  const TileMap& map = painter.map();
  ORRERY_TRY_ASSIGN(const Cell cell, place_of(world, map, parameters));
  const Vec3 center = world_matrix(world, parameters.entity)
                          .point({(static_cast<float>(cell.x) + 0.5F) * map.cell_size.x,
                                  (static_cast<float>(cell.y) + 0.5F) * map.cell_size.y, 0});
  const Tile tile = map.at(cell);
  const SheetFrame* found = painter.sets().frame(tile);
  const SheetFrame frame = found != nullptr ? *found : SheetFrame();
  const SheetTerrain* terrain = painter.brush_at(cell).terrain;
  return Value::object({{"cell", Value::array({cell.x, cell.y})},
                        {"center", to_value(Vec2{center.x, center.y})},
                        {"tile", tile ? Value(tile.frame()) : Value()},
                        {"tile_set", tile.set()},
                        {"flip_x", tile.has(Tile::flip_x)},
                        {"flip_y", tile.has(Tile::flip_y)},
                        {"flip_diagonal", tile.has(Tile::flip_diagonal)},
                        {"terrain", terrain != nullptr ? terrain->name : SharedString()},
                        {"solid", frame.collides() && !frame.one_way},
                        {"one_way", frame.one_way},
                        {"type", frame.type},
                        {"properties", frame.properties}});
}

Result<Value> set_tiles(World& world, const SetTiles& parameters) {
  ORRERY_TRY_ASSIGN(Painter painter, Painter::open(world, parameters.entity));
  ORRERY_TRY_ASSIGN(const Brush brush, brush_of(painter, parameters));
  if (parameters.cells.empty() || parameters.cell || parameters.point || parameters.to) {
    ORRERY_TRY_ASSIGN(const Cell from, place_of(world, painter.map(), parameters));
    ORRERY_TRY_ASSIGN(const Cell to, parameters.to ? cell_of(*parameters.to) : from);
    const auto [left, right] = std::minmax(from.x, to.x);
    const auto [bottom, top] = std::minmax(from.y, to.y);
    ORRERY_TRY(check_cell_count(std::int64_t{right - left + 1} * (top - bottom + 1)));
    for (std::int32_t y = top; y >= bottom; --y) {
      for (std::int32_t x = left; x <= right; ++x) {
        painter.paint({x, y}, brush);
      }
    }
  }
  for (const Vec2 place : parameters.cells) {
    ORRERY_TRY_ASSIGN(const Cell cell, cell_of(place));
    painter.paint(cell, brush);
  }
  return painted(world, painter);
}

Result<Value> fill_tiles(World& world, const FillTiles& parameters) {
  ORRERY_TRY_ASSIGN(Painter painter, Painter::open(world, parameters.entity));
  ORRERY_TRY_ASSIGN(const Brush brush, brush_of(painter, parameters));
  ORRERY_TRY_ASSIGN(const Cell start, place_of(world, painter.map(), parameters));
  Cell low = start;
  Cell high = start;
  for (const TileChunk& chunk : painter.map().chunks) {
    chunk.each([&](Cell cell, Tile) {
      low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
      high = {std::max(high.x, cell.x), std::max(high.y, cell.y)};
    });
  }
  const Brush old = painter.brush_at(start);
  const auto belongs = [&](Cell cell) {
    const Brush own = painter.brush_at(cell);
    return cell.x >= low.x && cell.x <= high.x && cell.y >= low.y && cell.y <= high.y &&
           own.tile == old.tile && own.terrain == old.terrain;
  };
  std::set<Cell> region{start};
  for (std::vector<Cell> open{start}; !open.empty();) {
    const auto [x, y] = open.back();
    open.pop_back();
    for (const Cell next : {Cell{x - 1, y}, Cell{x + 1, y}, Cell{x, y - 1}, Cell{x, y + 1}}) {
      if (belongs(next) && region.insert(next).second) {
        open.push_back(next);
      }
    }
    ORRERY_TRY(check_cell_count(std::ssize(region)));
  }
  for (const Cell cell : region) {
    painter.paint(cell, brush);
  }
  return painted(world, painter);
}

Result<std::map<char32_t, Brush>> read_legend(const Painter& painter, const DrawTiles& parameters) {
  const auto misread = [](std::string_view what) {
    return fail("wrong_type", "legend: {}", what)
        .hint(R"(Write it like {"#": "grass", "=": 12, "x": null}.)");
  };
  if (!parameters.legend.is_object() && !parameters.legend.is_null()) {
    return misread("it must be an object");
  }
  std::map<char32_t, Brush> legend{{U'.', {}}};
  for (const auto& [key, value] : parameters.legend.members()) {
    std::string_view rest = key.view();
    const std::optional<char32_t> mark = rest.empty() ? std::nullopt : pop_code_point(rest);
    if (!mark || !rest.empty()) {
      return misread(format_text("'{}' is not one character", key.view()));
    }
    if (const auto frame = value.to_unsigned(); frame && *frame <= last_frame) {
      ORRERY_TRY_ASSIGN(legend[*mark], tile_brush(painter.map(), static_cast<std::uint32_t>(*frame),
                                                  parameters.tile_set, 0));
    } else if (value.is_string()) {
      ORRERY_TRY_ASSIGN(legend[*mark], painter.terrain(value.as_string()));
    } else if (value.is_null()) {
      legend[*mark] = {};
    } else {
      return misread(format_text("{} is no tile or terrain", value.describe()));
    }
  }
  return legend;
}

Result<Value> draw_tiles(World& world, const DrawTiles& parameters) {
  ORRERY_TRY_ASSIGN(Painter painter, Painter::open(world, parameters.entity));
  ORRERY_TRY_ASSIGN(const auto legend, read_legend(painter, parameters));
  ORRERY_TRY_ASSIGN(const Cell corner, parameters.cell || parameters.point
                                           ? place_of(world, painter.map(), parameters)
                                           : Cell());
  const std::size_t height = parameters.rows.size();
  for (std::size_t row = 0; row < height; ++row) {
    std::string_view rest = parameters.rows[row].view();
    for (std::int32_t column = 0; !rest.empty(); ++column) {
      const std::string_view before = rest;
      const char32_t mark = pop_code_point(rest).value_or(0);
      if (const auto found = legend.find(mark); found != legend.end()) {
        ORRERY_TRY_ASSIGN(const Cell cell, cell_of({static_cast<float>(corner.x + column),
                                                    static_cast<float>(corner.y) +
                                                        static_cast<float>(height - 1 - row)}));
        painter.paint(cell, found->second);
      } else if (mark != U' ') {
        return fail("unknown_value", "row {}, column {}: the legend has no '{}'", row + 1,
                    column + 1, before.substr(0, before.size() - rest.size()))
            .hint("Add it to the legend.");
      }
    }
  }
  return painted(world, painter);
}

}  // namespace

void register_tile_commands(Registry& registry) {
  registry.add_command(
      {"tiles.get", Effect::reads, "Gives a cell's tile, or null, with what its sheet says of it.",
       R"({"entity": "Level", "point": [2.5, 0.5]})"},
      get_tile);
  registry.add_command(
      {"tiles.set", Effect::edits, "Paints or erases a cell, a rectangle or a list of cells.",
       R"({"entity": "Level", "cell": [0, 0], "to": [9, 1], "tile": 3})"},
      set_tiles);
  registry.add_command({"tiles.fill", Effect::edits,
                        "Paints a cell and all like it that it joins, within the rectangle around "
                        "the map's tiles.",
                        R"({"entity": "Level", "cell": [2, 2], "tile": 3})"},
                       fill_tiles);
  registry.add_command(
      {"tiles.draw", Effect::edits, "Paints cells from a picture in text.",
       R"({"entity": "Level", "rows": [".==.", "####"], "legend": {"#": 3, "=": 4}})"},
      draw_tiles);
}

}  // namespace orrery::detail
