#include <orrery/tools/import/detail/assimp/convert.hpp>
#include <orrery/tools/import/detail/rigging.hpp>

#include <algorithm>
#include <numeric>

namespace orrery::assimp {
namespace {

Vertex read_vertex(const aiMesh& mesh, std::size_t i) {
  Vertex vertex{.position = to_vec3(mesh.mVertices[i]), .normal = {0, 1, 0}};
  if (mesh.HasNormals()) {
    vertex.normal = detail::unit_or(to_vec3(mesh.mNormals[i]), vertex.normal);
  }
  for (unsigned set = 0; set < vertex.uv.size() && mesh.HasTextureCoords(set); ++set) {
    // Both formats count v from the bottom of the image.
    vertex.uv[set] = {mesh.mTextureCoords[set][i].x, 1 - mesh.mTextureCoords[set][i].y};
  }
  if (mesh.HasVertexColors(0)) {
    const aiColor4D& color = mesh.mColors[0][i];
    std::ranges::transform(std::array{color.r, color.g, color.b, color.a}, vertex.color.begin(),
                           detail::to_color_channel);
  }
  return vertex;
}

/// Relative to the root, whose own transform is not used.
Affine world_of(const aiNode* node) {
  Affine world;
  for (; node->mParent != nullptr; node = node->mParent) {
    world = to_affine(node->mTransformation) * world;
  }
  return world;
}

/// Gives how many vertices have weights that do not add up.
std::size_t add_motions(const NodeRig& rig, const aiMesh& mesh, detail::Geometry& geometry) {
  detail::MotionGatherer motions(mesh.mNumVertices);
  for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
    const auto joint = std::ranges::find(rig.joints, bone->mName, &aiNode::mName);
    for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
      if (joint != rig.joints.end() && weight.mVertexId < mesh.mNumVertices) {
        motions.pull(weight.mVertexId, static_cast<std::uint32_t>(joint - rig.joints.begin()),
                     weight.mWeight);
      }
    }
  }
  const std::vector<unsigned> shapes = ordered_shapes(mesh);
  for (unsigned target = 0; target < shapes.size(); ++target) {
    const aiAnimMesh& shape = *mesh.mAnimMeshes[shapes[target]];
    const bool turns = shape.HasNormals() && mesh.HasNormals();
    for (unsigned i = 0;
         shape.HasPositions() && i < std::min(shape.mNumVertices, mesh.mNumVertices); ++i) {
      // Assimp normalises every normal of a shape, which alone is no change.
      const Vec3 turn = turns ? to_vec3(shape.mNormals[i]) - geometry.vertices[i].normal : Vec3();
      motions.morph(i, target, to_vec3(shape.mVertices[i] - mesh.mVertices[i]),
                    length(turn) > 1e-4F ? turn : Vec3());
    }
  }
  const auto still = static_cast<std::uint32_t>(rig.joints.size() - 1);
  return std::move(motions).attach(geometry,
                                   rig.joints.empty() ? std::nullopt : std::optional(still));
}

}  // namespace

std::vector<unsigned> ordered_shapes(const aiMesh& mesh) {
  std::vector<unsigned> order(mesh.mNumAnimMeshes);
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, {}, [&](unsigned index) {
    return std::string_view(mesh.mAnimMeshes[index]->mName.C_Str());
  });
  return order;
}

NodeRig::NodeRig(const aiScene& scene, const aiNode& node) {
  for (const unsigned part : std::span(node.mMeshes, node.mNumMeshes)) {
    const aiMesh& mesh = *scene.mMeshes[part];
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      const aiNode* joint = scene.mRootNode->FindNode(bone->mName);
      if (joint == nullptr || joint == scene.mRootNode || std::ranges::contains(joints, joint)) {
        continue;
      }
      const Affine bind = to_affine(bone->mOffsetMatrix);
      if (joints.empty()) {
        settling = detail::settling_map(inverse(world_of(&node)) * world_of(joint) * bind);
      }
      joints.push_back(joint);
      inverse_binds.push_back(bind * inverse(settling));
    }
    const std::vector<unsigned> shapes = ordered_shapes(mesh);
    for (std::size_t next = targets.size(); next < shapes.size(); ++next) {
      const aiAnimMesh& shape = *mesh.mAnimMeshes[shapes[next]];
      // Assimp joins the names of the channel and of its shape.
      const std::string_view name = shape.mName.C_Str();
      const std::string_view half = name.substr(0, name.size() / 2);
      targets.push_back(valid_name(name == format_text("{0}.{0}", half) ? half : name));
      morph_weights.push_back(shape.mWeight);
    }
  }
  if (!joints.empty()) {
    joints.push_back(&node);
    inverse_binds.push_back(inverse(settling));
  }
}

Result<detail::Geometry> convert_mesh(const aiNode& node, const NodeRig& rig, const aiMesh& mesh,
                                      detail::Sources& sources) {
  const unsigned corners = mesh.HasFaces() ? mesh.mFaces[0].mNumIndices : 1;
  detail::Geometry geometry{.topology = corners == 1   ? Topology::points
                                        : corners == 2 ? Topology::lines
                                                       : Topology::triangles};
  for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
    geometry.vertices.push_back(read_vertex(mesh, i));
    if (!mesh.HasFaces()) {
      geometry.indices.push_back(i);
    }
  }
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices == corner_count(geometry.topology)) {
      geometry.indices.append_range(std::span(face.mIndices, face.mNumIndices));
    }
  }
  if (!rig.joints.empty() || mesh.mNumAnimMeshes > 0) {
    detail::warn_of_weights(sources, format_text("'{}'", valid_name(node.mName.C_Str())),
                            add_motions(rig, mesh, geometry));
    transform(geometry, rig.settling);
  }
  if (std::ranges::any_of(geometry.indices, [&](unsigned i) { return i >= mesh.mNumVertices; })) {
    return invalid(format_text("'{}' has an index out of range", node.mName.C_Str()));
  }
  if (!std::ranges::all_of(geometry.vertices, [](const Vertex& v) { return is_finite(v); })) {
    return invalid(format_text("'{}' has a number that is not finite", node.mName.C_Str()));
  }
  if (!geometry.indices.empty()) {
    if (geometry.topology == Topology::triangles && !mesh.HasNormals()) {
      detail::make_flat_normals(geometry);
    }
    detail::make_tangents(geometry, 0);
  }
  return geometry;
}

}  // namespace orrery::assimp
