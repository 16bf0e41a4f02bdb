#include <orrery/base/core/bytes.hpp>
#include <orrery/base/files/sealed.hpp>
#include <orrery/world/assets/blocks.hpp>
#include <orrery/world/assets/cooked.hpp>
#include <orrery/world/assets/detail/cooked_fields.hpp>
#include <orrery/world/assets/sound_blocks.hpp>

#include <algorithm>

namespace orrery {
namespace {

template <class Asset>
constexpr SealedFormat format_of() {
  const std::string_view magic = std::same_as<Asset, ModelAsset>  ? "ORRYMODL"
                                 : std::same_as<Asset, TextAsset> ? "ORRYTEXT"
                                                                  : "ORRYTXTR";
  return {magic, "cooked asset", cooked_format_version, max_cooked_size};
}

bool is_valid(const MeshLod& lod, const Mesh& mesh) {
  return lod.error >= 0 && lod.index_counts.size() == mesh.primitives.size() &&
         std::ranges::fold_left(lod.index_counts, std::size_t{0}, std::plus()) ==
             lod.indices.size() &&
         std::ranges::all_of(lod.indices,
                             [&](std::uint32_t index) { return index < mesh.vertices.size(); });
}

bool is_valid(const NodeLight& light) {
  return light.kind <= NodeLight::Kind::sun && light.range > 0 && light.angle >= 0.01F &&
         light.angle <= 1.4F && light.softness <= 1 &&
         std::min({light.color.r, light.color.g, light.color.b, light.color.a, light.intensity,
                   light.softness}) >= 0;
}

bool is_valid(const Mesh& mesh, std::size_t materials) {
  const auto fits = [&](const Primitive& primitive) {
    return primitive.topology <= Topology::points && primitive.material < materials &&
           std::uint64_t{primitive.first_index} + primitive.index_count <= mesh.indices.size() &&
           primitive.index_count % corner_count(primitive.topology) == 0;
  };
  return std::ranges::all_of(mesh.primitives, fits) && mesh.lods.size() <= max_lods &&
         std::ranges::all_of(mesh.lods, [&](const MeshLod& lod) { return is_valid(lod, mesh); }) &&
         std::ranges::all_of(mesh.vertices, [](const Vertex& v) { return is_finite(v); }) &&
         std::ranges::all_of(mesh.indices,
                             [&](std::uint32_t index) { return index < mesh.vertices.size(); });
}

bool has_its_levels(const auto& texture, std::size_t pixel_size, bool needs_mipmaps) {
  const std::uint32_t side = std::max(texture.width, texture.height);
  const std::size_t count = texture.levels.size();
  if (texture.width == 0 || texture.height == 0 || side > max_texture_side ||
      (std::cmp_not_equal(count, std::bit_width(side)) && (needs_mipmaps || count != 1))) {
    return false;
  }
  for (std::size_t level = 0; level < count; ++level) {
    const std::uint32_t width = std::max(texture.width >> level, 1U);
    const std::uint32_t height = std::max(texture.height >> level, 1U);
    const std::size_t size = texture.compressed
                                 ? block_bytes * blocks_across(width) * blocks_across(height)
                                 : pixel_size * width * height;
    if (texture.levels[level].size() != size) {
      return false;
    }
  }
  return true;
}

bool are_finite_halves(std::span<const std::uint8_t> bytes) {
  constexpr std::uint8_t exponent = 0x7c;
  bool finite = true;
  for (std::size_t high = 1; high < bytes.size(); high += 2) {
    finite &= (bytes[high] & exponent) != exponent;
  }
  return finite;
}

bool is_valid(const TextureAsset& texture) {
  return texture.format <= TextureFormat::rgba16_float &&
         (texture.greys.empty() ||
          texture.greys.size() == std::size_t{texture.width} * texture.height) &&
         has_its_levels(texture, bytes_per_pixel(texture.format), false) &&
         (texture.format != TextureFormat::rgba16_float ||
          (!texture.compressed && std::ranges::all_of(texture.levels, are_finite_halves)));
}

bool is_valid(const TextAsset& text) {
  return is_valid_utf8(text.text);
}

bool is_index_or_none(std::int32_t index, std::size_t count) {
  return index >= -1 && std::cmp_less(index, count);
}

bool is_valid(const Material& material, std::size_t textures) {
  const auto fits = [&](TextureSlot Material::* member) {
    const TextureSlot& slot = material.*member;
    return is_index_or_none(slot.texture, textures) && slot.uv_set < Vertex().uv.size() &&
           slot.wrap_u <= TextureWrap::mirror && slot.wrap_v <= TextureWrap::mirror;
  };
  return material.alpha_mode <= AlphaMode::blend && material.layers.ior >= 1 &&
         std::ranges::all_of(material_slots, fits);
}

/// How many joints a mesh's weights need, or nothing if they are not valid.
std::optional<std::size_t> joints_needed(const Mesh& mesh) {
  const std::size_t sets = mesh.weight_sets();
  if (sets > 2 || sets * mesh.vertices.size() != mesh.weights.size()) {
    return {};
  }
  std::size_t joints = 0;
  for (std::size_t first = 0; first < mesh.weights.size(); first += sets) {
    std::uint32_t total = 0;
    for (const JointWeights& set : std::span(mesh.weights).subspan(first, sets)) {
      joints = std::max<std::size_t>(joints, std::ranges::max(set.joints) + 1);
      total = std::ranges::fold_left(set.weights, total, std::plus());
    }
    if (total != full_weight) {
      return {};
    }
  }
  return joints;
}

bool is_valid(const NodeTrack& track, const ModelAsset& model) {
  const std::size_t rows =
      track.times.size() * (track.interpolation == Interpolation::cubic ? 3 : 1);
  return track.node < model.nodes.size() && track.channel <= NodeTrack::Channel::morph &&
         track.interpolation <= Interpolation::cubic && !track.times.empty() &&
         std::ranges::is_sorted(track.times) && track.values.size() == rows * track.width() &&
         (track.channel != NodeTrack::Channel::morph ||
          track.target < model.nodes[track.node].morph_weights.size());
}

/// For a model whose nodes name meshes that it has.
bool has_valid_rig(const ModelAsset& model) {
  using std::ranges::all_of;
  bool valid = true;
  std::vector<std::size_t> needed;
  for (const Mesh& mesh : model.meshes) {
    const std::optional<std::size_t> joints = joints_needed(mesh);
    needed.push_back(joints.value_or(0));
    valid &= joints && mesh.targets.size() <= max_morph_targets;
    for (const MorphTarget& target : mesh.targets) {
      valid &= is_valid_utf8(target.name) && all_of(target.offsets, [&](const MorphOffset& it) {
                 return it.vertex < mesh.vertices.size();
               });
    }
  }
  for (const Skin& skin : model.skins) {
    valid &= skin.joints.size() == skin.inverse_binds.size() &&
             skin.joints.size() <= max_skin_joints &&
             all_of(skin.joints, [&](std::uint32_t node) { return node < model.nodes.size(); });
  }
  for (const ModelNode& node : model.nodes) {
    valid &= node.mesh < 0
                 ? node.skin == -1 && node.morph_weights.empty()
                 : is_index_or_none(node.skin, model.skins.size()) &&
                       node.morph_weights.size() == model.meshes[node.mesh].targets.size() &&
                       (node.skin < 0 || needed[node.mesh] <= model.skins[node.skin].joints.size());
  }
  for (const ModelClip& clip : model.clips) {
    valid &= is_valid_utf8(clip.name) && clip.seconds >= 0 &&
             all_of(clip.tracks, [&](const NodeTrack& track) { return is_valid(track, model); });
  }
  return valid;
}

bool is_valid(const ModelAsset& model) {
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const ModelNode& node = model.nodes[i];
    if (!is_index_or_none(node.parent, i) || !is_index_or_none(node.mesh, model.meshes.size()) ||
        math::abs(dot(node.rotation, node.rotation) - 1) > 1e-3F || !is_valid_utf8(node.name) ||
        !is_valid(node.light)) {
      return false;
    }
  }
  using std::ranges::all_of;
  return has_valid_rig(model) &&
         all_of(model.meshes, [&](const Mesh& m) { return is_valid(m, model.materials.size()); }) &&
         all_of(model.materials,
                [&](const Material& m) { return is_valid(m, model.textures.size()); }) &&
         all_of(model.textures,
                [](const Texture& texture) { return has_its_levels(texture, 4, true); });
}

Failure damaged(std::string_view reason) {
  return fail("invalid_cooked_asset", "the cooked asset {}", reason)
      .hint("Delete the cache folder, and it will be cooked again.");
}

}  // namespace

template <class Asset>
Result<std::string> encode_cooked(const Asset& asset) {
  detail::FieldWriter fields;
  fields(asset);
  return seal(format_of<Asset>(), fields.writer.bytes());
}

template <class Asset>
Result<Asset> decode_cooked(std::string_view bytes) {
  const Result<std::string> plain = unseal(format_of<Asset>(), bytes);
  if (!plain) {
    return damaged("is damaged, or in another format");
  }
  Asset asset;
  detail::FieldReader fields{ByteReader(*plain)};
  fields(asset);
  if (fields.reader.failed() || !fields.reader.rest().empty() || !is_valid(asset)) {
    return damaged("has a value out of range");
  }
  if constexpr (std::same_as<Asset, ModelAsset>) {
    for (Mesh& mesh : asset.meshes) {
      for (const Vertex& vertex : mesh.vertices) {
        mesh.bounds.include(vertex.position);
      }
    }
  }
  return asset;
}

template Result<std::string> encode_cooked(const ModelAsset&);
template Result<std::string> encode_cooked(const TextureAsset&);
template Result<std::string> encode_cooked(const TextAsset&);
template Result<TextAsset> decode_cooked(std::string_view);
template Result<ModelAsset> decode_cooked(std::string_view);
template Result<TextureAsset> decode_cooked(std::string_view);

template <>
Result<std::string> encode_cooked(const SoundAsset& asset) {
  return encode_sound_blocks(asset);
}

template <>
Result<SoundAsset> decode_cooked(std::string_view bytes) {
  return SoundBlocks::open(std::string(bytes)).and_then(&SoundBlocks::whole);
}

}  // namespace orrery
