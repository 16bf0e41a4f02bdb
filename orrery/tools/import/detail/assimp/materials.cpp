#include <orrery/tools/import/detail/assimp/convert.hpp>
#include <orrery/tools/import/detail/images.hpp>
#include <orrery/world/assets/cooked.hpp>

#include <algorithm>

namespace orrery::assimp {
namespace {

using detail::TextureUse;

float within(float value, float most) {
  return value > 0 ? std::min(value, most) : 0;
}

/// The last three arguments are what an AI_MATKEY macro gives.
float number(const aiMaterial& source, float usual, const char* key, unsigned type,
             unsigned index) {
  source.Get(key, type, index, usual);
  return usual;
}

Vec3 color(const aiMaterial& source, float usual, const char* key, unsigned type, unsigned index) {
  constexpr float brightest = 1e6F;
  aiColor3D value(usual);
  source.Get(key, type, index, value);
  return {within(value.r, brightest), within(value.g, brightest), within(value.b, brightest)};
}

struct Map {
  std::string name;  ///< Empty for none.
  TextureSlot slot;
};

Map find_map(const aiMaterial& source, std::initializer_list<aiTextureType> types) {
  const auto wrap = [](aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Clamp ? TextureWrap::clamp : TextureWrap::repeat;
  };
  for (const aiTextureType type : types) {
    aiString name;
    unsigned uv_set = 0;
    std::array<aiTextureMapMode, 3> modes{};
    if (source.GetTexture(type, 0, &name, nullptr, &uv_set, nullptr, nullptr, modes.data()) !=
        aiReturn_SUCCESS) {
      continue;
    }
    TextureSlot slot{.uv_set = uv_set == 1, .wrap_u = wrap(modes[0]), .wrap_v = wrap(modes[1])};
    if (aiUVTransform move; source.Get(AI_MATKEY_UVTRANSFORM(type, 0), move) == aiReturn_SUCCESS) {
      slot.uv_x = {move.mScaling.x, 0};
      slot.uv_y = {0, move.mScaling.y};
      slot.uv_offset = {move.mTranslation.x, 1 - move.mScaling.y - move.mTranslation.y};
    }
    return {name.C_Str(), slot};
  }
  return {};
}

/// Copies the red of `source`, stretched to fit, into one channel of `target`.
void copy_channel(const Image& source, Image& target, std::size_t channel) {
  for (std::size_t y = 0; y < target.height && !source.pixels.empty(); ++y) {
    const std::size_t row = y * source.height / target.height * source.width;
    for (std::size_t x = 0; x < target.width; ++x) {
      target.pixels[(y * target.width + x) * 4 + channel] =
          source.pixels[(row + x * source.width / target.width) * 4];
    }
  }
}

}  // namespace

Result<std::uint32_t> Materials::get(std::uint32_t index, bool unlit) {
  const auto [entry, is_new] =
      materials_.try_emplace({index, unlit}, static_cast<std::uint32_t>(model_.materials.size()));
  if (is_new) {
    ORRERY_TRY_ASSIGN(Material material, convert(*scene_.mMaterials[index]));
    material.unlit = unlit;
    model_.materials.push_back(material);
  }
  return entry->second;
}

Result<Material> Materials::convert(const aiMaterial& source) {
  Material material{.emissive = color(source, 0, AI_MATKEY_COLOR_EMISSIVE),
                    .metallic = within(number(source, 0, AI_MATKEY_METALLIC_FACTOR), 1)};
  // The roughness whose highlight is as wide as that of this Phong exponent.
  const float shininess = within(number(source, 0, AI_MATKEY_SHININESS), 1e4F);
  const float roughness = math::pow(2 / (shininess + 2), 0.25F);
  material.roughness = within(number(source, roughness, AI_MATKEY_ROUGHNESS_FACTOR), 1);

  const float opacity = within(number(source, 1, AI_MATKEY_OPACITY), 1);
  const bool cut_out = source.GetTextureCount(aiTextureType_OPACITY) > 0;
  material.alpha_mode = opacity < 1 ? AlphaMode::blend
                        : cut_out   ? AlphaMode::mask
                                    : AlphaMode::opaque;
  const TextureUse use =
      material.alpha_mode == AlphaMode::opaque ? TextureUse::color : TextureUse::transparent_color;
  ORRERY_TRY_ASSIGN(material.base_color_texture,
                    slot(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}, use));
  ORRERY_TRY_ASSIGN(
      material.normal_texture,
      slot(source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}, TextureUse::data));
  ORRERY_TRY_ASSIGN(
      material.emissive_texture,
      slot(source, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}, TextureUse::color));
  ORRERY_TRY_ASSIGN(material.metallic_roughness_texture, metallic_roughness(source, material));

  // In the programs that write these formats, a texture takes the place of its colour.
  const Vec3 base = material.base_color_texture.texture >= 0
                        ? Vec3{1, 1, 1}
                        : min(color(source, 0.8F, AI_MATKEY_COLOR_DIFFUSE), {1, 1, 1});
  material.base_color = {base.x, base.y, base.z, opacity};
  if (material.emissive_texture.texture >= 0) {
    material.emissive = {1, 1, 1};
  }
  return material;
}

Result<TextureSlot> Materials::slot(const aiMaterial& source, Types types, TextureUse use) {
  Map map = find_map(source, types);
  const auto [entry, is_new] = textures_.try_emplace({map.name, use}, -1);
  if (is_new) {
    ORRERY_TRY_ASSIGN(Image decoded, image(map.name));
    ORRERY_TRY_ASSIGN(entry->second, add_texture(std::move(decoded), use));
  }
  map.slot.texture = entry->second;
  return map.slot;
}

Result<TextureSlot> Materials::metallic_roughness(const aiMaterial& source, Material& material) {
  const Map rough_map = find_map(source, {aiTextureType_DIFFUSE_ROUGHNESS});
  const Map metal_map = find_map(source, {aiTextureType_METALNESS});
  ORRERY_TRY_ASSIGN(const Image rough, image(rough_map.name));
  ORRERY_TRY_ASSIGN(const Image metal, image(metal_map.name));
  Image both{std::max(rough.width, metal.width), std::max(rough.height, metal.height)};
  both.pixels.assign(std::size_t{4} * both.width * both.height, 255);
  copy_channel(rough, both, 1);
  copy_channel(metal, both, 2);
  material.roughness = rough.pixels.empty() ? material.roughness : 1;
  material.metallic = metal.pixels.empty() ? material.metallic : 1;
  TextureSlot packed = rough.pixels.empty() ? metal_map.slot : rough_map.slot;
  ORRERY_TRY_ASSIGN(packed.texture, add_texture(std::move(both), TextureUse::data));
  return packed;
}

Result<Image> Materials::image(const std::string& name) {
  if (name.empty()) {
    return Image();
  }
  // An embedded texture with no height is the bytes of a file.
  const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
  const std::optional<std::string_view> bytes =
      embedded != nullptr && embedded->mHeight == 0
          ? std::string_view(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth)
          : sources_.find_near(name);
  if (bytes && detail::is_image(*bytes)) {
    Result<Image> decoded = detail::decode_image(*bytes);
    if (!decoded) {
      return fail(decoded.error()).within(name);
    }
    return decoded;
  }
  if (bytes) {
    sources_.warn(fail("unsupported_format", "the texture '{}' is left out", name)
                      .hint("Save it as PNG, JPEG or WebP, and name that in the model."));
  }
  return Image();
}

Result<std::int32_t> Materials::add_texture(Image image, TextureUse use) {
  if (image.pixels.empty()) {
    return -1;
  }
  texture_bytes_ += image.pixels.size() / 3 * 4;
  if (texture_bytes_ > max_cooked_size) {
    return fail("too_large", "the cooked model would pass its limit of {} bytes", max_cooked_size)
        .hint("Split the model, or make its textures smaller.");
  }
  model_.textures.push_back(detail::make_texture(std::move(image), use));
  return static_cast<std::int32_t>(model_.textures.size() - 1);
}

}  // namespace orrery::assimp
