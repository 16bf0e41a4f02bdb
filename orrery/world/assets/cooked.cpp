#include <orrery/base/core/bytes.hpp>
#include <orrery/base/files/sealed.hpp>
#include <orrery/world/assets/cooked.hpp>
#include <orrery/world/assets/detail/cooked_fields.hpp>

#include <algorithm>

namespace orrery {
namespace {

constexpr SealedFormat cooked_format{"ORRYMODL", "cooked model", cooked_format_version,
                                     max_cooked_size};

bool is_sound(const Mesh& mesh, std::size_t materials) {
  const auto fits = [&](const Primitive& primitive) {
    return primitive.topology <= Topology::points && primitive.material < materials &&
           std::uint64_t{primitive.first_index} + primitive.index_count <= mesh.indices.size() &&
           primitive.index_count % corner_count(primitive.topology) == 0;
  };
  return std::ranges::all_of(mesh.primitives, fits) &&
         std::ranges::all_of(mesh.vertices, [](const Vertex& v) { return is_finite(v); }) &&
         std::ranges::all_of(mesh.indices,
                             [&](std::uint32_t index) { return index < mesh.vertices.size(); });
}

bool is_sound(const Texture& texture) {
  const std::uint32_t side = std::max(texture.width, texture.height);
  if (texture.width == 0 || texture.height == 0 || side > max_texture_side ||
      std::cmp_not_equal(texture.levels.size(), std::bit_width(side))) {
    return false;
  }
  for (std::size_t level = 0; level < texture.levels.size(); ++level) {
    const std::size_t width = std::max(texture.width >> level, 1U);
    const std::size_t height = std::max(texture.height >> level, 1U);
    if (texture.levels[level].size() != width * height * 4) {
      return false;
    }
  }
  return true;
}

bool is_index_or_none(std::int32_t index, std::size_t count) {
  return index >= -1 && std::cmp_less(index, count);
}

bool is_sound(const Material& material, std::size_t textures) {
  const auto fits = [&](const TextureSlot* slot) {
    return is_index_or_none(slot->texture, textures) && slot->uv_set < Vertex().uv.size() &&
           slot->wrap_u <= TextureWrap::mirror && slot->wrap_v <= TextureWrap::mirror;
  };
  const std::array slots{&material.base_color_texture, &material.metallic_roughness_texture,
                         &material.normal_texture, &material.occlusion_texture,
                         &material.emissive_texture};
  return material.alpha_mode <= AlphaMode::blend && std::ranges::all_of(slots, fits);
}

bool is_sound(const ModelAsset& model) {
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const ModelNode& node = model.nodes[i];
    if (!is_index_or_none(node.parent, i) || !is_index_or_none(node.mesh, model.meshes.size()) ||
        math::abs(dot(node.rotation, node.rotation) - 1) > 1e-3F || !is_valid_utf8(node.name)) {
      return false;
    }
  }
  using std::ranges::all_of;
  return all_of(model.meshes, [&](const Mesh& m) { return is_sound(m, model.materials.size()); }) &&
         all_of(model.materials,
                [&](const Material& m) { return is_sound(m, model.textures.size()); }) &&
         all_of(model.textures, [](const Texture& texture) { return is_sound(texture); });
}

Failure damaged(std::string_view reason) {
  return fail("invalid_cooked_asset", "the cooked model {}", reason)
      .hint("Delete the cache folder, and it will be cooked again.");
}

}  // namespace

Result<std::string> encode_cooked_model(const CookedModel& cooked) {
  detail::FieldWriter fields;
  fields(cooked);
  return seal(cooked_format, fields.writer.bytes());
}

Result<CookedModel> decode_cooked_model(std::string_view bytes) {
  const Result<std::string> plain = unseal(cooked_format, bytes);
  if (!plain) {
    return damaged("is damaged, or in another format");
  }
  CookedModel cooked;
  detail::FieldReader fields{ByteReader(*plain)};
  fields(cooked);
  if (fields.reader.failed() || !fields.reader.rest().empty() || !is_sound(cooked.model)) {
    return damaged("has a value out of range");
  }
  for (Mesh& mesh : cooked.model.meshes) {
    for (const Vertex& vertex : mesh.vertices) {
      mesh.bounds.include(vertex.position);
    }
  }
  return cooked;
}

}  // namespace orrery
