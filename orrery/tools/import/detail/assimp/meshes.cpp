#include <orrery/tools/import/detail/assimp/convert.hpp>

#include <algorithm>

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

void apply_skin(const aiScene& scene, const aiNode& node, const aiMesh& mesh,
                std::span<Vertex> vertices) {
  detail::SkinBlend blend(vertices.size());
  const Affine to_node = inverse(world_of(&node));
  for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
    const aiNode* joint = scene.mRootNode->FindNode(bone->mName);
    if (joint == nullptr) {
      continue;
    }
    const Affine map = to_node * world_of(joint) * to_affine(bone->mOffsetMatrix);
    for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
      if (weight.mVertexId < vertices.size() && weight.mWeight > 0) {
        blend.add(weight.mVertexId, map, weight.mWeight);
      }
    }
  }
  blend.apply(vertices);
}

}  // namespace

Result<detail::Geometry> convert_mesh(const aiScene& scene, const aiNode& node,
                                      const aiMesh& mesh) {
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
  if (mesh.HasBones()) {
    apply_skin(scene, node, mesh, geometry.vertices);
  }
  if (mesh.mMaterialIndex >= scene.mNumMaterials ||
      std::ranges::any_of(geometry.indices, [&](unsigned i) { return i >= mesh.mNumVertices; })) {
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
