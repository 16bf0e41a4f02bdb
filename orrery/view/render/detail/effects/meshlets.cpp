#include <orrery/view/render/detail/effects/meshlets.hpp>

#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>
#include <set>

namespace orrery::detail {
namespace {

constexpr std::size_t fewest_dense_triangles = 4096;
constexpr std::size_t meshlet_vertices = 64;
constexpr std::size_t meshlet_triangles = 124;
/// Each instance has a draw of its own, and room for all its indices. A batch that would go past
/// these is drawn whole.
constexpr std::uint32_t most_split_instances = 256;
constexpr std::uint64_t most_gathered_indices = 24 << 20;
constexpr std::uint32_t most_meshlets = 65535;

/// meshlets.wgsl
struct alignas(16) GpuMeshlet {
  Vec4 sphere;
  Vec4 cone;
  IndexRun indices;
};

/// meshlets.wgsl
struct GpuMeshletJob {
  std::array<Vec4, 6> planes;
  std::array<std::array<std::uint32_t, 4>, 14> levels{};
  std::uint32_t level_count = 0;
  IndexRun meshlets;
  std::uint32_t listed_draw = 0;
  std::uint32_t first_draw = 0;
  std::uint32_t first_place = 0;
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  std::uint32_t culls_backs = 0;
};

struct MeshletWork {
  Inputs inputs;
  bool skinned = false;
  rhi::Size size;  ///< Meshlets, by instances.
};

void split_primitive(const Mesh& mesh, const Primitive& primitive,
                     std::vector<GpuMeshlet>& meshlets, std::vector<std::uint32_t>& indices) {
  const std::size_t count = primitive.index_count;
  const float* positions = &mesh.vertices[0].position.x;
  std::vector<meshopt_Meshlet> pieces(
      meshopt_buildMeshletsBound(count, meshlet_vertices, meshlet_triangles));
  std::vector<unsigned> vertices(count);
  std::vector<unsigned char> corners(count);
  constexpr float cone_weight = 0.5F;
  pieces.resize(meshopt_buildMeshlets(pieces.data(), vertices.data(), corners.data(),
                                      &mesh.indices[primitive.first_index], count, positions,
                                      mesh.vertices.size(), sizeof(Vertex), meshlet_vertices,
                                      meshlet_triangles, cone_weight));
  for (const meshopt_Meshlet& piece : pieces) {
    const IndexRun run{static_cast<std::uint32_t>(indices.size()), 3 * piece.triangle_count};
    for (const unsigned char corner :
         std::span(corners).subspan(piece.triangle_offset, run.count)) {
      indices.push_back(vertices[piece.vertex_offset + corner]);
    }
    const meshopt_Bounds it = meshopt_computeClusterBounds(
        &indices[run.first], run.count, positions, mesh.vertices.size(), sizeof(Vertex));
    // One whose triangles all have no area has no cone either.
    meshlets.push_back(
        {{it.center[0], it.center[1], it.center[2], it.radius},
         {it.cone_axis[0], it.cone_axis[1], it.cone_axis[2], it.radius > 0 ? it.cone_cutoff : 1},
         run});
  }
}

bool may_be_split(const Batch& batch) {
  // The processor looks at each instance, in every frame.
  return !batch.key.translucent && batch.key.cut_set == 0 &&
         batch.count <= 16 * most_split_instances && is_dense(*batch.key.mesh);
}

/// At least as many as cull.wgsl will list at full detail, however it rounds.
std::uint32_t count_at_full_detail(const Lister& lister, const Batch& batch,
                                   const ListRequest& request) {
  std::uint32_t count = 0;
  each_passing(
      batch, {request.purpose}, [&](const Page& page, std::uint32_t slot, std::uint32_t /*entry*/) {
        GpuBox box = page.boxes[slot];
        box.half = box.half * 1.01F + abs(box.center) * 1e-5F;
        box.scale *= 1.01F;
        count += request.may_hold(box) && lister.choose_lod(*batch.key.mesh, box) == 0 ? 1 : 0;
      });
  return count;
}

void add_meshlet_passes(Frame& frame, const MeshletDraws& result, Inputs shared,
                        std::vector<MeshletWork> works, std::uint32_t places, bool counted) {
  const bool any_skinned = std::ranges::any_of(works, &MeshletWork::skinned);
  const Resource tallies = frame.storage("meshlet tallies", 3 * sizeof(std::uint32_t));
  const std::vector writes{
      result.indices, result.arguments, tallies,
      frame.storage("meshlet places", places * sizeof(std::uint32_t)),
      frame.storage("posed meshlets", any_skinned ? sizeof(Vec4) * 2 * places : 0)};
  shared.insert(shared.end(), {{"indices", writes[0]},
                               {"meshlet_draws", writes[1]},
                               {"tallies", writes[2]},
                               {"places", writes[3]},
                               {"posed_bounds", writes[4]}});
  frame.add(counted ? std::string(meshlet_pass) : "meshlets of occluders", shared, writes,
            [=, &frame, all = std::move(works)](rhi::Pass& pass) -> Result<> {
              for (const auto& [own, skinned, size] : all) {
                const ProgramKey program{"meshlets.wgsl",
                                         frame.features().with(Feature::skinned, skinned)};
                Inputs inputs = own;
                inputs.append_range(shared);
                ORRERY_TRY(pass.dispatches.empty()
                               ? frame.dispatch(pass, program, "reset", inputs, {1, 1})
                               : Result<>());
                ORRERY_TRY(skinned ? frame.dispatch(pass, program, "bound", inputs,
                                                    {divide_up(size.width, 64), size.height})
                                   : Result<>());
                ORRERY_TRY(frame.dispatch(pass, program, "sift", inputs, {size.height, 1}));
                ORRERY_TRY(frame.dispatch(pass, program, "pack", inputs, size));
              }
              if (counted) {
                pass.copies.push_back({frame.buffer(tallies)});
              }
              return {};
            });
}

}  // namespace

void add_meshlet_counts(RenderStats& stats, std::span<const std::uint8_t> copy) {
  std::array<std::uint32_t, 3> tallies{};
  std::memcpy(tallies.data(), copy.data(), sizeof tallies);
  stats.meshlets += tallies[0];
  stats.visible_meshlets += tallies[1];
  stats.triangles -= tallies[2];
}

bool is_dense(const GpuMesh& mesh) {
  return mesh.source.model != nullptr &&
         mesh.source.mesh().indices.size() >= 3 * fewest_dense_triangles &&
         std::ranges::all_of(mesh.primitives,
                             [](const GpuPrimitive& it) { return it.triangles(0) > 0; });
}

Result<> Meshlets::update(rhi::Device& device, const Instances& instances, bool ahead) {
  const std::pair wanted(instances.arrangement(), ahead);
  if (std::exchange(updated_for_, wanted) == wanted) {
    return {};
  }
  std::set<rhi::Buffer> present;
  for (const Batch& batch : instances.batches()) {
    if (may_be_split(batch)) {
      present.insert(batch.key.mesh->vertices);
      ORRERY_TRY(ahead ? split_of(device, *batch.key.mesh) : nullptr);
    }
  }
  std::erase_if(splits_, [&](const auto& kept) { return !present.contains(kept.first); });
  return {};
}

Result<const Meshlets::Split*> Meshlets::split_of(rhi::Device& device, const GpuMesh& mesh) {
  if (const auto kept = splits_.find(mesh.vertices); kept != splits_.end()) {
    return &kept->second;
  }
  ++uploads_;
  Split split;
  std::vector<GpuMeshlet> meshlets;
  std::vector<std::uint32_t> indices;
  for (const Primitive& primitive : mesh.source.mesh().primitives) {
    const auto first = static_cast<std::uint32_t>(meshlets.size());
    split_primitive(mesh.source.mesh(), primitive, meshlets, indices);
    split.primitives.push_back({first, static_cast<std::uint32_t>(meshlets.size()) - first});
  }
  using Word = std::array<std::uint32_t, 4>;
  std::vector<Word> words(divide_up(static_cast<std::uint32_t>(indices.size()), 4));
  std::memcpy(words.data(), indices.data(), std::span(indices).size_bytes());
  ORRERY_TRY(split.meshlets.fill<GpuMeshlet>(device, meshlets));
  ORRERY_TRY(split.indices.fill<Word>(device, words));
  return &(splits_[mesh.vertices] = std::move(split));
}

Result<> Meshlets::cull(const Lister& lister, DrawList& list, const Pyramid& pyramid) {
  Frame& frame = lister.frame;
  GpuMeshletJob job{.planes = list.request.frustum.planes_from(lister.view.eye),
                    .level_count = static_cast<std::uint32_t>(pyramid.levels.size())};
  std::ranges::copy(pyramid.levels, job.levels.begin());
  std::vector<MeshletWork> works;
  const std::span<const Batch> batches = lister.instances.batches();
  for (std::uint32_t number = 0; list.arguments && number < batches.size(); ++number) {
    const BatchKey& key = batches[number].key;
    const GpuMesh& mesh = *key.mesh;
    const std::uint32_t count = may_be_split(batches[number])
                                    ? count_at_full_detail(lister, batches[number], list.request)
                                    : 0;
    if (count == 0 || count > most_split_instances ||
        job.first_index + count * mesh.source.mesh().indices.size() > most_gathered_indices) {
      continue;
    }
    ORRERY_TRY_ASSIGN(const Split* const split, split_of(frame.device, mesh));
    for (std::uint32_t index = 0; index < mesh.primitives.size(); ++index) {
      const GpuPrimitive& primitive = mesh.primitives[index];
      job.meshlets = split->primitives[index];
      if (primitive.surface->features.has(Feature::blended) || job.meshlets.count > most_meshlets) {
        continue;
      }
      job.listed_draw =
          list.first_argument + lister.catalog.first_parts[number] + index * mesh.level_count;
      job.index_count = primitive.levels[0].count;
      job.culls_backs = primitive.surface->double_sided ? 0 : 1;
      works.push_back({{{"job", frame.uniform(job)},
                        split->meshlets.as("meshlets"),
                        split->indices.as("meshlet_indices")},
                       key.skinned,
                       {job.meshlets.count, count}});
      list.meshlets.draws[{number, index}] = {job.first_draw, count};
      job.first_draw += count;
      job.first_place += count * job.meshlets.count;
      job.first_index += count * job.index_count;
    }
  }
  if (works.empty()) {
    return {};
  }
  list.meshlets.indices = frame.storage("meshlet indices", job.first_index * sizeof(std::uint32_t));
  list.meshlets.arguments =
      frame.storage("meshlet draws", job.first_draw * sizeof(rhi::DrawArguments));
  Inputs shared = lister.instances.inputs();
  shared.insert(shared.end(), {{"view", lister.view_uniform},
                               {"order", list.order},
                               {"draws", list.arguments},
                               pyramid.cells ? Input{"pyramid", pyramid.cells}
                                             : Input{"pyramid", lister.no_storage}});
  add_meshlet_passes(frame, list.meshlets, std::move(shared), std::move(works), job.first_place,
                     list.request.purpose == Purpose::visible);
  return {};
}

}  // namespace orrery::detail
