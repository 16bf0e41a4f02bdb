#include <tests/tools/import/gltf_fixture.hpp>

#include <turbojpeg.h>

namespace orrery {
namespace {

using test::fails;
using test::must;
using Pixels = std::vector<std::uint8_t>;

std::string black_and_white() {
  return must(encode_png({2, 1, {0, 0, 0, 255, 255, 255, 255, 255}}));
}

std::string orange_jpeg() {
  Pixels pixels;
  for (int i = 0; i < 24 * 16; ++i) {
    pixels.insert(pixels.end(), {250, 120, 10});
  }
  tjhandle jpeg = tj3Init(TJINIT_COMPRESS);
  tj3Set(jpeg, TJPARAM_QUALITY, 95);
  tj3Set(jpeg, TJPARAM_SUBSAMP, TJSAMP_444);
  unsigned char* data = nullptr;
  std::size_t size = 0;
  EXPECT_EQ(tj3Compress8(jpeg, pixels.data(), 24, 0, 16, TJPF_RGB, &data, &size), 0);
  std::string bytes(reinterpret_cast<const char*>(data), size);
  tj3Free(data);
  tj3Destroy(jpeg);
  return bytes;
}

class Textured : public Gltf {
 protected:
  Textured() {
    set("textures", R"([{"source": 0}])");
    set("materials", R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
  }

  void embed(std::string_view image) {
    set("images", format_text(R"([{{"bufferView": {}}}])", add_view(image)));
  }
  void link(std::string_view uri) { set("images", format_text(R"([{{"uri": "{}"}}])", uri)); }
};

TEST_F(Gltf, MaterialFactorsAndExtensionsAreRead) {
  set("materials", R"([{}, {
      "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 0, 0.75], "metallicFactor": 0,
                               "roughnessFactor": 0.125},
      "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
      "extensions": {"KHR_materials_unlit": {},
                     "KHR_materials_emissive_strength": {"emissiveStrength": 4}}}])");
  set_primitive(R"({"attributes": {"POSITION": 0}, "material": 1})");
  const ModelAsset cooked = model();
  ASSERT_EQ(cooked.materials.size(), 2U);
  EXPECT_EQ(cooked.meshes[0].primitives[0].material, 1U);
  const Material& material = cooked.materials[1];
  EXPECT_EQ(material.base_color, (Color{0.5F, 0.25F, 0, 0.75F}));
  EXPECT_EQ(material.metallic, 0);
  EXPECT_EQ(material.roughness, 0.125F);
  EXPECT_EQ(material.emissive, (Vec3{4, 2, 0}));
  EXPECT_EQ(material.alpha_mode, AlphaMode::mask);
  EXPECT_EQ(material.alpha_cutoff, 0.25F);
  EXPECT_TRUE(material.double_sided && material.unlit);
  EXPECT_FALSE(cooked.materials[0].unlit);
}

TEST_F(Textured, GlassClearcoatAndSheenAreReadWithTheirTextures) {
  embed(black_and_white());
  set("extensionsRequired",
      R"(["KHR_materials_transmission", "KHR_materials_volume", "KHR_materials_ior",
                                "KHR_materials_clearcoat", "KHR_materials_sheen"])");
  set("materials", R"([{"extensions": {
      "KHR_materials_ior": {"ior": 1.25},
      "KHR_materials_transmission": {"transmissionFactor": 0.5, "transmissionTexture": {"index": 0}},
      "KHR_materials_volume": {"thicknessFactor": 2, "attenuationDistance": 4,
                               "attenuationColor": [1, 0.5, 0.25]},
      "KHR_materials_clearcoat": {"clearcoatFactor": 0.75, "clearcoatRoughnessFactor": 0.125,
                                  "clearcoatNormalTexture": {"index": 0, "scale": 3}},
      "KHR_materials_sheen": {"sheenColorFactor": [0, 0, 1], "sheenRoughnessFactor": 0.25,
                              "sheenColorTexture": {"index": 0}}}}, {}])");
  const ModelAsset cooked = model();
  const Material& material = cooked.materials.at(0);
  EXPECT_EQ(
      material.layers,
      (MaterialLayers{1.25F, 0.5F, 2, {1, 0.5F, 0.25F}, 4, 0.75F, 0.125F, 3, {0, 0, 1}, 0.25F}));
  EXPECT_FALSE(cooked.textures.at(material.transmission_texture.texture).srgb);
  EXPECT_EQ(material.clearcoat_normal_texture.texture, material.transmission_texture.texture);
  EXPECT_TRUE(cooked.textures.at(material.sheen_color_texture.texture).srgb);
  EXPECT_EQ(material.thickness_texture.texture, -1);
  EXPECT_EQ(cooked.materials.at(1).layers, MaterialLayers());
}

TEST_F(Textured, SamplersAndTransformsReachTheSlot) {
  embed(black_and_white());
  set("samplers", R"([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}])");
  set("textures", R"([{"source": 0, "sampler": 0}])");
  set("materials", R"([{"normalTexture": {"index": 0, "scale": 2, "extensions": {
      "KHR_texture_transform": {"offset": [0.5, 0.25], "rotation": 1.5707963, "scale": [2, 3],
                                "texCoord": 1}}}}])");
  const Material material = model().materials[0];
  const TextureSlot& slot = material.normal_texture;
  EXPECT_EQ(material.normal_scale, 2);
  EXPECT_EQ(slot.wrap_u, TextureWrap::clamp);
  EXPECT_EQ(slot.wrap_v, TextureWrap::mirror);
  EXPECT_TRUE(slot.nearest);
  EXPECT_EQ(slot.uv_set, 1);
  EXPECT_TRUE(is_near({slot.uv_x.x, slot.uv_x.y}, {0, -2}));
  EXPECT_TRUE(is_near({slot.uv_y.x, slot.uv_y.y}, {3, 0}));
  EXPECT_EQ(slot.uv_offset, (Vec2{0.5F, 0.25F}));
}

TEST_F(Textured, AThirdUvSetIsCountedButNotCooked) {
  embed(black_and_white());
  set("materials", R"([{"emissiveTexture": {"index": 0, "texCoord": 2}}])");
  EXPECT_TRUE(inspect());
  EXPECT_TRUE(fails(cook(), "unsupported_format", {"materials[0]", "TEXCOORD_2"}));
}

TEST_F(Textured, ColoursAreAveragedInLinearLightAndDataIsNot) {
  embed(black_and_white());
  set("materials", R"([{"emissiveTexture": {"index": 0}, "occlusionTexture": {"index": 0},
                        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
  const ModelAsset cooked = model();
  ASSERT_EQ(cooked.textures.size(), 2U);
  const Texture& color = cooked.textures[cooked.materials[0].emissive_texture.texture];
  const Texture& data = cooked.textures[cooked.materials[0].occlusion_texture.texture];
  EXPECT_TRUE(color.srgb);
  EXPECT_FALSE(data.srgb);
  EXPECT_EQ(color.levels.at(1), (Pixels{188, 188, 188, 255}));
  EXPECT_EQ(data.levels.at(1), (Pixels{128, 128, 128, 255}));
}

TEST_F(Textured, OddSizesLoseNoPixelAndHiddenColoursLeaveNoFringe) {
  embed(must(encode_png({3, 1, {0, 255, 0, 0, 0, 255, 0, 0, 200, 0, 0, 255}})));
  set("materials",
      R"([{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])");
  EXPECT_EQ(model().textures.at(0).levels.at(1), (Pixels{200, 0, 0, 85}));
}

TEST_F(Textured, AJpegIsDecoded) {
  embed(orange_jpeg());
  const Texture texture = model().textures.at(0);
  EXPECT_EQ(texture.width, 24U);
  ASSERT_EQ(texture.levels.size(), 5U);
  const Pixels expected{250, 120, 10, 255};
  for (std::size_t channel = 0; channel < 4; ++channel) {
    EXPECT_NEAR(texture.levels.back()[channel], expected[channel], 3);
  }
}

TEST_F(Textured, AUriMayBeEscapedOrRaw) {
  folder.write("textures/a b é%.png", black_and_white());
  for (const char* uri : {"../textures/a%20b%20%C3%A9%25.png", "./../textures/a b é%.png"}) {
    link(uri);
    const CookedModel cooked = must(cook());
    EXPECT_EQ(cooked.model.textures.at(0).width, 2U);
    EXPECT_EQ(cooked.sources.back().path, "textures/a b é%.png");
  }
}

TEST_F(Textured, TheWrongLetterCaseNamesTheRealFile) {
  folder.write("models/hull.png", black_and_white());
  link("Hull.png");
  EXPECT_TRUE(fails(cook(), "missing_file", {"model.gltf", "images[0].uri", "'models/hull.png'"}));
  EXPECT_TRUE(
      fails(import_model(root, "models/Model.gltf"), "missing_file", {"models/model.gltf"}));
}

TEST_F(Textured, AUriCannotLeaveTheRoot) {
  for (const char* uri : {"../../a.png", "%2e%2e/%2e%2e/a.png"}) {
    link(uri);
    EXPECT_TRUE(fails(cook(), "outside_project", {"images[0].uri"})) << uri;
  }
  const std::string inside = folder.write("a.png", black_and_white());
  for (const std::string& uri : {inside, "file://" + inside, std::string("data:;base64,?")}) {
    link(uri);
    EXPECT_TRUE(fails(cook(), "invalid_uri")) << uri;
  }
}

TEST_F(Textured, ADamagedTextureIsNamed) {
  folder.write("models/hull.png", black_and_white().substr(0, 50));
  link("hull.png");
  EXPECT_TRUE(fails(cook(), "invalid_image", {"model.gltf", "hull.png", "truncated"}));
  EXPECT_TRUE(fails(inspect(), "invalid_image", {"hull.png"}));
}

TEST_F(Gltf, AnImageHasASizeUnlessItIsCutShort) {
  for (const auto& [name, bytes, size] :
       {std::tuple{"a.PNG", black_and_white(), R"({"width": 2, "height": 1})"},
        std::tuple{"a.jpg", orange_jpeg(), R"({"width": 24, "height": 16})"}}) {
    folder.write(name, bytes);
    EXPECT_EQ(must(inspect_asset(root, name)), test::json(size));
    for (std::size_t length = 0; length < bytes.size(); length += 3) {
      folder.write(name, bytes.substr(0, length));
      ASSERT_TRUE(fails(inspect_asset(root, name), "invalid_image", {name})) << length;
    }
  }
}

TEST_F(Gltf, AnImageHasASizeLimit) {
  const std::uint32_t width = max_texture_side + 1;
  folder.write("wide.png", must(encode_png({width, 1, Pixels(std::size_t{4} * width)})));
  EXPECT_TRUE(fails(inspect_asset(root, "wide.png"), "too_large", {"16384"}));
}

}  // namespace
}  // namespace orrery
