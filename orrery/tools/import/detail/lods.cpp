#include <orrery/tools/import/detail/lods.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <cstddef>
#include <span>

namespace orrery::detail {
namespace {

constexpr std::size_t fewest_indices_to_simplify = 3 * 128;
/// As a part of the mesh's size.
constexpr float most_deviation = 0.05F;

/// Keeps the edges where a texture or a colour jumps, when those between facets may go.
std::vector<unsigned char> protect_seams(std::span<const Vertex> vertices) {
  std::vector<std::uint32_t> twins(vertices.size());
  meshopt_generatePositionRemap(twins.data(), &vertices[0].position.x, vertices.size(),
                                sizeof(Vertex));
  std::vector<unsigned char> flags(vertices.size());
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    const Vertex& twin = vertices[twins[index]];
    if (twin.uv != vertices[index].uv || twin.color != vertices[index].color) {
      flags[index] = meshopt_SimplifyVertex_Protect;
    }
  }
  return flags;
}

/// Gives how far the result strays, in metres.
float simplify(std::vector<std::uint32_t>& indices, const Mesh& mesh, std::size_t target,
               bool faceted) {
  // meshoptimizer's time goes by the vertices that it is given, so it gets this primitive's alone.
  const auto [first, last] = std::ranges::minmax(indices);
  const auto vertices = std::span(mesh.vertices).subspan(first, last - first + 1);
  std::ranges::for_each(indices, [&](std::uint32_t& index) { index -= first; });
  // Shading shows a bent normal before the outline shows a moved vertex.
  const float weight = faceted ? 0.05F : 0.5F;
  const std::array normal_weights{weight, weight, weight};
  const std::vector<unsigned char> seams =
      faceted ? protect_seams(vertices) : std::vector<unsigned char>();
  // Where two materials meet, both must keep the same edge.
  const unsigned options =
      (mesh.primitives.size() > 1 ? unsigned{meshopt_SimplifyLockBorder} : 0U) |
      (faceted ? unsigned{meshopt_SimplifyPermissive} : 0U);
  const float* positions = &vertices[0].position.x;
  float error = 0;
  indices.resize(meshopt_simplifyWithAttributes(
      indices.data(), indices.data(), indices.size(), positions, vertices.size(), sizeof(Vertex),
      &vertices[0].normal.x, sizeof(Vertex), normal_weights.data(), normal_weights.size(),
      faceted ? seams.data() : nullptr, target, most_deviation, options, &error));
  meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertices.size());
  std::ranges::for_each(indices, [&](std::uint32_t& index) { index += first; });
  return error * meshopt_simplifyScale(positions, vertices.size(), sizeof(Vertex));
}

MeshLod make_lod(const Mesh& mesh, std::size_t divisor, bool faceted) {
  MeshLod lod;
  for (const Primitive& primitive : mesh.primitives) {
    const auto all = std::span(mesh.indices).subspan(primitive.first_index, primitive.index_count);
    std::vector<std::uint32_t> indices(all.begin(), all.end());
    if (primitive.topology == Topology::triangles && all.size() >= fewest_indices_to_simplify) {
      lod.error =
          std::max(lod.error, simplify(indices, mesh, all.size() / divisor / 3 * 3, faceted));
    }
    lod.index_counts.push_back(static_cast<std::uint32_t>(indices.size()));
    lod.indices.append_range(indices);
  }
  return lod;
}

void add_lods(Mesh& mesh, bool faceted) {
  std::size_t size = mesh.indices.size();
  float error = 0;
  for (std::size_t divisor = 3; mesh.lods.size() < max_lods && size >= fewest_indices_to_simplify;
       divisor *= 3) {
    MeshLod lod = make_lod(mesh, divisor, faceted);
    if (lod.indices.size() > size * 3 / 4 || !math::is_finite(lod.error)) {
      break;
    }
    size = lod.indices.size();
    error = lod.error = std::max(lod.error, error);
    mesh.lods.push_back(std::move(lod));
  }
}

}  // namespace

void make_lods(Mesh& mesh) {
  add_lods(mesh, false);
  // In a flat-shaded mesh every edge is a crease, and none can go unless creases may.
  if (mesh.lods.empty()) {
    add_lods(mesh, true);
  }
}

}  // namespace orrery::detail
