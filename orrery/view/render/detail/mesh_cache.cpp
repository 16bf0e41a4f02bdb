#include <orrery/base/core/hash.hpp>
#include <orrery/view/render/detail/mesh_cache.hpp>
#include <orrery/view/render/detail/welding.hpp>
#include <orrery/world/assets/shapes.hpp>

#include <algorithm>
#include <set>

namespace orrery::detail {
namespace {

/// In a closed surface each edge is walked once in each direction, so their hashes cancel out.
bool is_closed(const Mesh& mesh, std::span<const std::uint32_t> indices) {
  std::uint64_t edges = 0;
  double volume = 0;
  const Vec3 middle = mesh.bounds.center();
  for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
    std::array<Vec3, 3> corners;
    std::array<std::uint64_t, 3> hashes{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
      // Adding 0 makes -0 the same as it.
      corners[corner] = mesh.vertices[indices[first + corner]].position - middle + Vec3();
      hashes[corner] = hash_bytes(std::as_bytes(std::span(&corners[corner], 1)));
    }
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::uint64_t next = hashes[(corner + 1) % 3];
      edges += hash_combine(hashes[corner], next) - hash_combine(next, hashes[corner]);
    }
    volume += dot(corners[0], cross(corners[1], corners[2]));
  }
  return edges == 0 && volume > 0;
}

GpuPrimitive describe_primitive(const Mesh& mesh, const Primitive& primitive) {
  constexpr std::array topologies{rhi::Topology::triangles, rhi::Topology::lines,
                                  rhi::Topology::points};
  GpuPrimitive result{.levels = {IndexRun{primitive.first_index, primitive.index_count}},
                      .topology = topologies[std::to_underlying(primitive.topology)]};
  Bounds bounds;
  const auto indices =
      std::span(mesh.indices).subspan(primitive.first_index, primitive.index_count);
  for (const std::uint32_t index : indices) {
    bounds.include(mesh.vertices[index].position);
    result.colored |= mesh.vertices[index].color != Vertex().color;
  }
  result.center = bounds.center();
  result.closed = primitive.topology == Topology::triangles && is_closed(mesh, indices);
  return result;
}

template <class T>
Result<rhi::Owned<rhi::Buffer>> filled_buffer(rhi::Device& device, std::string label,
                                              rhi::BufferUsage usage, const std::vector<T>& items) {
  const auto bytes = std::as_bytes(std::span(items));
  ORRERY_TRY_ASSIGN(auto buffer, device.create_buffer({std::move(label), usage, bytes.size()}));
  ORRERY_TRY(device.write(*buffer, 0, bytes));
  return buffer;
}

}  // namespace

bool MeshCache::use(const Assets& assets) {
  const std::shared_ptr<const ModelAsset> cube = assets.model("builtin:cube").value();
  if (std::exchange(cube_, cube) == cube) {
    return true;
  }
  materials_.forget();
  references_.clear();
  restyled_.clear();
  meshes_.clear();
  placeholder_ = nullptr;
  return false;
}

Result<const GpuMesh*> MeshCache::find(const Assets& assets, std::string_view reference,
                                       std::string_view material) {
  ORRERY_TRY_ASSIGN(const GpuMesh* original, find_mesh(assets, reference));
  if (material.empty() || original->is_placeholder) {
    return original;
  }
  const GpuSurface* surface = materials_.of_file(assets, material);
  const auto [copy, is_new] = restyled_.try_emplace({original, surface}, *original);
  if (is_new) {
    std::ranges::for_each(copy->second.primitives, [&](auto& it) { it.surface = surface; });
  }
  return &copy->second;
}

Result<const GpuMesh*> MeshCache::find_mesh(const Assets& assets, std::string_view reference) {
  if (const auto kept = references_.find(reference); kept != references_.end()) {
    return kept->second;
  }
  has_new_shapes_ |= is_shape(reference);
  const std::string_view name = is_shape(reference) ? shape_reference : reference;
  Result<GpuMesh*> found =
      assets.mesh(reference).and_then([&](const MeshAsset& asset) { return mesh(asset); });
  if (!found && found.error().code != "gpu_lost") {
    warnings_.once(
        fail(found.error()).within(format_text("a magenta cube stands in for '{}'", name)).error(),
        name);
    if (placeholder_ == nullptr) {
      // A copy, so that real cubes are not taken for it.
      ORRERY_TRY_ASSIGN(placeholder_, mesh({std::make_shared<const ModelAsset>(*cube_)}));
      placeholder_->is_placeholder = true;
    }
    found = placeholder_;
  }
  return found.transform(
      [&](const GpuMesh* it) { return references_[std::string(reference)] = it; });
}

Result<GpuMesh*> MeshCache::mesh(const MeshAsset& asset) {
  // An entry that is empty still keeps the model, which materials know by its address.
  Kept& kept = meshes_[{asset.model, asset.index}];
  if (!kept.mesh.indices && !asset.mesh().indices.empty()) {
    ORRERY_TRY_ASSIGN(kept, upload(asset));
  }
  return &kept.mesh;
}

void MeshCache::drop_shapes(FunctionRef<std::vector<const GpuMesh*>()> used) {
  if (!std::exchange(has_new_shapes_, false)) {
    return;
  }
  std::set<rhi::Buffer> drawn;
  for (const GpuMesh* mesh : used()) {
    drawn.insert(mesh->vertices);
  }
  std::set<const GpuMesh*> dropped;
  std::erase_if(references_, [&](const auto& entry) {
    const auto& [reference, mesh] = entry;
    const bool is_idle =
        is_shape(reference) && (mesh->is_placeholder || !drawn.contains(mesh->vertices));
    if (is_idle && !mesh->is_placeholder) {
      dropped.insert(mesh);
    }
    return is_idle;
  });
  std::erase_if(restyled_, [&](const auto& entry) { return dropped.contains(entry.first.first); });
  std::erase_if(meshes_, [&](const auto& entry) {
    const bool goes = dropped.contains(&entry.second.mesh);
    if (goes) {
      materials_.forget(*entry.first.first);
    }
    return goes;
  });
}

Result<MeshCache::Kept> MeshCache::upload(const MeshAsset& asset) {
  ++uploads_;
  const Mesh& source = asset.mesh();
  std::vector<rhi::Owned<rhi::Buffer>> buffers;
  GpuMesh result{.bounds = source.bounds, .source = asset};
  for (const Vertex& vertex : source.vertices) {
    result.radius = std::max(result.radius, length(vertex.position - source.bounds.center()));
  }
  for (const Primitive& primitive : source.primitives) {
    GpuPrimitive& added = result.primitives.emplace_back(describe_primitive(source, primitive));
    ORRERY_TRY_ASSIGN(added.surface, materials_.of_model(*asset.model, primitive.material));
  }
  result.closed =
      std::ranges::all_of(result.primitives, &GpuPrimitive::closed) ||
      (result.primitives.size() > 1 &&
       std::ranges::all_of(result.primitives, [](const auto& it) { return it.triangles(0) > 0; }) &&
       is_closed(source, source.indices));
  std::vector<std::uint32_t> indices = source.indices;
  for (const MeshLod& lod : source.lods) {
    auto first = static_cast<std::uint32_t>(indices.size());
    for (std::size_t index = 0; index < result.primitives.size(); ++index) {
      result.primitives[index].levels[result.level_count] = {first, lod.index_counts[index]};
      first += lod.index_counts[index];
    }
    indices.append_range(lod.indices);
    result.lod_errors[result.level_count++ - 1] = lod.error;
  }
  ORRERY_TRY_ASSIGN(buffers.emplace_back(),
                    filled_buffer(device_, "vertices", rhi::BufferUsage::vertex, source.vertices));
  result.vertices = *buffers.back();
  ORRERY_TRY_ASSIGN(buffers.emplace_back(),
                    filled_buffer(device_, "indices", rhi::BufferUsage::index, indices));
  result.indices = *buffers.back();
  if (const std::vector<std::uint32_t> welded = weld_indices(source, indices); !welded.empty()) {
    ORRERY_TRY_ASSIGN(buffers.emplace_back(),
                      filled_buffer(device_, "depth indices", rhi::BufferUsage::index, welded));
  }
  result.depth_indices = *buffers.back();
  return Kept{std::move(result), std::move(buffers)};
}

}  // namespace orrery::detail
