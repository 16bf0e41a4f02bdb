#include <orrery/tools/workbench/requests.hpp>
#include <orrery/tools/workbench/tile_brush.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/scene/transform.hpp>

#include <cmath>

namespace orrery::editor {
namespace {

Value cell_value(Cell cell) {
  return Value::array({cell.x, cell.y});
}

/// With no gaps, however far the pointer has come since it was last heard of.
Value cells_between(Cell from, Cell to) {
  const int steps = std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), 1});
  Value cells = Value::array();
  for (int step = 0; step <= steps; ++step) {
    const auto along = [&](int start, int end) {
      return start + static_cast<int>(std::lround(static_cast<double>(end - start) * step / steps));
    };
    cells.push(cell_value({along(from.x, to.x), along(from.y, to.y)}));
  }
  return cells;
}

}  // namespace

void TileBrush::turn() {
  flip_diagonal = !flip_diagonal;
  flip_y = std::exchange(flip_x, !flip_y);
}

std::string_view TileBrush::label() const {
  return tool == TileTool::erase  ? "Erase Tiles"
         : tool == TileTool::fill ? "Fill Tiles"
                                  : "Paint Tiles";
}

Value TileBrush::request_for(Entity map, Cell from, Cell to) const {
  Value params = Value::object({{"entity", map}});
  if (tool == TileTool::fill || tool == TileTool::rectangle) {
    params.set("cell", cell_value(from));
  } else {
    params.set("cells", cells_between(from, to));
  }
  if (tool == TileTool::rectangle) {
    params.set("to", cell_value(to));
  }
  if (tool != TileTool::erase && !terrain.empty()) {
    params.set("terrain", terrain);
  } else if (tool != TileTool::erase) {
    params.set("tile", tile);
    params.set("tile_set", tile_set);
    params.set("flip_x", flip_x);
    params.set("flip_y", flip_y);
    params.set("flip_diagonal", flip_diagonal);
  }
  Value command = request(tool == TileTool::fill ? "tiles.fill" : "tiles.set", {});
  command.set("params", params);
  return command;
}

std::optional<Cell> cell_under(const WorldView& world, Entity map, const Ray& ray) {
  const Affine place = world_matrix(world, map);
  const std::optional<Vec3> point =
      ray.meet_plane(place.origin, normalize(cross(place.x, place.y)));
  if (!point) {
    return {};
  }
  const Vec3 own = inverse(place).point(*point);
  const Vec2 size = world.get<TileMap>(map)->cell_size;
  const Vec2 cell{std::floor(own.x / size.x), std::floor(own.y / size.y)};
  if (!(std::abs(cell.x) <= furthest_cell && std::abs(cell.y) <= furthest_cell)) {
    return {};
  }
  return Cell{static_cast<std::int32_t>(cell.x), static_cast<std::int32_t>(cell.y)};
}

std::array<Vec3, 4> corners_around(const WorldView& world, Entity map, Cell a, Cell b) {
  const Affine place = world_matrix(world, map);
  const Vec2 size = world.get<TileMap>(map)->cell_size;
  const auto corner = [&](int x, int y) {
    return place.point({static_cast<float>(x) * size.x, static_cast<float>(y) * size.y, 0});
  };
  const auto [left, right] = std::minmax(a.x, b.x);
  const auto [bottom, top] = std::minmax(a.y, b.y);
  return {corner(left, bottom), corner(right + 1, bottom), corner(right + 1, top + 1),
          corner(left, top + 1)};
}

}  // namespace orrery::editor
