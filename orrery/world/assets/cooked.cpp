#include <orrery/base/core/assert.hpp>
#include <orrery/base/core/bytes.hpp>
#include <orrery/base/core/hash.hpp>
#include <orrery/world/assets/cooked.hpp>
#include <orrery/world/assets/detail/cooked_fields.hpp>

#include <zstd.h>

#include <algorithm>

namespace orrery {
namespace {

constexpr std::string_view magic = "ORCM";
constexpr int compression_level = 3;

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

Result<std::string> decompress(std::string_view frame) {
  // zstd's two error values are above the limit too.
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size <= max_cooked_size) {
    std::string bytes(size, '\0');
    if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) == size) {
      return bytes;
    }
  }
  return damaged("cannot be decompressed");
}

}  // namespace

Result<std::string> encode_cooked_model(const CookedModel& cooked) {
  detail::FieldWriter fields;
  fields(cooked);
  const std::string_view plain = fields.writer.bytes();
  if (plain.size() > max_cooked_size) {
    return fail("too_large", "the cooked model has {} bytes, and the limit is {}", plain.size(),
                max_cooked_size)
        .hint("Split the model, or make its textures smaller.");
  }
  std::string frame(ZSTD_compressBound(plain.size()), '\0');
  const std::size_t size =
      ZSTD_compress(frame.data(), frame.size(), plain.data(), plain.size(), compression_level);
  ORRERY_ASSERT(ZSTD_isError(size) == 0, "there is room for the worst case");
  frame.resize(size);

  ByteWriter file;
  file.write_raw(magic);
  file.write(cooked_format_version);
  file.write(hash_text(frame));
  file.write_raw(frame);
  return std::move(file).take();
}

Result<CookedModel> decode_cooked_model(std::string_view bytes) {
  ByteReader file(bytes);
  if (file.read_raw(magic.size()) != magic || file.read<std::uint32_t>() != cooked_format_version) {
    return damaged("is in another format");
  }
  if (const auto hash = file.read<std::uint64_t>(); hash != hash_text(file.rest())) {
    return damaged("does not match its checksum");
  }
  ORRERY_TRY_ASSIGN(const std::string plain, decompress(file.rest()));
  CookedModel cooked;
  detail::FieldReader fields{ByteReader(plain)};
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
