#include <orrery/tools/import/detail/geometry.hpp>
#include <orrery/tools/import/detail/rigging.hpp>

#include <meshoptimizer.h>

#include <algorithm>

namespace orrery::detail {
namespace {

/// `remap` has each vertex's new number, or ~0 for one that goes.
void renumber_vertices(Geometry& geometry, std::span<const std::uint32_t> remap,
                       std::size_t count) {
  const auto reorder = [&]<class T>(std::vector<T>& items) {
    std::vector<T> ordered(items.empty() ? 0 : count);
    for (std::size_t old = 0; old < items.size(); ++old) {
      if (remap[old] < count) {
        ordered[remap[old]] = items[old];
      }
    }
    items = std::move(ordered);
  };
  reorder(geometry.vertices);
  reorder(geometry.motion_of);
  for (std::uint32_t& index : geometry.indices) {
    index = remap[index];
  }
}

/// Also drops the vertices that nothing uses.
void merge_equal_vertices(Geometry& geometry) {
  // meshoptimizer wants whole triangles, though here it only looks at one index at a time.
  std::vector<std::uint32_t>& indices = geometry.indices;
  const std::size_t count = indices.size();
  indices.resize((count + 2) / 3 * 3, indices.front());
  const std::array streams{
      meshopt_Stream{geometry.vertices.data(), sizeof(Vertex), sizeof(Vertex)},
      meshopt_Stream{geometry.motion_of.data(), sizeof(std::uint32_t), sizeof(std::uint32_t)}};
  std::vector<std::uint32_t> remap(geometry.vertices.size());
  const std::size_t distinct =
      meshopt_generateVertexRemapMulti(remap.data(), indices.data(), indices.size(), remap.size(),
                                       streams.data(), geometry.motion_of.empty() ? 1 : 2);
  indices.resize(count);
  renumber_vertices(geometry, remap, distinct);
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
  for (MorphTarget& target : mesh.targets) {
    for (MorphOffset& offset : target.offsets) {
      offset.position = axes.direction(offset.position) * scale;
      offset.normal = axes.direction(offset.normal);
    }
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

/// Each change is linear, so it suits the slopes of cubic keys too.
void convert_track(NodeTrack& track, const Affine& axes, float scale) {
  using Channel = NodeTrack::Channel;
  for (std::size_t at = 0; track.channel != Channel::morph && at < track.values.size();
       at += track.width()) {
    const std::span values = std::span(track.values).subspan(at, 3);
    const Vec3 old{values[0], values[1], values[2]};
    ModelNode node{.position = old, .rotation = {old.x, old.y, old.z}, .scale = old};
    convert_node(node, axes, scale);
    const Vec3 turned{node.rotation.x, node.rotation.y, node.rotation.z};
    const Vec3 now = track.channel == Channel::position   ? node.position
                     : track.channel == Channel::rotation ? turned
                                                          : node.scale;
    std::ranges::copy(std::array{now.x, now.y, now.z}, values.begin());
  }
}

void convert_rig(ModelAsset& model, const Affine& axes, float scale) {
  for (Skin& skin : model.skins) {
    for (Affine& bind : skin.inverse_binds) {
      bind = axes * bind * inverse(axes);
      bind.origin = bind.origin * scale;
    }
  }
  for (ModelClip& clip : model.clips) {
    for (NodeTrack& track : clip.tracks) {
      convert_track(track, axes, scale);
    }
  }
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

void make_flat_normals(Geometry& geometry) {
  std::vector<Vertex> corners;
  corners.reserve(geometry.indices.size());
  const std::vector<std::uint32_t> motion_of = std::exchange(geometry.motion_of, {});
  for (std::uint32_t& index : geometry.indices) {
    corners.push_back(geometry.vertices[index]);
    if (!motion_of.empty()) {
      geometry.motion_of.push_back(motion_of[index]);
    }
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
  auto& [topology, vertices, indices, motions, motion_of, skinned] = geometry;
  // Every vertex gets a mirrored twin; those that no triangle uses are dropped later.
  const auto count = static_cast<std::uint32_t>(vertices.size());
  vertices.resize(std::size_t{2} * count);
  std::copy_n(vertices.begin(), count, vertices.begin() + count);
  motion_of.append_range(std::vector(motion_of));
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
  auto& [topology, vertices, indices, motions, motion_of, skinned] = geometry;
  if (topology == Topology::triangles && !keep_order) {
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertices.size());
    std::vector<std::uint32_t> remap(vertices.size());
    const std::size_t used = meshopt_optimizeVertexFetchRemap(remap.data(), indices.data(),
                                                              indices.size(), vertices.size());
    renumber_vertices(geometry, remap, used);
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
  for (std::uint32_t vertex = 0; vertex < motion_of.size(); ++vertex) {
    const VertexMotion& motion = motions[motion_of[vertex]];
    if (skinned) {
      mesh.weights.append_range(motion.weights);
    }
    for (const auto& [target, position, normal] : motion.offsets) {
      mesh.targets[target].offsets.push_back({first_vertex + vertex, position, normal});
    }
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
  if (changes) {
    convert_rig(model, axes, scale);
  }
  if (!finite || !has_finite_rig(model)) {
    return fail("invalid_model", "a position or a size in this model is not finite")
        .hint("Export it again, or give it a smaller scale.");
  }
  return {};
}

}  // namespace orrery::detail
