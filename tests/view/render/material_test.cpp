#include <tests/view/render/studio.hpp>

namespace orrery::test {
namespace {

constexpr Pixel red{255, 0, 0};
constexpr Pixel green{0, 255, 0};

class Materials : public RealStudio {
 protected:
  /// Shows one square, over pixels 16 to 48, whose texture 0 is these two texels side by side.
  Image show(const Material& material,
             const std::vector<std::uint8_t>& texels = {255, 0, 0, 255, 0, 255, 0, 0}) {
    ModelAsset model = square(material);
    model.textures = {{2, 1, false, {texels, {0, 0, 255, 255}}}};
    return show(std::move(model));
  }

  Image show(ModelAsset model) {
    world.add(sheet,
              MeshRenderer{.mesh = add_model(std::to_string(models.size()), std::move(model))});
    return shoot();
  }

  static std::pair<Pixel, Pixel> halves(const Image& image) {
    return {pixel_at(image, 22, 32), pixel_at(image, 41, 32)};
  }

  static constexpr TextureSlot slot{.texture = 0, .nearest = true};
  Entity sheet = world.spawn(Transform{.scale = {2, 2, 2}});
};

TEST_F(Materials, UnlitColoursComeOutAsAuthored) {
  world.spawn(Environment{.exposure = 3});
  ModelAsset model = square({.base_color = {1, 0.2158605F, 1}, .unlit = true});
  for (Vertex& vertex : model.meshes[0].vertices) {
    vertex.color[2] = 0;
  }
  EXPECT_EQ(pixel_at(show(model), 32, 32), (Pixel{255, 128, 0}));
}

TEST_F(Materials, ASlotFollowsItsUvSetTransformAndWrap) {
  const auto with = [&](const std::function<void(TextureSlot&)>& change) {
    Material material{.unlit = true, .base_color_texture = slot};
    change(material.base_color_texture);
    return halves(show(material));
  };
  EXPECT_EQ(with([](TextureSlot&) {}), std::pair(red, green));
  EXPECT_EQ(with([](TextureSlot& s) { s.uv_set = 1; }), std::pair(green, red));
  EXPECT_EQ(with([](TextureSlot& s) { s.uv_offset.x = 0.5F; }), std::pair(green, red));
  EXPECT_EQ(with([](TextureSlot& s) { s.uv_offset.x = 1, s.wrap_u = TextureWrap::clamp; }),
            std::pair(green, green));
  EXPECT_EQ(with([](TextureSlot& s) { s.uv_offset.x = 1, s.wrap_u = TextureWrap::mirror; }),
            std::pair(green, red));
  EXPECT_EQ(with([](TextureSlot& s) { s.uv_x.x = 100; }).first, (Pixel{0, 0, 255})) << "the mipmap";
}

TEST_F(Materials, EachOtherSlotHasItsEffect) {
  const Material plain{.base_color = {0.5F, 0.5F, 0.5F}, .metallic = 0};
  const auto contrast = [&](Material material, TextureSlot Material::* which,
                            const std::vector<std::uint8_t>& texels) {
    material.*which = slot;
    const auto [left, right] = halves(show(material, texels));
    return left.brightness() - right.brightness();
  };
  const std::vector<std::uint8_t> white_black{255, 255, 255, 255, 0, 0, 0, 255};
  EXPECT_GT(contrast(plain, &Material::occlusion_texture, white_black), 20);
  EXPECT_GT(contrast({.base_color = {0, 0, 0}, .emissive = {1, 1, 1}}, &Material::emissive_texture,
                     white_black),
            150);
  // The neutral light comes from above, which is where green tilts a normal.
  EXPECT_GT(contrast(plain, &Material::normal_texture, {128, 218, 218, 255, 128, 38, 218, 255}),
            40);
  EXPECT_GT(contrast({}, &Material::metallic_roughness_texture, {0, 0, 0, 255, 0, 0, 255, 255}),
            20);
}

TEST_F(Materials, AMaskCutsTheMeshAndItsShadow) {
  const Material cut{.alpha_mode = AlphaMode::mask, .unlit = true, .base_color_texture = slot};
  EXPECT_EQ(halves(show(cut)), std::pair(red, Pixel{}));
  // Behind the camera, so only its shadow shows.
  world.edit<Transform>(sheet)->position.z = 8;
  world.spawn(Sun{});
  world.spawn(Transform{.scale = {9, 9, 0.1F}}, MeshRenderer{});
  const auto [left, right] = halves(shoot());
  EXPECT_LT(left.brightness() + 40, right.brightness());
}

TEST_F(Materials, OnlyADoubleSidedMeshShowsItsBackAndThatIsLitLikeAFront) {
  const Image front = show({.metallic = 0});
  world.edit<Transform>(sheet)->rotation = {0, 1, 0, 0};
  EXPECT_EQ(ink_of(shoot()).pixels, 0);
  EXPECT_LE(difference(show({.metallic = 0, .double_sided = true}), front), 1);
}

TEST_F(Materials, BlendedMeshesGoFromBackToFront) {
  const AssetRef mesh = add_model("glass", square({.unlit = true}));
  world.spawn(Transform{.position = {0, 0, 1}}, MeshRenderer{.mesh = mesh, .color = {1, 0, 0, 0.5F}});
  const Entity other = world.spawn(MeshRenderer{.mesh = mesh, .color = {0, 1, 0, 0.5F}});
  // 188 is a half in sRGB, and 137 a quarter.
  const Pixel red_first = pixel_at(shoot(), 32, 32);
  EXPECT_NEAR(red_first.r, 188, 1);
  EXPECT_NEAR(red_first.g, 137, 1);
  world.edit<Transform>(other)->position.z = 2;
  EXPECT_EQ(pixel_at(shoot(), 32, 32), (Pixel{red_first.g, red_first.r, 0}));
}

TEST_F(Materials, LinesAndPointsAreDrawn) {
  ModelAsset model = square({});
  model.meshes[0].primitives = {{.index_count = 2, .topology = Topology::lines}};
  const Ink line = ink_of(show(model));
  EXPECT_NEAR(line.bottom - line.top, 32, 2);
  EXPECT_LE(line.right - line.left, 2);
  model.meshes[0].primitives = {{.index_count = 6, .topology = Topology::points}};
  const Ink points = ink_of(show(model));
  EXPECT_NEAR(points.right - points.left, 33, 1);
  EXPECT_LE(points.pixels, 16);
}

TEST_F(Materials, AMissingMeshIsMagenta) {
  world.add(sheet, MeshRenderer{.mesh = {"builtin:cubbe"}, .color = {0, 1, 0, 0}});
  const Pixel pixel = pixel_at(shoot(), 32, 32);
  EXPECT_TRUE(pixel.r > 200 && pixel.g < 100 && pixel.b > 200) << pixel;
}

}  // namespace
}  // namespace orrery::test
