#include <orrery/tools/import/detail/assimp/convert.hpp>
#include <orrery/tools/import/detail/rigging.hpp>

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
    link_skins();
    ORRERY_TRY(convert_clips(scene_, chains_, model_));
    return std::move(model_);
  }

 private:
  struct Visit {
    const aiNode* node;
    std::int32_t parent = -1;
    std::vector<const aiNode*> helpers;  ///< Those between the parent and the node.
  };

  static Affine transform_of(std::span<const aiNode* const> chain) {
    Affine map;
    for (const aiNode* link : chain) {
      map = map * to_affine(link->mTransformation);
    }
    return map;
  }

  void queue_children(const aiNode& node, std::int32_t parent,
                      const std::vector<const aiNode*>& helpers) {
    for (std::size_t i = node.mNumChildren; i-- > 0;) {
      waiting_.push_back({node.mChildren[i], parent, helpers});
    }
  }

  Result<> add(Visit visit) {
    const aiNode& node = *visit.node;
    const std::string_view name = node.mName.C_Str();
    const Affine folded = transform_of(visit.helpers);
    if (folded != Affine() && !has_no_shear(folded * to_affine(node.mTransformation))) {
      visit.parent = add_node("Pivot", visit.parent, std::exchange(visit.helpers, {}));
    }
    visit.helpers.push_back(&node);
    if (name.contains(helper_mark) && node.mNumMeshes == 0) {
      queue_children(node, visit.parent, visit.helpers);
      return {};
    }
    const std::int32_t index = add_node(name, visit.parent, visit.helpers);
    if (node.mNumMeshes > 0) {
      NodeRig rig(scene_, node);
      ORRERY_TRY(detail::check_rig_size(format_text("'{}'", model_.nodes[index].name),
                                        std::max<std::size_t>(rig.joints.size(), 1) - 1,
                                        rig.targets.size()));
      ORRERY_TRY_ASSIGN(model_.nodes[index].mesh, mesh_of(node, rig));
      model_.nodes[index].morph_weights = rig.morph_weights;
      if (!rig.joints.empty()) {
        skinned_.emplace_back(index, std::move(rig));
      }
    }
    queue_children(node, index, {});
    return {};
  }

  std::int32_t add_node(std::string_view name, std::int32_t parent,
                        std::vector<const aiNode*> chain) {
    const auto index = static_cast<std::uint32_t>(model_.nodes.size());
    const Affine local = transform_of(chain);
    model_.nodes.push_back(
        {valid_name(name), index, parent, -1, local.origin, local.rotation(), local.scale()});
    chains_.push_back(std::move(chain));
    return static_cast<std::int32_t>(index);
  }

  /// A joint may come after the mesh that it moves.
  void link_skins() {
    std::map<const aiNode*, std::uint32_t> numbers;
    for (std::uint32_t index = 0; index < chains_.size(); ++index) {
      numbers[chains_[index].back()] = index;
    }
    for (auto& [node, rig] : skinned_) {
      model_.nodes[node].skin = static_cast<std::int32_t>(model_.skins.size());
      Skin& skin = model_.skins.emplace_back();
      skin.inverse_binds = std::move(rig.inverse_binds);
      for (const aiNode* joint : rig.joints) {
        skin.joints.push_back(numbers.try_emplace(joint, node).first->second);
      }
    }
  }

  /// Assimp has a mesh for each material, where a model has a primitive.
  Result<std::int32_t> mesh_of(const aiNode& node, const NodeRig& rig) {
    const std::vector<unsigned> parts(node.mMeshes, node.mMeshes + node.mNumMeshes);
    const auto [entry, is_new] =
        meshes_.try_emplace(parts, static_cast<std::int32_t>(model_.meshes.size()));
    // A skinned mesh is settled for its own node.
    if (!is_new && rig.joints.empty()) {
      return entry->second;
    }
    entry->second = static_cast<std::int32_t>(model_.meshes.size());
    Mesh& mesh = model_.meshes.emplace_back();
    for (const std::string& name : rig.targets) {
      mesh.targets.push_back({name});
    }
    for (const unsigned part : parts) {
      const aiMesh& source = *scene_.mMeshes[part];
      if (source.mMaterialIndex >= scene_.mNumMaterials) {
        return invalid(format_text("'{}' has an index out of range", node.mName.C_Str()));
      }
      ORRERY_TRY_ASSIGN(detail::Geometry geometry, convert_mesh(node, rig, source, sources_));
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
  NodeChains chains_;
  std::vector<std::pair<std::uint32_t, NodeRig>> skinned_;
  std::map<std::vector<unsigned>, std::int32_t> meshes_;
};

}  // namespace

std::string valid_name(std::string_view bytes) {
  std::string name;
  while (!bytes.empty()) {
    append_utf8(name, pop_code_point(bytes).value_or(U'\ufffd'));
  }
  return name;
}

Result<ModelAsset> convert_scene(const aiScene& scene, detail::Sources& sources) {
  return SceneConverter(scene, sources).convert();
}

}  // namespace orrery::assimp
