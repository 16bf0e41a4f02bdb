// A body that slides from one collider onto another can catch on the seam, so a map has no collider
// for each tile. Each shape's edges run anticlockwise, and so where two shapes touch, their edges
// run opposite ways along one line, and cancel. What is left is the outline. Points are whole
// numbers, so that "on one line" is exact.

#include <orrery/world/sprites/detail/outlines.hpp>

#include <bit>
#include <cmath>
#include <map>
#include <numeric>

namespace orrery::detail {
namespace {

/// Along a cell's side. The usual sizes of tiles divide it.
constexpr std::int64_t steps_a_cell = 3840;
constexpr std::size_t most_chain_points = 65'536;

struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;

  auto operator<=>(const Point&) const = default;
};

class Edges {
 public:
  void add(Point from, Point to) {
    if (from == to) {
      return;
    }
    const auto [low, high] = std::minmax(from, to);
    const std::int64_t divisor = std::gcd(high.x - low.x, high.y - low.y);
    const Point way{(high.x - low.x) / divisor, (high.y - low.y) / divisor};
    const Line line{way, way.x * low.y - way.y * low.x};
    const int turn = from < to ? 1 : -1;
    ends_.push_back({line, low, turn});
    ends_.push_back({line, high, -turn});
  }

  /// What has not cancelled, as lines that are as long as they can be.
  std::vector<std::vector<Point>> chains() {
    std::multimap<Point, Point> edges = merged();
    std::map<Point, int> surplus;
    for (const auto& [from, to] : edges) {
      ++surplus[from];
      --surplus[to];
    }
    std::vector<std::vector<Point>> chains;
    const auto follow = [&](Point start) {
      std::vector<Point>& chain = chains.emplace_back(1, start);
      for (auto next = edges.lower_bound(start);
           next != edges.end() && next->first == chain.back() && chain.size() < most_chain_points;
           next = edges.lower_bound(chain.back())) {
        chain.push_back(next->second);
        edges.erase(next);
      }
    };
    // Open ones first, from their ends.
    for (const auto& [point, count] : surplus) {
      for (int left = count; left > 0 && edges.contains(point); --left) {
        follow(point);
      }
    }
    while (!edges.empty()) {
      follow(edges.begin()->first);
    }
    return chains;
  }

 private:
  using Line = std::pair<Point, std::int64_t>;

  struct End {
    Line line;
    Point at;
    int change = 0;  ///< In how many more edges run along the line than against it.
  };

  std::multimap<Point, Point> merged() {
    const auto place = [](const End& end) { return std::tie(end.line, end.at); };
    std::ranges::sort(ends_, {}, place);
    std::multimap<Point, Point> edges;
    int count = 0;
    int way = 0;
    Point start;
    for (std::size_t index = 0; index < ends_.size(); ++index) {
      const End& end = ends_[index];
      count += end.change;
      const bool is_last = index + 1 == ends_.size() || place(ends_[index + 1]) != place(end);
      if (const int now = std::clamp(count, -1, 1); is_last && now != way) {
        if (way != 0) {
          edges.insert(way > 0 ? std::pair(start, end.at) : std::pair(end.at, start));
        }
        way = now;
        start = end.at;
      }
    }
    return edges;
  }

  std::vector<End> ends_;
};

class Outliner {
 public:
  Outliner(const TileMap& map, const TileSets& sets) : map_(map), sets_(sets) {}

  void add(const TileChunk& chunk) {
    Blocks blocks{};
    Tile last;
    const SheetFrame* frame = nullptr;
    bool fills_cell = false;
    chunk.each([&](Cell cell, Tile tile) {
      if (std::exchange(last, tile) != tile) {
        frame = sets_.frame(tile);
        fills_cell = is_block(tile);
      }
      if (fills_cell) {
        blocks[cell.y - chunk.y * chunk_side] |= 1U << (cell.x - chunk.x * chunk_side);
      } else if (frame != nullptr && frame->collides()) {
        add_shapes(cell, tile, *frame);
      }
    });
    blocks_[{chunk.x, chunk.y}] = blocks;
  }

  std::vector<Outline> finish() {
    for (const auto& [chunk, blocks] : blocks_) {
      add_blocks(chunk, blocks);
    }
    std::vector<Outline> outlines;
    for (const bool one_way : {false, true}) {
      for (const std::vector<Point>& chain : (one_way ? tops_ : walls_).chains()) {
        Outline& outline = outlines.emplace_back(Outline{.one_way = one_way});
        for (const auto [x, y] : chain) {
          outline.points.push_back({metres(x, map_.cell_size.x), metres(y, map_.cell_size.y)});
        }
      }
    }
    return outlines;
  }

 private:
  /// For each row of a chunk from the bottom, a bit for each cell that is solid all over.
  using Blocks = std::array<std::uint32_t, chunk_side>;

  static float metres(std::int64_t steps, float cell) {
    return static_cast<float>(static_cast<double>(steps) * cell / steps_a_cell);
  }

  [[nodiscard]] Vec2 pixels_of(Tile tile) const {
    const Vec4 region = sets_.frame(tile)->region;
    return region.z > 0 && region.w > 0 ? Vec2{region.z, region.w}
                                        : sets_.sheet(tile.set())->file.cell;
  }

  [[nodiscard]] TileMap::Area area_of(Tile tile) const {
    return map_.area_of(tile, pixels_of(tile),
                        sets_.sheet(tile.set())->file.offset + sets_.frame(tile)->offset);
  }

  /// Whether it is solid, and exactly its cell.
  [[nodiscard]] bool is_block(Tile tile) const {
    const SheetFrame* frame = sets_.frame(tile);
    if (frame == nullptr || !frame->solid || frame->one_way || !frame->shapes.empty()) {
      return false;
    }
    const auto [low, size] = area_of(tile);
    return low == Vec2() && size == Vec2{1, 1};
  }

  /// Most edges of a map lie between two blocks, and need never be made.
  void add_blocks(Cell chunk, const Blocks& blocks) {
    constexpr int last = chunk_side - 1;
    static constexpr Cell corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    const auto beside = [&](int x, int y) {
      const auto found = blocks_.find({chunk.x + x, chunk.y + y});
      return found != blocks_.end() ? found->second : Blocks();
    };
    const Blocks below = beside(0, -1);
    const Blocks right = beside(1, 0);
    const Blocks above = beside(0, 1);
    const Blocks left = beside(-1, 0);
    for (int row = 0; row < chunk_side; ++row) {
      const std::array covered{
          row > 0 ? blocks[row - 1] : below[last], blocks[row] >> 1 | right[row] << last,
          row < last ? blocks[row + 1] : above[0], blocks[row] << 1 | left[row] >> last};
      for (std::size_t side = 0; side < covered.size(); ++side) {
        for (std::uint32_t bare = blocks[row] & ~covered[side]; bare != 0; bare &= bare - 1) {
          const Cell cell{chunk.x * chunk_side + std::countr_zero(bare),
                          chunk.y * chunk_side + row};
          const auto corner = [&](std::size_t index) {
            return Point{(cell.x + corners[index].x) * steps_a_cell,
                         (cell.y + corners[index].y) * steps_a_cell};
          };
          walls_.add(corner(side), corner(side + 1));
        }
      }
    }
  }

  void add_shapes(Cell cell, Tile tile, const SheetFrame& frame) {
    if (frame.shapes.empty()) {
      add_shape(cell, tile, std::array<Vec2, 4>{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}}, {1, 1});
    }
    for (const SharedArray<Vec2>& shape : frame.shapes) {
      add_shape(cell, tile, shape.view(), pixels_of(tile));
    }
  }

  /// `whole` is the size of the tile, in the units of `shape`.
  void add_shape(Cell cell, Tile tile, std::span<const Vec2> shape, Vec2 whole) {
    const auto [low, size] = area_of(tile);
    const auto steps = [](float cells) {
      return std::llround(std::clamp<double>(cells, -1024, 1024) * steps_a_cell);
    };
    points_.clear();
    for (const Vec2 point : shape) {
      const Vec2 part = tile.flipped({point.x / whole.x, point.y / whole.y});
      points_.push_back({steps(low.x + part.x * size.x), steps(low.y + (1 - part.y) * size.y)});
    }
    std::int64_t area = 0;
    for (std::size_t index = 0; index < points_.size(); ++index) {
      const Point next = points_[(index + 1) % points_.size()];
      area += points_[index].x * next.y - next.x * points_[index].y;
    }
    if (area < 0) {
      std::ranges::reverse(points_);
    }
    const bool one_way = sets_.frame(tile)->one_way;
    // What has no area is a line, whose way back would cancel it.
    for (std::size_t index = area == 0 ? 1 : 0; index < points_.size(); ++index) {
      Point from = points_[(index + points_.size() - 1) % points_.size()];
      Point to = points_[index];
      if (area == 0 && from < to) {
        std::swap(from, to);
      }
      if (!one_way || to.x < from.x) {
        const Point origin{cell.x * steps_a_cell, cell.y * steps_a_cell};
        (one_way ? tops_ : walls_)
            .add({origin.x + from.x, origin.y + from.y}, {origin.x + to.x, origin.y + to.y});
      }
    }
  }

  const TileMap& map_;
  const TileSets& sets_;
  std::map<Cell, Blocks> blocks_;
  Edges walls_;
  Edges tops_;
  std::vector<Point> points_;
};

}  // namespace

std::vector<Outline> trace_outlines(const TileMap& map, const TileSets& sets) {
  Outliner outliner(map, sets);
  for (const TileChunk& chunk : map.chunks) {
    outliner.add(chunk);
  }
  return outliner.finish();
}

}  // namespace orrery::detail
