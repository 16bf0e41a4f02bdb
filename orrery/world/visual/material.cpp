#include <orrery/base/files/files.hpp>
#include <orrery/base/json/resource.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/visual/material.hpp>
#include <orrery/world/visual/post_process.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// `reference` is a path, or {"id", "path"}.
Result<Value> find_file(const Assets& assets, const Value& reference, bool is_shader) {
  Value path =
      reference["path"].is_null() && !reference.is_object() ? reference : reference["path"];
  if (const std::string_view id = reference["id"].as_string(); !id.empty()) {
    ORRERY_TRY_ASSIGN(path, assets.locate(id, path.as_string()));
  }
  if (const std::string_view file = path.as_string(); !file.empty()) {
    ORRERY_TRY(is_shader ? assets.text(file).transform([](const auto&) {})
                         : assets.check_texture(file));
  }
  path.set_line(reference.line());
  return path;
}

Result<> check_material_file(const MaterialFile& material) {
  return check_shader_parameters(material.parameters);
}

void describe_layers(Describer<MaterialFile>& type) {
  using M = MaterialFile;
  type.field("ior", &M::ior, "The index of refraction: 1.33 for water, 2.42 for diamond.")
      .range(1, 4);
  type.field("transmission", &M::transmission, "1 for glass, which its colour tints.").range(0, 1);
  type.field(
          "thickness", &M::thickness,
          "Of solid glass, before the entity's scale. At 0 it is a thin wall, and bends no light.")
      .unit("m")
      .at_least(0);
  type.field("attenuation_color", &M::attenuation_color,
             "What white light becomes in attenuation_distance of solid glass.")
      .range(0, 1);
  type.field("attenuation_distance", &M::attenuation_distance, "See attenuation_color.")
      .unit("m")
      .above(0);
  type.field("clearcoat", &M::clearcoat, "1 for a layer of varnish over the rest.").range(0, 1);
  type.field("clearcoat_roughness", &M::clearcoat_roughness, "Of that layer.").range(0, 1);
  type.field("sheen_color", &M::sheen_color, "The soft rim of light on cloth. Black is none.")
      .range(0, 1);
  type.field("sheen_roughness", &M::sheen_roughness, "More spreads it from the rim.").range(0, 1);
  type.field("transmission_texture", &M::transmission_texture,
             "In red. It multiplies the field, like those below.");
  type.field("thickness_texture", &M::thickness_texture, "In green.");
  type.field("clearcoat_texture", &M::clearcoat_texture, "In red.");
  type.field("clearcoat_roughness_texture", &M::clearcoat_roughness_texture, "In green.");
  type.field("clearcoat_normal_texture", &M::clearcoat_normal_texture,
             "Without one, the varnish is as smooth as the mesh.");
  type.field("sheen_color_texture", &M::sheen_color_texture, "A colour.");
  type.field("sheen_roughness_texture", &M::sheen_roughness_texture, "In alpha.");
}

}  // namespace

std::array<AssetRef, material_slot_count> MaterialFile::textures() const {
  std::array<AssetRef, material_slot_count> all;
  std::ranges::transform(material_file_slots, all.begin(), [&](auto slot) { return this->*slot; });
  return all;
}

MaterialLayers MaterialFile::layers() const {
  const bool absorbs = attenuation_color != Color();
  return {.ior = ior,
          .transmission = transmission,
          .thickness = thickness,
          .attenuation_color = {attenuation_color.r, attenuation_color.g, attenuation_color.b},
          .attenuation_distance = absorbs ? attenuation_distance : 0,
          .clearcoat = clearcoat,
          .clearcoat_roughness = clearcoat_roughness,
          .sheen_color = {sheen_color.r, sheen_color.g, sheen_color.b},
          .sheen_roughness = sheen_roughness};
}

void describe(Describer<AlphaMode>& type) {
  type.name("AlphaMode", "What the alpha of a material's colour does.");
  type.values({"opaque", "mask", "blend"});
}

void describe(Describer<MaterialFile>& type) {
  using M = MaterialFile;
  type.name("Material", "What a surface looks like. A MeshRenderer's own fields override it.");
  type.field("color", &M::color, "Linear. It multiplies the texture.").at_least(0);
  type.field("metallic", &M::metallic, "0 for paint or stone, 1 for bare metal.").range(0, 1);
  type.field("roughness", &M::roughness, "0 for a mirror, 1 for matt.").range(0, 1);
  type.field("emissive", &M::emissive, "The light that it gives off.").at_least(0);
  type.field("alpha", &M::alpha, "Whether alpha is ignored, cuts holes, or blends.");
  type.field("alpha_cutoff", &M::alpha_cutoff, "For mask: below this is a hole.")
      .only_for({"mask"})
      .range(0, 1);
  type.field("double_sided", &M::double_sided, "Whether back faces are drawn.");
  type.field("unlit", &M::unlit, "Whether it shows its colour whatever the light.");
  type.field("color_texture", &M::color_texture, "An image in the project.");
  type.field("metallic_roughness_texture", &M::metallic_roughness_texture,
             "Roughness in green, metalness in blue. They multiply the two fields.");
  type.field("normal_texture", &M::normal_texture, "In tangent space, with +Y up.");
  type.field("occlusion_texture", &M::occlusion_texture, "In red.");
  type.field("emissive_texture", &M::emissive_texture, "It multiplies emissive.");
  type.field("normal_scale", &M::normal_scale, "How strongly the normal texture bends light.");
  type.field("tiling", &M::tiling, "How often the textures repeat across the mesh's coordinates.");
  type.field("offset", &M::offset, "Added to the coordinates, after tiling.");
  type.field("nearest", &M::nearest, "Whether pixels stay square, as in pixel art.");
  type.field("render_texture", &M::render_texture,
             "The name of a camera's RenderTexture, in place of color_texture.");
  type.field("shader", &M::shader, "A .wgsl file with the function 'surface'.");
  type.field("parameters", &M::parameters, "Up to 16 numbers for the shader.");
  describe_layers(type);
  type.check<check_material_file>();
}

Result<MaterialFile> read_material(const Assets& assets, const Value& body) {
  Value known = Value::object();
  for (const auto& [key, value] : body.members()) {
    const Result<const Field*> field = type_of<MaterialFile>().field(key.view());
    if (!field && field.error().hint.starts_with("Did you mean")) {
      return fail(field.error()).at_line(value.line());
    }
    if (field) {
      const Result<Value> given = (*field)->type->kind == TypeKind::asset
                                      ? find_file(assets, value, key.view() == "shader")
                                      : value;
      if (!given) {
        return fail(given.error()).within(key.view()).at_line(value.line());
      }
      known.set(key.view(), *given);
    }
  }
  return from_value<MaterialFile>(known);
}

Result<MaterialFile> load_material(const Assets& assets, std::string_view path) {
  if (file_extension(path) != ".material") {
    return fail("wrong_kind", "'{}' is not a material", path)
        .hint(
            "Name a .material file. material.set makes one, and an image goes in its "
            "color_texture.");
  }
  ORRERY_TRY_ASSIGN(const auto text, assets.text(path));
  const Result<MaterialFile> material =
      parse_resource(text->text, material_kind, material_version)
          .and_then([&](const Resource& file) { return read_material(assets, file.body); });
  return material ? material : fail(material.error()).in_file(path);
}

}  // namespace orrery
