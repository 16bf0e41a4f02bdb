#include <orrery/view/render/detail/sprite_sight.hpp>
#include <orrery/view/render/picker.hpp>

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

/// Fills triangles, with no depth and either side up.
class Stencil {
 public:
  Stencil(const Viewpoint& viewpoint, rhi::Size size)
      : lens_(viewpoint, size), size_(size), cells_(std::size_t{size.width} * size.height) {}

  void add_mesh(const detail::PlacedMesh& placed) {
    const Mesh& mesh = placed.asset.mesh();
    const Affine to_view = lens_.from_world * placed.matrix;
    points_.clear();
    for (const Vertex& vertex : mesh.vertices) {
      points_.push_back(to_view.point(vertex.position));
    }
    for (const Primitive& primitive : mesh.primitives) {
      if (primitive.topology == Topology::triangles) {
        add_triangles(
            std::span(mesh.indices).subspan(primitive.first_index, primitive.index_count));
      }
    }
  }

  void add_box(const detail::PlacedMesh& placed) {
    static constexpr std::uint32_t faces[] = {0, 1, 2, 1, 2, 3, 4, 5, 6, 5, 6, 7, 0, 1, 4, 1, 4, 5,
                                              2, 3, 6, 3, 6, 7, 0, 2, 4, 2, 4, 6, 1, 3, 5, 3, 5, 7};
    points_.clear();
    for (const Vec3 corner : detail::corners_of(placed.asset.mesh().bounds)) {
      points_.push_back(lens_.from_world.point(placed.matrix.point(corner)));
    }
    add_triangles(faces);
  }

  void add_quad(const std::array<Vec3, 4>& corners) {
    static constexpr std::uint32_t halves[] = {0, 1, 2, 1, 2, 3};
    points_.clear();
    for (const Vec3 corner : corners) {
      points_.push_back(lens_.from_world.point(corner));
    }
    add_triangles(halves);
  }

  std::vector<std::uint8_t> take() { return std::move(cells_); }

 private:
  void add_triangles(std::span<const std::uint32_t> indices) {
    for (; indices.size() >= 3; indices = indices.subspan(3)) {
      // What is in front of the near plane has up to four corners.
      std::array<Vec2, 4> corners;
      std::size_t count = 0;
      for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 a = points_[indices[i]];
        const Vec3 b = points_[indices[(i + 1) % 3]];
        if (-a.z >= lens_.near) {
          corners[count++] = lens_.pixel(a);
        }
        if ((-a.z >= lens_.near) != (-b.z >= lens_.near)) {
          corners[count++] = lens_.pixel(lerp(a, b, (-lens_.near - a.z) / (b.z - a.z)));
        }
      }
      fill(std::span(corners).first(count));
    }
  }

  /// The first cell whose centre is at or past `place`.
  static std::uint32_t cell_from(float place, std::uint32_t count) {
    const float cell = std::ceil(place - 0.5F);
    return cell > 0 ? static_cast<std::uint32_t>(std::min(cell, static_cast<float>(count))) : 0;
  }

  void fill(std::span<const Vec2> corners) {
    if (corners.empty()) {
      return;
    }
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2::y);
    const std::uint32_t end = cell_from(bottom.y, size_.height);
    for (std::uint32_t row = cell_from(top.y, size_.height); row < end; ++row) {
      const float y = static_cast<float>(row) + 0.5F;
      float left = Bounds::far;
      float right = -Bounds::far;
      for (std::size_t i = 0; i < corners.size(); ++i) {
        // From the upper end, so that two triangles agree on the edge that they share.
        const auto [a, b] =
            std::ranges::minmax({corners[i], corners[(i + 1) % corners.size()]}, {}, &Vec2::y);
        if (a.y <= y && y < b.y) {
          const float x = a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
          left = std::min(left, x);
          right = std::max(right, x);
        }
      }
      const std::uint32_t first = cell_from(left, size_.width);
      const std::uint32_t last = std::max(cell_from(right, size_.width), first);
      std::fill_n(cells_.data() + std::size_t{row} * size_.width + first, last - first, 255);
    }
  }

  detail::Lens lens_;
  rhi::Size size_;
  std::vector<std::uint8_t> cells_;
  std::vector<Vec3> points_;
};

}  // namespace

std::vector<std::uint8_t> silhouette(const WorldView& world, std::span<const Entity> entities,
                                     const Viewpoint& viewpoint, rhi::Size size) {
  std::size_t indices_left = 1'000'000;
  Stencil stencil(viewpoint, size);
  for (const Entity entity : entities) {
    if (const auto placed = detail::placed_mesh(world, entity)) {
      const std::size_t indices = placed->asset.mesh().indices.size();
      indices <= indices_left ? stencil.add_mesh(*placed) : stencil.add_box(*placed);
      indices_left -= indices <= indices_left ? indices : 0;
    }
  }
  detail::each_sprite_quad(world, entities, viewpoint, size,
                           [&](const std::array<Vec3, 4>& corners) { stencil.add_quad(corners); });
  return stencil.take();
}

}  // namespace orrery
