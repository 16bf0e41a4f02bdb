#include <orrery/base/core/hash.hpp>
#include <orrery/sim/streaming/detail/clustering.hpp>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace orrery::detail {
namespace {

/// Gives numbers in the order of first use, so that no result follows the map's own order.
template <class Item>
struct Numbered {
  std::unordered_map<std::uint64_t, std::uint32_t> numbers;
  std::vector<Item> items;

  std::uint32_t number_of(std::uint64_t key) {
    const auto [found, is_new] = numbers.try_emplace(key, static_cast<std::uint32_t>(items.size()));
    items.resize(items.size() + (is_new ? 1 : 0));
    return found->second;
  }
};

struct WeightedSum {
  Vec3 sum;
  float weight = 0;

  void add(Vec3 value, float more) {
    sum += value * more;
    weight += more;
  }
  [[nodiscard]] Vec3 mean() const { return weight > 0 ? sum / weight : Vec3(); }
};

struct ClusterFace {
  std::array<std::uint32_t, 3> clusters{};
  WeightedSum color;
};

struct Clustering {
  Numbered<WeightedSum> clusters;
  Numbered<ClusterFace> faces;
};

Vec3 area_normal(const std::array<Vec3, 3>& corners) {
  return cross(corners[1] - corners[0], corners[2] - corners[0]);
}

Clustering cluster_once(std::span<const ProxyTriangle> triangles, float step) {
  Clustering result;
  for (const ProxyTriangle& triangle : triangles) {
    std::array<std::uint32_t, 3> clusters{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Vec3 point = triangle.corners[corner];
      std::uint64_t key = 0;
      for (const float along : {point.x, point.y, point.z}) {
        // Half a step aside, since round numbers are where flat things lie.
        const float cube = std::clamp(std::floor(along / step + 0.5F), -1e6F, 1e6F);
        key = key << 21 | static_cast<std::uint64_t>(cube + 0x1p20F);
      }
      clusters[corner] = result.clusters.number_of(key);
      result.clusters.items[clusters[corner]].add(point, 1);
    }
    std::array sorted = clusters;
    std::ranges::sort(sorted);
    if (sorted[0] != sorted[1] && sorted[1] != sorted[2]) {
      const std::uint64_t key = hash_combine(std::uint64_t{sorted[0]} << 32 | sorted[1], sorted[2]);
      ClusterFace& face = result.faces.items[result.faces.number_of(key)];
      face.clusters = clusters;
      face.color.add(triangle.color, length(area_normal(triangle.corners)) + 1e-9F);
    }
  }
  return result;
}

/// Which of the six ways along the axes it is nearest to. Faces that differ in that have an edge.
std::uint64_t side_of(Vec3 normal) {
  const Vec3 size = abs(normal);
  if (size.x >= size.y && size.x >= size.z) {
    return normal.x > 0 ? 0 : 1;
  }
  if (size.y >= size.z) {
    return normal.y > 0 ? 2 : 3;
  }
  return normal.z > 0 ? 4 : 5;
}

}  // namespace

ProxyMesh cluster_triangles(std::span<const ProxyTriangle> triangles, float step,
                            std::uint32_t most_triangles) {
  Clustering merged = cluster_once(triangles, step);
  while (merged.faces.items.size() > std::min(most_triangles, max_proxy_triangles)) {
    step *= 1.25F;
    merged = cluster_once(triangles, step);
  }
  struct Corner {
    Vec3 position;
    Vec3 normal;
    WeightedSum color;
  };
  Numbered<Corner> vertices;
  ProxyMesh mesh;
  for (const ClusterFace& face : merged.faces.items) {
    std::array<Vec3, 3> corners;
    std::ranges::transform(face.clusters, corners.begin(), [&](std::uint32_t cluster) {
      return merged.clusters.items[cluster].mean();
    });
    const Vec3 normal = area_normal(corners);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::uint32_t number =
          vertices.number_of(std::uint64_t{face.clusters[corner]} << 3 | side_of(normal));
      vertices.items[number].position = corners[corner];
      vertices.items[number].normal += normal;
      vertices.items[number].color.add(face.color.mean(), face.color.weight);
      mesh.indices.push_back(static_cast<std::uint16_t>(number));
    }
  }
  for (const Corner& vertex : vertices.items) {
    mesh.positions.push_back(vertex.position);
    mesh.normals.push_back(normalize(vertex.normal, {0, 1, 0}));
    mesh.colors.push_back(vertex.color.mean());
  }
  return mesh;
}

}  // namespace orrery::detail
