#include <orrery/view/render/detail/tracer.hpp>
#include <orrery/world/assets/blocks.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/pose/pose.hpp>
#include <orrery/world/scene/transform.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::detail {
namespace {

std::uint32_t wrap(float coordinate, TextureWrap mode, std::uint32_t side) {
  if (mode == TextureWrap::repeat) {
    coordinate -= std::floor(coordinate);
  } else if (mode == TextureWrap::mirror) {
    coordinate = std::abs(coordinate - 2 * std::round(coordinate / 2));
  }
  const auto last = static_cast<float>(side - 1);
  return static_cast<std::uint32_t>(std::fmin(std::fmax(coordinate * (last + 1), 0.0F), last));
}

/// Whether the point of a triangle with these weights is a hole in it.
bool is_clear(const PlacedMesh& placed, const Material& material,
              std::span<const std::uint32_t> indices, const std::array<float, 3>& weights) {
  if (material.alpha_mode == AlphaMode::opaque) {
    return false;
  }
  const TextureSlot& slot = material.base_color_texture;
  float alpha = 0;
  Vec2 uv;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vertex& vertex = placed.asset.mesh().vertices[indices[i]];
    alpha += weights[i] * static_cast<float>(vertex.color[3]) / 0xffff;
    uv = uv + vertex.uv[slot.uv_set] * weights[i];
  }
  alpha *= material.base_color.a * placed.alpha;
  if (slot.texture >= 0) {
    const Texture& texture = placed.asset.model->textures[slot.texture];
    const Vec2 at = slot.uv_x * uv.x + slot.uv_y * uv.y + slot.uv_offset;
    const std::uint32_t x = wrap(at.x, slot.wrap_u, texture.width);
    const std::uint32_t y = wrap(at.y, slot.wrap_v, texture.height);
    const std::uint8_t level =
        texture.compressed ? compressed_pixel(texture.levels[0], texture.width, x, y)[3]
                           : texture.levels[0][(std::size_t{y} * texture.width + x) * 4 + 3];
    alpha *= static_cast<float>(level) / 255;
  }
  return material.alpha_mode == AlphaMode::mask ? alpha < material.alpha_cutoff : alpha <= 0;
}

/// How much of each corner is in the point of a triangle that is `aside` in the picture, if there
/// is one. Two triangles get opposite areas for the edge that they share, so nothing slips between.
std::optional<std::array<float, 3>> weights_at(const Lens& lens, const std::array<Vec3, 3>& corners,
                                               Vec2 aside) {
  std::array<double, 3> x{};
  std::array<double, 3> y{};
  for (std::size_t i = 0; i < 3; ++i) {
    const double widening = lens.widening(corners[i]);
    x[i] = corners[i].x - aside.x * widening;
    y[i] = corners[i].y - aside.y * widening;
  }
  const double a = x[1] * y[2] - x[2] * y[1];
  const double b = x[2] * y[0] - x[0] * y[2];
  const double c = x[0] * y[1] - x[1] * y[0];
  const double sum = a + b + c;
  if (!(a * sum >= 0 && b * sum >= 0 && c * sum >= 0) || sum == 0) {
    return {};
  }
  return std::array{static_cast<float>(a / sum), static_cast<float>(b / sum),
                    static_cast<float>(c / sum)};
}

}  // namespace

std::array<Vec3, 8> corners_of(const Bounds& box) {
  std::array<Vec3, 8> corners;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    corners[i] = {(i & 1) != 0 ? box.high.x : box.low.x, (i & 2) != 0 ? box.high.y : box.low.y,
                  (i & 4) != 0 ? box.high.z : box.low.z};
  }
  return corners;
}

std::optional<Hit> hit_of(const Tracer::Sample& sample, const Viewpoint& viewpoint) {
  if (!sample.entity) {
    return {};
  }
  return Hit{sample.entity, viewpoint.position + viewpoint.rotation * sample.point,
             normalize(viewpoint.rotation * sample.normal), length(sample.point)};
}

std::optional<PlacedMesh> placed_mesh(const WorldView& world, Entity entity) {
  const auto* renderer = world.get<MeshRenderer>(entity);
  const auto* place = world.get<WorldTransform>(entity);
  if (renderer == nullptr || place == nullptr || !renderer->visible || !(renderer->color.a > 0)) {
    return {};
  }
  const Assets& assets = world.services().get<Assets>();
  const Result<MeshAsset> asset = assets.mesh(renderer->mesh.path.view());
  // The renderer draws a cube for a mesh that it cannot load.
  ShownMesh shown(asset ? *asset : *assets.mesh("builtin:cube"));
  if (std::optional<Mesh> posed = pose::posed_mesh(world, entity, renderer->mesh.path.view())) {
    shown.shape = std::make_shared<const Mesh>(*std::move(posed));
  }
  return PlacedMesh{entity, std::move(shown), place->matrix, renderer->color.a};
}

Lens::Lens(const Viewpoint& viewpoint, rhi::Size size)
    : from_world(inverse(Affine::from_parts(viewpoint.position, viewpoint.rotation, {1, 1, 1}))),
      near(viewpoint.camera.near),
      far(viewpoint.camera.far),
      orthographic_(viewpoint.camera.orthographic()),
      middle_(Vec2{static_cast<float>(size.width), static_cast<float>(size.height)} * 0.5F),
      pixels_a_unit_(middle_.y / (orthographic_ ? viewpoint.camera.height / 2
                                                : std::tan(viewpoint.camera.fov / 2))) {}

Vec2 Lens::aside(Vec2 pixel) const {
  return Vec2{pixel.x - middle_.x, middle_.y - pixel.y} * (1 / pixels_a_unit_);
}

Vec2 Lens::pixel(Vec3 point) const {
  return middle_ + Vec2{point.x, -point.y} * (pixels_a_unit_ / widening(point));
}

Tracer::Tracer(const Lens& lens, const Grid& grid, bool sees_back_faces)
    : lens_(lens),
      grid_(grid),
      sees_back_faces_(sees_back_faces),
      samples_(grid.columns * grid.rows, Sample{.point = {0, 0, -lens.far}}) {}

Tracer::Cells Tracer::cells_under(std::span<const Vec3> corners) const {
  Bounds covered;
  const auto include = [&](Vec3 point) {
    const Vec2 cell = (lens_.pixel(point) - grid_.first) * (1 / grid_.step);
    covered.include(Vec3{cell.x, cell.y, 0});
  };
  for (const Vec3 corner : corners) {
    if (-corner.z >= lens_.near) {
      include(corner);
      continue;
    }
    // What is too near is cut off where it comes through the near plane.
    for (const Vec3 other : corners) {
      if (-other.z >= lens_.near) {
        Vec3 cut = lerp(corner, other, (lens_.near + corner.z) / (corner.z - other.z));
        cut.z = -lens_.near;
        include(cut);
      }
    }
  }
  // fmin and fmax make a number of a NaN.
  const auto within = [](float cell, int least, int most) {
    return static_cast<int>(
        std::fmin(std::fmax(cell, static_cast<float>(least)), static_cast<float>(most)));
  };
  constexpr float slack = 0.01F;
  return {within(std::ceil(covered.low.x - slack), 0, grid_.columns),
          within(std::floor(covered.high.x + slack), -1, grid_.columns - 1),
          within(std::ceil(covered.low.y - slack), 0, grid_.rows),
          within(std::floor(covered.high.y + slack), -1, grid_.rows - 1)};
}

void Tracer::add(const PlacedMesh& placed) {
  const Mesh& mesh = placed.asset.mesh();
  const Affine map = lens_.from_world * placed.matrix;
  if (const Cells cells = cells_under(corners_of(map * mesh.bounds));
      cells.low_column > cells.high_column || cells.low_row > cells.high_row) {
    return;
  }
  points_.clear();
  for (const Vertex& vertex : mesh.vertices) {
    points_.push_back(map.point(vertex.position));
  }
  const bool mirrored = placed.matrix.determinant() < 0;
  for (const Primitive& primitive : mesh.primitives) {
    const auto indices =
        std::span(mesh.indices).subspan(primitive.first_index, primitive.index_count);
    for (std::size_t i = 0; primitive.topology == Topology::triangles && i + 2 < indices.size();
         i += 3) {
      add_triangle(placed, placed.asset.model->materials[primitive.material], indices.subspan(i, 3),
                   mirrored);
    }
  }
}

void Tracer::add_quad(Entity entity, const std::array<Vec3, 4>& corners,
                      FunctionRef<bool(Vec2)> covers) {
  for (std::size_t index = mesh_depths_.size(); index < samples_.size(); ++index) {
    mesh_depths_.push_back(samples_[index].point.z);
  }
  std::array<Vec3, 4> own;
  std::ranges::transform(corners, own.begin(), [&](Vec3 at) { return lens_.from_world.point(at); });
  const Vec3 normal = cross(own[2] - own[0], own[1] - own[0]);
  const Cells cells = cells_under(own);
  for (int row = cells.low_row; row <= cells.high_row; ++row) {
    for (int column = cells.low_column; column <= cells.high_column; ++column) {
      const Vec2 aside = lens_.aside(grid_.pixel(column, row));
      Vec2 part;
      if (const auto upper = weights_at(lens_, {own[0], own[1], own[2]}, aside)) {
        part = {(*upper)[1], (*upper)[2]};
      } else if (const auto lower = weights_at(lens_, {own[3], own[2], own[1]}, aside)) {
        part = {1 - (*lower)[1], 1 - (*lower)[2]};
      } else {
        continue;
      }
      const Vec3 point = own[0] + (own[1] - own[0]) * part.x + (own[2] - own[0]) * part.y;
      const int at = row * grid_.columns + column;
      if (-point.z >= lens_.near && point.z >= mesh_depths_[at] && covers(part)) {
        samples_[at] = {entity, point, lens_.faces(normal, point) ? normal : -normal, true};
      }
    }
  }
}

void Tracer::add_triangle(const PlacedMesh& placed, const Material& material,
                          std::span<const std::uint32_t> indices, bool mirrored) {
  const std::array corners{points_[indices[0]], points_[indices[1]], points_[indices[2]]};
  const Vec3 normal =
      cross(corners[1] - corners[0], corners[2] - corners[0]) * (mirrored ? -1.0F : 1.0F);
  const bool front = lens_.faces(normal, corners[0]);
  if (!front && !material.double_sided && !sees_back_faces_) {
    return;
  }
  const Cells cells = cells_under(corners);
  for (int row = cells.low_row; row <= cells.high_row; ++row) {
    for (int column = cells.low_column; column <= cells.high_column; ++column) {
      const auto weights = weights_at(lens_, corners, lens_.aside(grid_.pixel(column, row)));
      if (!weights) {
        continue;
      }
      const auto [a, b, c] = *weights;
      const Vec3 point = corners[0] * a + corners[1] * b + corners[2] * c;
      Sample& sample = samples_[row * grid_.columns + column];
      if (-point.z >= lens_.near && point.z > sample.point.z &&
          !is_clear(placed, material, indices, *weights)) {
        sample = {placed.entity, point, front ? normal : -normal, front || material.double_sided};
      }
    }
  }
}

}  // namespace orrery::detail
