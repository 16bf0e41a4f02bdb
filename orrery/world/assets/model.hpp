#pragma once

#include <orrery/base/math/bounds.hpp>
#include <orrery/world/assets/rig.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

// A cooked model: what is left of a source file once the importer has checked it. Every index in
// it is in range, and every number is finite.

namespace orrery {

struct Vertex {
  Vec3 position;
  Vec3 normal;
  Vec4 tangent{1, 0, 0, 1};  ///< w is the sign of the bitangent.
  std::array<Vec2, 2> uv;
  std::array<std::uint16_t, 4> color{0xffff, 0xffff, 0xffff, 0xffff};  ///< Linear.
};

static_assert(sizeof(Vertex) == 64);

bool is_finite(const Vertex& vertex);

enum class Topology : std::uint8_t { triangles, lines, points };

/// How many indices make one shape.
constexpr std::uint32_t corner_count(Topology topology) {
  return topology == Topology::triangles ? 3 : topology == Topology::lines ? 2 : 1;
}

/// A run of a mesh's indices with one material. Front faces wind anticlockwise.
struct Primitive {
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  std::uint32_t material = 0;
  Topology topology = Topology::triangles;
};

inline constexpr std::size_t max_lods = 3;

/// A coarser version of a mesh, over the same vertices. Only the view uses it.
struct MeshLod {
  float error = 0;                          ///< How far it strays from the mesh, in metres.
  std::vector<std::uint32_t> indices;       ///< Those of each primitive in turn.
  std::vector<std::uint32_t> index_counts;  ///< For each primitive.
};

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<Primitive> primitives;
  Bounds bounds;
  std::vector<MeshLod> lods;          ///< From the finest.
  std::vector<JointWeights> weights;  ///< None, or one or two for each vertex in turn.
  std::vector<MorphTarget> targets;

  /// How many JointWeights each vertex has.
  [[nodiscard]] std::size_t weight_sets() const {
    return vertices.empty() ? 0 : weights.size() / vertices.size();
  }
};

inline constexpr std::uint32_t max_texture_side = 16384;

/// Eight bits a channel, RGBA, rows from the top.
struct Texture {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  bool srgb = false;
  std::vector<std::vector<std::uint8_t>> levels;  ///< Mipmaps, from the full size down to 1 by 1.
  bool compressed = false;                        ///< The levels hold what blocks.hpp describes.
};

enum class TextureWrap : std::uint8_t { repeat, clamp, mirror };

/// How a material reads one texture.
struct TextureSlot {
  std::int32_t texture = -1;  ///< -1 for none.
  std::uint8_t uv_set = 0;
  TextureWrap wrap_u = TextureWrap::repeat;
  TextureWrap wrap_v = TextureWrap::repeat;
  bool nearest = false;
  // The texture is read at uv_x * u + uv_y * v + uv_offset.
  Vec2 uv_x{1, 0};
  Vec2 uv_y{0, 1};
  Vec2 uv_offset;
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// What glTF's extensions for glass, clearcoat and sheen add to a material.
struct MaterialLayers {
  float ior = 1.5F;
  float transmission = 0;
  float thickness = 0;  ///< 0 for a thin wall.
  Vec3 attenuation_color{1, 1, 1};
  float attenuation_distance = 0;  ///< 0 if nothing is absorbed.
  float clearcoat = 0;
  float clearcoat_roughness = 0;
  float clearcoat_normal_scale = 1;
  Vec3 sheen_color;
  float sheen_roughness = 0;

  bool operator==(const MaterialLayers&) const = default;
};

inline constexpr std::size_t material_slot_count = 12;

/// glTF's metallic-roughness material.
struct Material {
  Color base_color;
  Vec3 emissive;
  float metallic = 1;
  float roughness = 1;
  float normal_scale = 1;
  float occlusion_strength = 1;
  float alpha_cutoff = 0.5F;
  AlphaMode alpha_mode = AlphaMode::opaque;
  bool double_sided = false;
  bool unlit = false;
  TextureSlot base_color_texture;
  TextureSlot metallic_roughness_texture;  ///< Roughness in green, metalness in blue.
  TextureSlot normal_texture;
  TextureSlot occlusion_texture;
  TextureSlot emissive_texture;
  MaterialLayers layers;
  TextureSlot transmission_texture;         ///< In red.
  TextureSlot thickness_texture;            ///< In green.
  TextureSlot clearcoat_texture;            ///< In red.
  TextureSlot clearcoat_roughness_texture;  ///< In green.
  TextureSlot clearcoat_normal_texture;
  TextureSlot sheen_color_texture;
  TextureSlot sheen_roughness_texture;  ///< In alpha.
};

/// In the order of the fields.
inline constexpr std::array<TextureSlot Material::*, material_slot_count> material_slots{
    &Material::base_color_texture,
    &Material::metallic_roughness_texture,
    &Material::normal_texture,
    &Material::occlusion_texture,
    &Material::emissive_texture,
    &Material::transmission_texture,
    &Material::thickness_texture,
    &Material::clearcoat_texture,
    &Material::clearcoat_roughness_texture,
    &Material::clearcoat_normal_texture,
    &Material::sheen_color_texture,
    &Material::sheen_roughness_texture};

/// Whether a slot holds sRGB colours, and not data.
constexpr bool holds_color(TextureSlot Material::* slot) {
  return slot == &Material::base_color_texture || slot == &Material::emissive_texture ||
         slot == &Material::sheen_color_texture;
}

/// It shines along its node's -Z. The fields are those of the components.
struct NodeLight {
  enum class Kind : std::uint8_t { none, point, spot, sun };

  Kind kind = Kind::none;
  Color color;
  float intensity = 1;
  float range = 1;
  float angle = 1;
  float softness = 0;

  bool operator==(const NodeLight&) const = default;
};

struct ModelNode {
  std::string name;
  std::uint32_t source_index = 0;  ///< Its number in the source file, from which its id is derived.
  std::int32_t parent = -1;        ///< An earlier node, or -1 for a root.
  std::int32_t mesh = -1;          ///< -1 for none.
  Vec3 position;
  Quat rotation;
  Vec3 scale{1, 1, 1};
  NodeLight light;
  std::int32_t skin = -1;  ///< -1 for none. It has every joint that the mesh's weights name.
  std::vector<float> morph_weights;  ///< One for each of the mesh's targets.
};

struct ModelAsset {
  std::vector<ModelNode> nodes;  ///< Those of the file's default scene.
  std::vector<Mesh> meshes;      ///< In the order of the source file.
  std::vector<Material> materials;
  std::vector<Texture> textures;
  std::vector<Skin> skins;
  std::vector<ModelClip> clips;
};

/// The box around every mesh of the model, where its nodes and joints put them at rest.
Bounds model_bounds(const ModelAsset& model);

}  // namespace orrery
