#include <orrery/view/render/detail/terrain/plant_kind.hpp>
#include <orrery/world/assets/source_kind.hpp>

namespace orrery::detail {
namespace {

static_assert(plant_levels == max_levels && plant_levels == most_foliage_lods + 1);

struct PlantMesh {
  const GpuMesh* mesh = nullptr;
  Affine place;
};

/// What cannot be loaded is the placeholder, after a warning.
Result<std::vector<PlantMesh>> plant_meshes(const Assets& assets, MeshCache& meshes,
                                            std::string_view source) {
  std::vector<PlantMesh> found;
  const std::shared_ptr<const ModelAsset> model =
      source_kind(source) == SourceKind::model ? assets.model(source).value_or(nullptr) : nullptr;
  if (model == nullptr) {
    ORRERY_TRY_ASSIGN(found.emplace_back().mesh, meshes.find(assets, source, ""));
    return found;
  }
  std::vector<Affine> places;
  for (const ModelNode& node : model->nodes) {
    const Affine local = Affine::from_parts(node.position, node.rotation, node.scale);
    places.push_back(node.parent >= 0 ? places[node.parent] * local : local);
    if (node.mesh >= 0) {
      ORRERY_TRY_ASSIGN(const GpuMesh* mesh,
                        meshes.find(assets, format_text("{}#{}", source, node.mesh), ""));
      found.push_back({mesh, places.back()});
    }
  }
  return found;
}

void add_plant_parts(PlantKind& kind, std::span<const PlantMesh> meshes, std::uint32_t level,
                     std::uint32_t own_level) {
  for (const auto& [mesh, place] : meshes) {
    kind.bounds.include(place * mesh->bounds);
    for (const GpuPrimitive& primitive : mesh->primitives) {
      const IndexRun indices = primitive.levels[std::min(own_level, mesh->level_count - 1)];
      if (primitive.topology == rhi::Topology::triangles && indices.count > 0) {
        kind.parts.push_back({mesh, &primitive, indices, level, place});
      }
    }
  }
}

}  // namespace

Result<> PlantKind::gather(const Assets& assets, MeshCache& meshes, MaterialCache& materials,
                           Warnings& warnings) {
  parts.clear();
  errors.clear();
  bounds = {};
  const std::string_view source = foliage.source.path.view();
  ORRERY_TRY_ASSIGN(const std::vector<PlantMesh> finest, plant_meshes(assets, meshes, source));
  add_plant_parts(*this, finest, 0, 0);
  for (std::uint32_t level = 1; level < plant_levels; ++level) {
    if (level <= foliage.lods.size()) {
      ORRERY_TRY_ASSIGN(const std::vector<PlantMesh> coarser,
                        plant_meshes(assets, meshes, foliage.lods[level - 1].source.path.view()));
      add_plant_parts(*this, coarser, level, 0);
    } else if (foliage.lods.empty()) {
      float error = -1;
      for (const auto& [mesh, place] : finest) {
        const float own = mesh->lod_errors[level - 1];
        error = std::max(error, own < 0 ? own : own * length(place.y));
      }
      if (error >= 0) {
        errors.push_back(std::max(error, errors.empty() ? 0 : errors.back()));
        add_plant_parts(*this, finest, level, level);
      }
    }
  }
  if (parts.size() > most_plant_parts) {
    warnings.once(fail("too_large", "the foliage '{}' has {} parts, and only {} are drawn", source,
                       parts.size(), most_plant_parts)
                      .hint("Join its meshes. Each material of each level of detail is a part.")
                      .error(),
                  source);
    parts.resize(most_plant_parts);
  }
  for (const PlantPart& part : parts) {
    materials.want(assets, *part.primitive->surface);
  }
  return {};
}

}  // namespace orrery::detail
