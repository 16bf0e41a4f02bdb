#include <orrery/tools/import/detail/assimp/convert.hpp>

#include <algorithm>

namespace orrery::assimp {
namespace {

/// Assimp spells out an FBX node's pivots and offsets as a chain of nodes with this in their names.
constexpr std::string_view helper_mark = "_$AssimpFbx$_";

/// Whether position, rotation and scale can hold it.
bool has_no_shear(const Affine& map) {
  const auto square = [](Vec3 a, Vec3 b) {
    return math::abs(dot(detail::unit_or(a, {}), detail::unit_or(b, {}))) < 1e-4F;
  };
  return square(map.x, map.y) && square(map.y, map.z) && square(map.z, map.x);
}

/// Old exporters write names in the code page of their machine.
std::string valid_name(std::string_view bytes) {
  std::string name;
  while (!bytes.empty()) {
    append_utf8(name, pop_code_point(bytes).value_or(U'\ufffd'));
  }
  return name;
}

class SceneConverter {
 public:
  SceneConverter(const aiScene& scene, detail::Sources& sources)
      : scene_(scene), sources_(sources), materials_(scene, sources, model_) {}

  Result<ModelAsset> convert() && {
    // The root stands for the file. It has meshes only in an OBJ of bare points.
    const aiNode& root = *scene_.mRootNode;
    if (root.mNumMeshes > 0) {
      waiting_.push_back({&root});
    } else {
      queue_children(root, -1, {});
    }
    while (!waiting_.empty()) {
      const Visit visit = waiting_.back();
      waiting_.pop_back();
      ORRERY_TRY(add(visit));
    }
    return std::move(model_);
  }

 private:
  struct Visit {
    const aiNode* node;
    std::int32_t parent = -1;
    Affine folded;  ///< The helpers between the parent and the node.
  };

  void queue_children(const aiNode& node, std::int32_t parent, const Affine& folded) {
    for (std::size_t i = node.mNumChildren; i-- > 0;) {
      waiting_.push_back({node.mChildren[i], parent, folded});
    }
  }

  Result<> add(Visit visit) {
    const aiNode& node = *visit.node;
    const std::string_view name = node.mName.C_Str();
    const Affine own = to_affine(node.mTransformation);
    if (visit.folded != Affine() && !has_no_shear(visit.folded * own)) {
      visit.parent = add_node("Pivot", visit.parent, std::exchange(visit.folded, {}));
    }
    if (name.contains(helper_mark) && node.mNumMeshes == 0) {
      queue_children(node, visit.parent, visit.folded * own);
      return {};
    }
    const std::int32_t index = add_node(name, visit.parent, visit.folded * own);
    if (node.mNumMeshes > 0) {
      ORRERY_TRY_ASSIGN(model_.nodes[index].mesh, mesh_of(node));
    }
    queue_children(node, index, {});
    return {};
  }

  std::int32_t add_node(std::string_view name, std::int32_t parent, const Affine& local) {
    const auto index = static_cast<std::uint32_t>(model_.nodes.size());
    model_.nodes.push_back(
        {valid_name(name), index, parent, -1, local.origin, local.rotation(), local.scale()});
    return static_cast<std::int32_t>(index);
  }

  /// Assimp has a mesh for each material, where a model has a primitive.
  Result<std::int32_t> mesh_of(const aiNode& node) {
    const std::vector<unsigned> parts(node.mMeshes, node.mMeshes + node.mNumMeshes);
    const auto [entry, is_new] =
        meshes_.try_emplace(parts, static_cast<std::int32_t>(model_.meshes.size()));
    if (!is_new) {
      return entry->second;
    }
    Mesh& mesh = model_.meshes.emplace_back();
    for (const unsigned part : parts) {
      const aiMesh& source = *scene_.mMeshes[part];
      ORRERY_TRY_ASSIGN(detail::Geometry geometry, convert_mesh(scene_, node, source));
      if (geometry.indices.empty()) {
        continue;
      }
      const bool unlit = geometry.topology != Topology::triangles && !source.HasNormals();
      ORRERY_TRY_ASSIGN(const std::uint32_t material, materials_.get(source.mMaterialIndex, unlit));
      detail::append_optimized(mesh, std::move(geometry), material,
                               model_.materials[material].alpha_mode == AlphaMode::blend);
      sources_.report(0.5F +
                      0.4F * static_cast<float>(part) / static_cast<float>(scene_.mNumMeshes));
    }
    return entry->second;
  }

  const aiScene& scene_;
  detail::Sources& sources_;
  ModelAsset model_;
  Materials materials_;
  std::vector<Visit> waiting_;
  std::map<std::vector<unsigned>, std::int32_t> meshes_;
};

}  // namespace

Result<ModelAsset> convert_scene(const aiScene& scene, detail::Sources& sources) {
  return SceneConverter(scene, sources).convert();
}

}  // namespace orrery::assimp
