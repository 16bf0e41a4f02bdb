#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/base/math/bounds.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

// Meshes of polygons, as a modeller sees them. Colliders are made of these, so all in this module
// gives the same bits on every machine.

namespace orrery::polygons {

using Index = std::uint32_t;
using Triangle = std::array<Index, 3>;

inline constexpr Index no_index = UINT32_MAX;

inline constexpr std::size_t max_face_corners = 1024;
inline constexpr std::size_t max_triangles = 250'000;
/// In metres from the origin, along each axis.
inline constexpr float max_reach = 10'000;

struct Corner {
  Index vertex = 0;
  Vec2 uv;
  Vec3 normal;  ///< Zero until shade() has run.
};

/// Its corners go anticlockwise, seen from the front. It may be concave, and has no holes.
struct Face {
  std::vector<Corner> corners;
  bool smooth = false;
  bool mapped = false;  ///< Otherwise its UVs mean nothing, and follow from where it is.
  bool marked = false;  ///< For the caller. What an operation makes of this face keeps it.

  /// The vertex at a corner, counting round and round.
  [[nodiscard]] Index at(std::size_t corner) const {
    return corners[corner % corners.size()].vertex;
  }
};

struct PolygonMesh {
  std::vector<Vec3> vertices;
  std::vector<Face> faces;
  /// In radians. Smooth faces that turn by more than this still meet in a crease.
  float smooth_angle = 1;

  Index add_vertex(Vec3 position);
  /// It is flat, and not mapped.
  Face& add_face(std::span<const Index> loop);
  Face& add_face(std::initializer_list<Index> loop) { return add_face(std::span(loop)); }
};

struct Edge {
  Index from = 0;
  Index to = 0;

  auto operator<=>(const Edge&) const = default;
  [[nodiscard]] Edge reversed() const { return {to, from}; }
  /// The one spelling of an edge that has no direction.
  [[nodiscard]] Edge sorted() const { return from < to ? *this : reversed(); }
};

/// The sides of a mesh's faces, by the way that they run. It does not follow changes to the mesh.
class Sides {
 public:
  struct Side {
    Edge edge;
    Index face = 0;
    Index corner = 0;  ///< Where it starts.

    auto operator<=>(const Side&) const = default;
  };

  explicit Sides(const PolygonMesh& mesh);

  [[nodiscard]] std::span<const Side> all() const { return sides_; }
  [[nodiscard]] std::span<const Side> along(Edge edge) const;
  /// Each once, sorted.
  [[nodiscard]] std::vector<Edge> edges() const;
  /// Those that no side runs back along. A closed mesh has none.
  [[nodiscard]] std::vector<Edge> unmatched() const;

 private:
  std::vector<Side> sides_;
};

constexpr float along(Vec3 v, std::size_t axis) {
  return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

/// Zero for a face with no area.
Vec3 normal_of(const PolygonMesh& mesh, const Face& face);
Vec3 center_of(const PolygonMesh& mesh, const Face& face);
Bounds bounds_of(const PolygonMesh& mesh);
double area_of(const PolygonMesh& mesh);
/// Of a closed mesh. It is negative for one that is inside out.
double volume_of(const PolygonMesh& mesh);
std::size_t triangle_count(const PolygonMesh& mesh);

/// Appends triangles of the face's corner numbers. It is false for a face that crosses itself or
/// has no area, whose triangles then have its outline and no more can be said of them.
bool triangulate(const PolygonMesh& mesh, const Face& face, std::vector<Triangle>& triangles);

/// That numbers are in range, and that no face has a vertex twice. All else here relies on it.
Result<> check_structure(const PolygonMesh& mesh);
/// Fails above max_triangles. It is for what is about to be made.
Result<> check_size(std::size_t triangles);

void flip(Face& face);
/// Faces keep facing out, also where `map` mirrors.
void transform(PolygonMesh& mesh, const Affine& map);
void append(PolygonMesh& mesh, const PolygonMesh& other);
/// Gives each old vertex's new number, or no_index.
std::vector<Index> drop_unused_vertices(PolygonMesh& mesh);

}  // namespace orrery::polygons
