// The index is a cache with one k-d tree for each chunk, checked against the chunk's stamp. So
// nothing has to tell it of a move, a despawn or a rewind, and a tick that does not ask pays
// nothing.

#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/spatial_index.hpp>
#include <orrery/world/scene/transform.hpp>

#include <unordered_map>

namespace orrery {
namespace {

constexpr std::size_t leaf_size = 8;
/// Building a tree costs about as much as this many scans, so a chunk is scanned until it has stood
/// still for that long. One that moves every tick is never built.
constexpr std::uint32_t scans_before_building = 8;

struct Point {
  Vec3 position;
  Entity entity;
};

struct Ball {
  Vec3 center;
  float radius;

  [[nodiscard]] bool contains(Vec3 point) const {
    return dot(point - center, point - center) <= radius * radius;
  }
};

float along(Vec3 v, std::uint8_t axis) {
  return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

/// Implicit: the middle point of each range splits it, along the axis stored at the same place.
class PointTree {
 public:
  explicit PointTree(const Chunk& chunk) {
    const auto placed = chunk.read<WorldTransform>();
    for (std::uint32_t row = 0; row < placed.size(); ++row) {
      if (is_finite(placed[row].matrix.origin)) {
        points_.push_back({placed[row].matrix.origin, chunk.entities()[row]});
      }
    }
    axes_.resize(points_.size());
    build(0, points_.size());
  }

  void search(const Ball& ball, std::vector<Entity>& found) const {
    search(0, points_.size(), ball, found);
  }

 private:
  void build(std::size_t begin, std::size_t end) {
    if (end - begin <= leaf_size) {
      return;
    }
    const std::span<Point> range(&points_[begin], end - begin);
    Vec3 low = range.front().position;
    Vec3 high = low;
    for (const Point& point : range) {
      low = min(low, point.position);
      high = max(high, point.position);
    }
    const Vec3 size = high - low;
    const std::size_t middle = begin + range.size() / 2;
    const std::uint8_t axis = axes_[middle] = size.x >= size.y && size.x >= size.z ? 0
                                              : size.y >= size.z                   ? 1
                                                                                   : 2;
    std::ranges::nth_element(range, range.begin() + range.size() / 2, {},
                             [axis](const Point& point) { return along(point.position, axis); });
    build(begin, middle);
    build(middle + 1, end);
  }

  void search(std::size_t begin, std::size_t end, const Ball& ball,
              std::vector<Entity>& found) const {
    const bool leaf = end - begin <= leaf_size;
    const std::size_t middle = begin + (end - begin) / 2;
    for (std::size_t i = leaf ? begin : middle; i < (leaf ? end : middle + 1); ++i) {
      if (ball.contains(points_[i].position)) {
        found.push_back(points_[i].entity);
      }
    }
    if (leaf) {
      return;
    }
    // Squared, as in Ball::contains, so that a tree and a scan round alike.
    const float offset = along(points_[middle].position - ball.center, axes_[middle]);
    const bool straddles = offset * offset <= ball.radius * ball.radius;
    if (straddles || offset > 0) {
      search(begin, middle, ball, found);
    }
    if (straddles || offset < 0) {
      search(middle + 1, end, ball, found);
    }
  }

  std::vector<Point> points_;
  std::vector<std::uint8_t> axes_;
};

class SpatialIndex final : public Subsystem {
 public:
  void save(World& /*world*/) override {}
  void restore(World& /*world*/) override {}

  void search(const Chunk& chunk, const Ball& ball, std::vector<Entity>& found) {
    Entry& entry = entries_[chunk.key()];
    if (entry.stamp != chunk.stamp<WorldTransform>()) {
      entry = {.stamp = chunk.stamp<WorldTransform>()};
    }
    if (!entry.tree && entry.scans++ == scans_before_building) {
      entry.tree.emplace(chunk);
    }
    if (entry.tree) {
      entry.tree->search(ball, found);
      return;
    }
    const auto placed = chunk.read<WorldTransform>();
    for (std::uint32_t row = 0; row < placed.size(); ++row) {
      if (is_finite(placed[row].matrix.origin) && ball.contains(placed[row].matrix.origin)) {
        found.push_back(chunk.entities()[row]);
      }
    }
  }

 private:
  struct Entry {
    std::uint64_t stamp = 0;
    std::uint32_t scans = 0;
    std::optional<PointTree> tree;
  };

  std::unordered_map<std::uint64_t, Entry> entries_;
};

}  // namespace

std::vector<Entity> entities_within(World& world, Vec3 center, float radius) {
  auto& index = world.subsystem<SpatialIndex>();
  std::vector<Entity> found;
  Query<const WorldTransform>(world).each_chunk(
      [&](const Chunk& chunk) { index.search(chunk, {center, radius}, found); });
  world.renew_stamp();
  std::ranges::sort(found);
  return found;
}

}  // namespace orrery
