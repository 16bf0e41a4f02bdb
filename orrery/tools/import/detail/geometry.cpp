#include <orrery/tools/import/detail/geometry.hpp>

#include <meshoptimizer.h>

#include <algorithm>

namespace orrery::detail {
namespace {

/// Also drops the vertices that nothing uses.
void merge_equal_vertices(Geometry& geometry) {
  auto& [topology, vertices, indices] = geometry;
  // meshoptimizer wants whole triangles, though here it only looks at one index at a time.
  const std::size_t count = indices.size();
  indices.resize((count + 2) / 3 * 3, indices.front());
  std::vector<std::uint32_t> remap(vertices.size());
  std::vector<Vertex> merged(meshopt_generateVertexRemap(remap.data(), indices.data(),
                                                         indices.size(), vertices.data(),
                                                         vertices.size(), sizeof(Vertex)));
  meshopt_remapVertexBuffer(merged.data(), vertices.data(), vertices.size(), sizeof(Vertex),
                            remap.data());
  meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), remap.data());
  indices.resize(count);
  vertices = std::move(merged);
}

/// The part of `direction` that lies in the surface, at unit length; zero if there is none.
Vec3 along_surface(Vec3 direction, Vec3 normal) {
  const Vec3 unit = unit_or(direction, {});
  const Vec3 flat = unit - normal * dot(normal, unit);
  return dot(flat, flat) > 1e-8F ? normalize(flat) : Vec3();
}

struct CornerTangent {
  Vec3 direction;  ///< As long as the corner is wide, so that tessellation does not matter.
  bool mirrored = false;
};

CornerTangent corner_tangent(const Vertex& a, const Vertex& b, const Vertex& c,
                             std::size_t uv_set) {
  const Vec3 ab = b.position - a.position;
  const Vec3 ac = c.position - a.position;
  const Vec2 uv_ab = b.uv[uv_set] - a.uv[uv_set];
  const Vec2 uv_ac = c.uv[uv_set] - a.uv[uv_set];
  const float area = uv_ab.x * uv_ac.y - uv_ac.x * uv_ab.y;
  if (area == 0) {
    return {};
  }
  const float sign = area < 0 ? -1 : 1;
  const Vec3 along_u = along_surface((ab * uv_ac.y - ac * uv_ab.y) * sign, a.normal);
  const Vec3 along_v = (ac * uv_ab.x - ab * uv_ac.x) * sign;
  const float angle = math::acos(std::clamp(dot(unit_or(ab, {}), unit_or(ac, {})), -1.0F, 1.0F));
  return {along_u * angle, dot(cross(a.normal, along_u), along_v) > 0};
}

void convert_mesh(Mesh& mesh, const Affine& axes, float scale) {
  mesh.bounds = {};
  for (Vertex& vertex : mesh.vertices) {
    transform(vertex, axes);
    vertex.position = vertex.position * scale;
    mesh.bounds.include(vertex.position);
  }
  for (const Primitive& primitive : mesh.primitives) {
    if (primitive.topology == Topology::triangles && axes.determinant() < 0) {
      for (std::size_t i = 0; i < primitive.index_count; i += 3) {
        std::swap(mesh.indices[primitive.first_index + i + 1],
                  mesh.indices[primitive.first_index + i + 2]);
      }
    }
  }
}

void convert_node(ModelNode& node, const Affine& axes, float scale) {
  const Quat turn = node.rotation;
  const Vec3 axis = axes.direction({turn.x, turn.y, turn.z}) * axes.determinant();
  node.position = axes.direction(node.position) * scale;
  node.rotation = {axis.x, axis.y, axis.z, turn.w};
  node.scale = Affine{abs(axes.x), abs(axes.y), abs(axes.z)}.direction(node.scale);
}

}  // namespace

Vec3 unit_or(Vec3 vector, Vec3 fallback) {
  const Vec3 size = abs(vector);
  const float largest = std::max({size.x, size.y, size.z});
  return is_finite(vector) && largest > 0 ? normalize(vector / largest) : fallback;
}

void set_tangent(Vertex& vertex, Vec3 direction, float sign) {
  const Vec3 other_axis = math::abs(vertex.normal.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
  Vec3 tangent = along_surface(direction, vertex.normal);
  if (tangent == Vec3()) {
    tangent = along_surface(other_axis, vertex.normal);
  }
  vertex.tangent = {tangent.x, tangent.y, tangent.z, sign};
}

void transform(Vertex& vertex, const Affine& map) {
  const float sign = map.determinant() < 0 ? -1 : 1;
  const Affine cofactors{cross(map.y, map.z), cross(map.z, map.x), cross(map.x, map.y)};
  vertex.position = map.point(vertex.position);
  vertex.normal = unit_or(cofactors.direction(vertex.normal) * sign, vertex.normal);
  const Vec4 tangent = vertex.tangent;
  set_tangent(vertex, map.direction({tangent.x, tangent.y, tangent.z}), tangent.w * sign);
}

std::uint16_t to_color_channel(float value) {
  return value > 0 ? static_cast<std::uint16_t>(std::min(value * 0xffff + 0.5F, float{0xffff})) : 0;
}

void SkinBlend::add(std::size_t vertex, const Affine& joint, float share) {
  Affine& sum = sums_[vertex];
  sum = {sum.x + joint.x * share, sum.y + joint.y * share, sum.z + joint.z * share,
         sum.origin + joint.origin * share};
  totals_[vertex] += share;
}

void SkinBlend::apply(std::span<Vertex> vertices) const {
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    if (const float total = totals_[i]; total > 0) {
      const Affine& sum = sums_[i];
      transform(vertices[i], {sum.x / total, sum.y / total, sum.z / total, sum.origin / total});
    }
  }
}

void make_flat_normals(Geometry& geometry) {
  std::vector<Vertex> corners;
  corners.reserve(geometry.indices.size());
  for (std::uint32_t& index : geometry.indices) {
    corners.push_back(geometry.vertices[index]);
    index = static_cast<std::uint32_t>(corners.size() - 1);
  }
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const Vec3 ab = unit_or(corners[i + 1].position - corners[i].position, {});
    const Vec3 ac = unit_or(corners[i + 2].position - corners[i].position, {});
    // Adding zero turns -0 into 0, so that equal normals are equal bytes.
    const Vec3 normal = unit_or(cross(ab, ac), {0, 1, 0}) + Vec3();
    corners[i].normal = corners[i + 1].normal = corners[i + 2].normal = normal;
  }
  geometry.vertices = std::move(corners);
}

void make_tangents(Geometry& geometry, std::size_t uv_set) {
  merge_equal_vertices(geometry);
  auto& [topology, vertices, indices] = geometry;
  // Every vertex gets a mirrored twin; those that no triangle uses are dropped later.
  const auto count = static_cast<std::uint32_t>(vertices.size());
  vertices.resize(std::size_t{2} * count);
  std::copy_n(vertices.begin(), count, vertices.begin() + count);
  std::vector<Vec3> sums(vertices.size());
  for (std::size_t first = 0; topology == Topology::triangles && first < indices.size();
       first += 3) {
    for (std::size_t i = 0; i < 3; ++i) {
      const auto corner = [&](std::size_t step) -> const Vertex& {
        return vertices[indices[first + (i + step) % 3]];
      };
      const CornerTangent tangent = corner_tangent(corner(0), corner(1), corner(2), uv_set);
      indices[first + i] += tangent.mirrored ? count : 0;
      sums[indices[first + i]] += tangent.direction;
    }
  }
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    set_tangent(vertices[i], sums[i], i < count ? 1 : -1);
  }
}

void append_optimized(Mesh& mesh, Geometry geometry, std::uint32_t material, bool keep_order) {
  // This leaves the vertices in the order of their first use, which is the best for fetching.
  merge_equal_vertices(geometry);
  auto& [topology, vertices, indices] = geometry;
  if (topology == Topology::triangles && !keep_order) {
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertices.size());
    meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(), vertices.data(),
                                vertices.size(), sizeof(Vertex));
  }
  mesh.primitives.push_back({.first_index = static_cast<std::uint32_t>(mesh.indices.size()),
                             .index_count = static_cast<std::uint32_t>(indices.size()),
                             .material = material,
                             .topology = topology});
  const auto first_vertex = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const std::uint32_t index : indices) {
    mesh.indices.push_back(first_vertex + index);
  }
  for (const Vertex& vertex : vertices) {
    mesh.vertices.push_back(vertex);
    mesh.bounds.include(vertex.position);
  }
}

Result<> convert_space(ModelAsset& model, const Affine& axes, float scale) {
  const bool changes = axes != Affine() || scale != 1;
  bool finite = true;
  for (Mesh& mesh : model.meshes) {
    if (changes) {
      convert_mesh(mesh, axes, scale);
    }
    finite &= mesh.vertices.empty() || (is_finite(mesh.bounds.low) && is_finite(mesh.bounds.high));
  }
  for (ModelNode& node : model.nodes) {
    if (changes) {
      convert_node(node, axes, scale);
    }
    finite &= is_finite(node.position) && is_finite(node.scale);
  }
  if (!finite) {
    return fail("invalid_model", "a position or a size in this model is not finite")
        .hint("Export it again, or give it a smaller scale.");
  }
  return {};
}

}  // namespace orrery::detail
