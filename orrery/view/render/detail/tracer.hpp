#pragma once

#include <orrery/view/render/sight.hpp>
#include <orrery/world/assets/assets.hpp>

namespace orrery::detail {

/// A model's mesh, or where that is skinned or morphed, a copy in its pose.
struct ShownMesh {
  ShownMesh(const MeshAsset& asset) : model(asset.model), shape(asset.model, &asset.mesh()) {}

  [[nodiscard]] const Mesh& mesh() const { return *shape; }

  std::shared_ptr<const ModelAsset> model;
  std::shared_ptr<const Mesh> shape;
};

/// A mesh as the renderer would draw it.
struct PlacedMesh {
  Entity entity;
  ShownMesh asset;
  Affine matrix;
  float alpha = 1;
};

/// Nothing if the entity has no mesh, or hides it.
std::optional<PlacedMesh> placed_mesh(const WorldView& world, Entity entity);

/// Takes points in a viewpoint's own space to its picture.
class Lens {
 public:
  Lens(const Viewpoint& viewpoint, rhi::Size size);

  /// How far to the right and up a pixel is, at a depth of 1.
  [[nodiscard]] Vec2 aside(Vec2 pixel) const;
  /// How much wider than at a depth of 1 the view is at `point`.
  [[nodiscard]] float widening(Vec3 point) const { return orthographic_ ? 1 : -point.z; }
  [[nodiscard]] Vec2 pixel(Vec3 point) const;
  /// Whether a surface at `point` has its front towards the viewpoint.
  [[nodiscard]] bool faces(Vec3 normal, Vec3 point) const {
    return orthographic_ ? normal.z > 0 : dot(normal, point) < 0;
  }

  Affine from_world;
  float near;
  float far;

 private:
  bool orthographic_;
  Vec2 middle_;
  float pixels_a_unit_;
};

/// Finds the nearest triangle at each of a grid of pixels. Each triangle is tried only against the
/// pixels that it may cover, so the cost is that of drawing it.
class Tracer {
 public:
  struct Grid {
    Vec2 first;
    float step = 1;
    int columns = 1;
    int rows = 1;

    [[nodiscard]] Vec2 pixel(int column, int row) const {
      return first + Vec2{static_cast<float>(column), static_cast<float>(row)} * step;
    }
  };

  /// In the viewpoint's own space.
  struct Sample {
    Entity entity;
    Vec3 point;
    Vec3 normal;         ///< Of the side that is seen, and of any length.
    bool drawn = false;  ///< False for a back face that the renderer would leave out.
  };

  Tracer(const Lens& lens, const Grid& grid, bool sees_back_faces = false);

  void add(const PlacedMesh& placed);
  /// A sprite's, which covers all earlier ones, and the meshes behind it. `covers` is asked about
  /// points of it, from (0, 0) at its first corner to (1, 1) at its last.
  void add_quad(Entity entity, const std::array<Vec3, 4>& corners, FunctionRef<bool(Vec2)> covers);
  /// Row by row.
  [[nodiscard]] std::span<const Sample> samples() const { return samples_; }

 private:
  /// Inclusive, and empty if a low is above its high.
  struct Cells {
    int low_column;
    int high_column;
    int low_row;
    int high_row;
  };

  [[nodiscard]] Cells cells_under(std::span<const Vec3> corners) const;
  void add_triangle(const PlacedMesh& placed, const Material& material,
                    std::span<const std::uint32_t> indices, bool mirrored);

  Lens lens_;
  Grid grid_;
  bool sees_back_faces_;
  std::vector<Sample> samples_;
  std::vector<float> mesh_depths_;  ///< Of the samples, when the first quad came.
  std::vector<Vec3> points_;        ///< The vertices of the mesh that is being added.
};

std::optional<Hit> hit_of(const Tracer::Sample& sample, const Viewpoint& viewpoint);
std::array<Vec3, 8> corners_of(const Bounds& box);

}  // namespace orrery::detail
