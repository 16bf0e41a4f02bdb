#include <orrery/world/visual/effects.hpp>
#include <tests/view/render/darkroom.hpp>

#include <fstream>

namespace orrery::test {
namespace {

/// Its one image is red in its top left quarter, and clear in the rest.
class CornerImage final : public AssetStore {
 public:
  [[nodiscard]] Result<CookedTexture> texture(const std::string& /*path*/) const override {
    CookedTexture cooked{{16, 16}};
    std::vector<std::uint8_t>& level = cooked.texture.levels.emplace_back();
    for (int texel = 0; texel < 256; ++texel) {
      level.insert(level.end(),
                   {255, 0, 0, static_cast<std::uint8_t>(texel % 16 < 8 && texel < 128 ? 255 : 0)});
    }
    return cooked;
  }
  [[nodiscard]] Result<CookedModel> model(const std::string& /*path*/) const override { return {}; }
  [[nodiscard]] Result<CookedSound> sound(const std::string& /*path*/) const override { return {}; }
  [[nodiscard]] Result<std::string> id_of(const std::string& /*path*/) const override { return ""; }
  [[nodiscard]] Result<std::string> locate(std::string_view /*id*/,
                                           std::string_view path) const override {
    return std::string(path);
  }
};

/// A grey wall at z = 0, with 32 pixels to the metre.
struct Decals : Darkroom {
  Decals() {
    add_box({0, 0, -0.5F}, {20, 20, 1}, {.color = {0.5F, 0.5F, 0.5F}, .roughness = 1});
    add_sun({0, 0, -1}, {.shadows = false});
  }
};

TEST_F(Decals, AnImageLandsWhereItsBoxSaysAndIsLit) {
  std::ofstream(project.path() + "/corner.png") << "unread";
  assets = std::make_unique<Assets>(Folder(project.path()), std::make_shared<CornerImage>());
  world.spawn(Transform{.position = {0.5F, 0, 0}},
              Decal{.texture = {"corner.png"}, .size = {2, 1, 0.5F}});
  const Image image = shoot();
  const Spot spot = find_spot(image, is_red);
  EXPECT_NEAR(spot.pixels, 32 * 16, 50);
  EXPECT_LT(length(spot.middle - pixel_of({0, 0.25F, 0})), 0.7F);
  EXPECT_NEAR(light_at(image, {0, 0.25F, 0}).x, 2 * light_at(image, {1, -0.25F, 0}).x, 0.05F);
  EXPECT_EQ(find_spot(draw_without(RenderEffect::decals), is_red).pixels, 0);
}

TEST_F(Decals, LeaveWhatIsOutsideTheirDepthOrTurnedAwayAndGoOnInOrder) {
  const Entity red = world.spawn(Transform{.position = {0, 0, 0.3F}}, Decal{.color = {1, 0, 0}});
  EXPECT_EQ(find_spot(shoot(), is_red).pixels, 0);
  *world.edit<Transform>(red) = {.rotation = Quat::from_axis_angle({0, 1, 0}, 1.4F)};
  EXPECT_EQ(find_spot(shoot(), is_red).pixels, 0);
  *world.edit<Transform>(red) = {};
  EXPECT_EQ(find_spot(shoot(), is_red).pixels, 32 * 32);
  world.spawn(Transform{.position = {0.5F, 0, 0}}, Decal{.color = {0, 1, 0}});
  EXPECT_EQ(find_spot(shoot(), is_red).pixels, 16 * 32);
  world.edit<Decal>(red)->order = 1;
  EXPECT_EQ(find_spot(shoot(), is_red).pixels, 32 * 32);
}

TEST_F(Decals, AThousandEachPaintTheirOwnSpot) {
  for (int index = 0; index < 1024; ++index) {
    const int row = index / 32;
    world.spawn(Transform{.position = Vec3{static_cast<float>(index % 32) - 15.5F,
                                           static_cast<float>(row) - 15.5F, 0} /
                                      8},
                Decal{.color = {1, 0, 0}, .size = {0.0625F, 0.0625F, 0.1F}});
  }
  EXPECT_EQ(find_spot(shoot(), is_red).pixels, 1024 * 4);
}

}  // namespace
}  // namespace orrery::test
