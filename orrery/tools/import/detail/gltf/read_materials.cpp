#include <orrery/tools/import/detail/gltf/document.hpp>
#include <orrery/tools/import/detail/images.hpp>

#include <algorithm>

namespace orrery::gltf {
namespace {

// OpenGL's numbers, which glTF borrows.
constexpr std::uint32_t gl_nearest = 9728;
constexpr std::uint32_t gl_repeat = 10497;
constexpr std::uint32_t gl_clamp_to_edge = 33071;
constexpr std::uint32_t gl_mirrored_repeat = 33648;

TextureWrap read_wrap(const Field& field) {
  switch (field.whole(gl_repeat)) {
    case gl_repeat:
      return TextureWrap::repeat;
    case gl_clamp_to_edge:
      return TextureWrap::clamp;
    case gl_mirrored_repeat:
      return TextureWrap::mirror;
    default:
      field.reject(format_text("{} is not a wrapping mode", field.whole()));
      return TextureWrap::repeat;
  }
}

AlphaMode read_alpha_mode(const Field& field) {
  const std::string_view name = field.text("OPAQUE");
  if (name == "MASK") {
    return AlphaMode::mask;
  }
  if (name == "BLEND") {
    return AlphaMode::blend;
  }
  if (name != "OPAQUE") {
    field.reject(format_text("'{}' is not OPAQUE, MASK or BLEND", name));
  }
  return AlphaMode::opaque;
}

float fraction(float number) {
  return std::clamp(number, 0.0F, 1.0F);
}

Vec3 read_fractions(const Field& field, float otherwise) {
  const auto parts = field.numbers<3>({otherwise, otherwise, otherwise});
  return {fraction(parts[0]), fraction(parts[1]), fraction(parts[2])};
}

MaterialLayers read_layers(const Field& extensions) {
  const Field volume = extensions["KHR_materials_volume"];
  const Field coat = extensions["KHR_materials_clearcoat"];
  const Field sheen = extensions["KHR_materials_sheen"];
  // 0 stands for an index without end.
  const float ior = extensions["KHR_materials_ior"]["ior"].number(1.5F);
  return {.ior = ior == 0 ? 1000 : std::max(ior, 1.0F),
          .transmission =
              fraction(extensions["KHR_materials_transmission"]["transmissionFactor"].number(0)),
          .thickness = std::max(volume["thicknessFactor"].number(0), 0.0F),
          .attenuation_color = read_fractions(volume["attenuationColor"], 1),
          .attenuation_distance = std::max(volume["attenuationDistance"].number(0), 0.0F),
          .clearcoat = fraction(coat["clearcoatFactor"].number(0)),
          .clearcoat_roughness = fraction(coat["clearcoatRoughnessFactor"].number(0)),
          .clearcoat_normal_scale = coat["clearcoatNormalTexture"]["scale"].number(1),
          .sheen_color = read_fractions(sheen["sheenColorFactor"], 0),
          .sheen_roughness = fraction(sheen["sheenRoughnessFactor"].number(0))};
}

class MaterialReader {
 public:
  MaterialReader(const Field& root, detail::Sources& sources, Document& document)
      : sources_(sources), document_(document), images_(root["images"].items()) {
    const std::vector<Field> samplers = root["samplers"].items();
    for (const Field& texture : root["textures"].items()) {
      TextureSlot& slot = textures_.emplace_back();
      if (const auto image = texture["source"].index(images_.size())) {
        slot.texture = static_cast<std::int32_t>(*image);
      }
      if (const auto index = texture["sampler"].index(samplers.size())) {
        slot.wrap_u = read_wrap(samplers[*index]["wrapS"]);
        slot.wrap_v = read_wrap(samplers[*index]["wrapT"]);
        slot.nearest = samplers[*index]["magFilter"].whole(0) == gl_nearest;
      }
    }
  }

  Material read(const Field& field) {
    const Field pbr = field["pbrMetallicRoughness"];
    const Field extensions = field["extensions"];
    const auto color = pbr["baseColorFactor"].numbers<4>({1, 1, 1, 1});
    const Field coat = extensions["KHR_materials_clearcoat"];
    const Field sheen = extensions["KHR_materials_sheen"];
    const float strength =
        extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1);
    return {
        .base_color = {fraction(color[0]), fraction(color[1]), fraction(color[2]),
                       fraction(color[3])},
        .emissive = read_fractions(field["emissiveFactor"], 0) * std::max(strength, 0.0F),
        .metallic = fraction(pbr["metallicFactor"].number(1)),
        .roughness = fraction(pbr["roughnessFactor"].number(1)),
        .normal_scale = field["normalTexture"]["scale"].number(1),
        .occlusion_strength = fraction(field["occlusionTexture"]["strength"].number(1)),
        .alpha_cutoff = field["alphaCutoff"].number(0.5F),
        .alpha_mode = read_alpha_mode(field["alphaMode"]),
        .double_sided = field["doubleSided"].boolean(false),
        .unlit = static_cast<bool>(extensions["KHR_materials_unlit"]),
        .base_color_texture = read_slot(pbr["baseColorTexture"]),
        .metallic_roughness_texture = read_slot(pbr["metallicRoughnessTexture"]),
        .normal_texture = read_slot(field["normalTexture"]),
        .occlusion_texture = read_slot(field["occlusionTexture"]),
        .emissive_texture = read_slot(field["emissiveTexture"]),
        .layers = read_layers(extensions),
        .transmission_texture =
            read_slot(extensions["KHR_materials_transmission"]["transmissionTexture"]),
        .thickness_texture = read_slot(extensions["KHR_materials_volume"]["thicknessTexture"]),
        .clearcoat_texture = read_slot(coat["clearcoatTexture"]),
        .clearcoat_roughness_texture = read_slot(coat["clearcoatRoughnessTexture"]),
        .clearcoat_normal_texture = read_slot(coat["clearcoatNormalTexture"]),
        .sheen_color_texture = read_slot(sheen["sheenColorTexture"]),
        .sheen_roughness_texture = read_slot(sheen["sheenRoughnessTexture"]),
    };
  }

 private:
  TextureSlot read_slot(const Field& field) {
    const auto index = field ? field["index"].required().index(textures_.size()) : std::nullopt;
    if (!index || textures_[*index].texture < 0) {
      return {};
    }
    TextureSlot slot = textures_[*index];
    load_image(slot.texture);
    const Field transform = field["extensions"]["KHR_texture_transform"];
    const std::uint32_t uv_set = transform["texCoord"].whole(field["texCoord"].whole(0));
    slot.uv_set = static_cast<std::uint8_t>(std::min(uv_set, 255U));
    const auto offset = transform["offset"].numbers<2>({0, 0});
    const auto scale = transform["scale"].numbers<2>({1, 1});
    const float angle = transform["rotation"].number(0);
    slot.uv_x = Vec2{math::cos(angle), -math::sin(angle)} * scale[0];
    slot.uv_y = Vec2{math::sin(angle), math::cos(angle)} * scale[1];
    slot.uv_offset = {offset[0], offset[1]};
    return slot;
  }

  void load_image(std::uint32_t index) {
    if (document_.images.contains(index)) {
      return;
    }
    const Field& field = images_[index];
    SourceImage& image = document_.images[index];
    image.place = field.place();
    if (const Field uri = field["uri"]) {
      const Result<std::string_view> bytes = sources_.read_uri(uri.text());
      if (!bytes) {
        uri.note(uri.place().blame(bytes.error()));
      }
      image.bytes = bytes.value_or("");
      image.name = uri.text().starts_with("data:") ? "" : uri.text();
    } else if (const auto view = field["bufferView"].required().index(document_.views.size())) {
      image.bytes = document_.views[*view].bytes;
    }
  }

  detail::Sources& sources_;
  Document& document_;
  std::vector<Field> images_;
  std::vector<TextureSlot> textures_;
};

}  // namespace

Result<Image> SourceImage::decode() const {
  Result<Image> image = detail::decode_image(bytes);
  if (!image) {
    return place.blame(fail(image.error()).in_file(name).error());
  }
  return image;
}

Result<> read_materials(const Field& root, detail::Sources& sources, Document& document) {
  MaterialReader reader(root, sources, document);
  for (const Field& field : root["materials"].items()) {
    document.materials.push_back({field.place(), reader.read(field)});
  }
  return root.status();
}

}  // namespace orrery::gltf
