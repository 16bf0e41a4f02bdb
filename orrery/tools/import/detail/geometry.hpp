#pragma once

#include <orrery/base/core/result.hpp>
#include <orrery/world/assets/model.hpp>

// What any model format needs done to its meshes.

namespace orrery::detail {

/// How joints and morph targets move a vertex.
struct VertexMotion {
  std::array<JointWeights, 2> weights;
  std::vector<MorphOffset> offsets;  ///< In each, `vertex` is the number of its target.
};

/// One primitive on its way into a Mesh: a list of triangles, lines or points.
struct Geometry {
  Topology topology = Topology::triangles;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<VertexMotion> motions;     ///< No two are equal. None, for a rigid mesh.
  std::vector<std::uint32_t> motion_of;  ///< For each vertex, if there are any.
  bool skinned = false;
};

/// Like normalize, also for vectors whose squares overflow or vanish.
Vec3 unit_or(Vec3 vector, Vec3 fallback);

/// Makes the tangent a unit vector in the surface, as near to `direction` as it can be.
void set_tangent(Vertex& vertex, Vec3 direction, float sign);

/// Moves a vertex, and turns its normal and tangent to match.
void transform(Vertex& vertex, const Affine& map);

/// From 0 to 1, clamped, to a channel of a vertex's colour.
std::uint16_t to_color_channel(float value);

/// Gives each triangle three vertices of its own, with its normal.
void make_flat_normals(Geometry& geometry);

/// Points tangents along u, and bitangents against v, as glTF's normal maps expect. A vertex on a
/// seam where the texture is mirrored becomes two.
void make_tangents(Geometry& geometry, std::size_t uv_set);

/// Merges equal vertices, orders them for the GPU's caches, and adds the result to `mesh`. The
/// triangles of a surface that is blended must `keep_order`, since they are drawn in it. The
/// mesh must have the targets that the geometry moves by.
void append_optimized(Mesh& mesh, Geometry geometry, std::uint32_t material, bool keep_order);

/// Restates a model in other units and axes; `axes` may only swap and negate them. Meshes change as
/// well as nodes, so that one is right on its own and no node gains a scale or a turn.
Result<> convert_space(ModelAsset& model, const Affine& axes, float scale);

}  // namespace orrery::detail
