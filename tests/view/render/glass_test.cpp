#include <tests/view/render/darkroom.hpp>

#include <cmath>

namespace orrery::test {
namespace {

Material glass(MaterialLayers layers, Color color = {}) {
  layers.transmission = 1;
  return {.base_color = color, .metallic = 0, .roughness = 0, .layers = layers};
}

struct Glass : Darkroom {
  void add_glow(Vec3 center, Vec3 sides, Vec3 light) {
    add_box(center, sides, {.color = {0, 0, 0}, .metallic = 1, .roughness = 1, .emissive = light});
  }
};

TEST_F(Glass, ASlabShiftsWhatIsBehindItAsSnellSays) {
  options.viewpoint->camera.projection = Projection::orthographic;
  options.viewpoint->camera.height = 4;
  add_glow({0, 0, -3}, {0.25F, 0.25F, 0.01F}, {0.8F, 0, 0});
  constexpr float tilt = 0.8F;
  world.spawn(Transform{{}, Quat::from_axis_angle({0, 1, 0}, tilt), {4, 4, 1}},
              MeshRenderer{.mesh = with_material("cube", glass({.thickness = 1}))});
  const float inside = std::asin(std::sin(tilt) / 1.5F);
  const float shift = std::sin(tilt - inside) / std::cos(inside);
  EXPECT_NEAR(find_spot(shoot(), is_red).middle.x, pixel_of({shift, 0, -3}).x, 0.7F);
  EXPECT_NEAR(find_spot(draw_without(RenderEffect::glass), is_red).middle.x, 64, 0.1F);
}

TEST_F(Glass, ABallTurnsWhatIsFarBehindItUpsideDown) {
  add_glow({0, 10, -6}, {40, 20, 0.01F}, {0.8F, 0, 0});
  add_glow({0, -10, -6}, {40, 20, 0.01F}, {0, 0.8F, 0});
  add_box({}, {2, 2, 2}, {.mesh = with_material("sphere", glass({.thickness = 1}))});
  const Image image = shoot();
  EXPECT_GT(light_at(image, {0, 0.3F, 0.95F}).y, 0.6F);
  EXPECT_GT(light_at(image, {0, -0.3F, 0.95F}).x, 0.6F);
}

TEST_F(Glass, AbsorbsByItsThicknessAndShowsOtherGlassThroughIt) {
  add_glow({0, 0, -3}, {40, 40, 0.01F}, {0.8F, 0.8F, 0.8F});
  const MaterialLayers green{
      .thickness = 1, .attenuation_color = {0.5F, 1, 0.5F}, .attenuation_distance = 0.25F};
  add_box({}, {1, 1, 0.5F}, {.mesh = with_material("cube", glass(green))});
  const Vec3 once = light_at(shoot(), {});
  EXPECT_NEAR(once.y, 0.8F * 0.96F, 0.02F);
  EXPECT_NEAR(once.x / once.y, 0.25F, 0.01F);
  add_box({0, 0, 1}, {1, 1, 0.01F}, {.mesh = with_material("cube", glass({}, {1, 0.5F, 1}))});
  const Vec3 twice = light_at(shoot(), {});
  EXPECT_NEAR(twice.x, once.x * 0.96F, 0.01F);
  EXPECT_NEAR(twice.y, once.y * 0.5F * 0.96F, 0.02F);
}

TEST_F(Glass, KeepsItsColourWhenItIsOnlyBlended) {
  world.edit<Environment>(sky)->ambient = 1;
  const MaterialLayers green{
      .thickness = 1, .attenuation_color = {0.1F, 1, 0.1F}, .attenuation_distance = 1};
  add_box({}, {1, 1, 1}, {.mesh = with_material("cube", glass(green))});
  tick();
  const Vec3 seen = light_at(draw_without(RenderEffect::glass), {});
  EXPECT_GT(seen.y, 3 * std::max(seen.x, seen.z));
}

TEST_F(Glass, RoughnessBlursWhatIsBehindAndATextureSaysWhereItIsClear) {
  add_glow({-10, 0, -3}, {20, 40, 0.01F}, {0.8F, 0, 0});
  Material material = glass({});
  material.transmission_texture = {.texture = 0, .nearest = true};
  ModelAsset pane = square(material);
  pane.textures = {{1, 2, false, {{255, 0, 0, 255, 0, 0, 0, 255}, {128, 0, 0, 255}}}};
  const Entity entity = add_box({}, {3, 3, 1}, {.mesh = add_model("pane.glb", pane)});
  const Image clear = shoot();
  EXPECT_GT(light_at(clear, {-0.1F, 1, 0}).x, 0.7F);
  EXPECT_EQ(light_at(clear, {0.1F, 1, 0}).x, 0);
  EXPECT_EQ(light_at(clear, {-0.1F, -1, 0}).x, 0);
  world.edit<MeshRenderer>(entity)->roughness = 0.5F;
  const Image frosted = shoot();
  EXPECT_LT(light_at(frosted, {-0.1F, 1, 0}).x, 0.6F);
  EXPECT_GT(light_at(frosted, {0.1F, 1, 0}).x, 0.15F);
}

/// A floor at y = 0, seen from the side, under what the test hangs over it.
struct Caustics : Darkroom {
  Caustics() {
    add_box({0, -0.5F, 0}, {20, 1, 20}, {.color = {0.05F, 0.05F, 0.05F}, .roughness = 1});
    look({0, 1.2F, 1.5F}, {}, 0.9F);
  }

  /// As a multiple of the light that it has with no caustics.
  Vec3 gain_at(const Image& image, Vec3 point) {
    return light_at(image, point) / light_at(draw_without(RenderEffect::caustics), point).x;
  }
};

TEST_F(Caustics, ABallGathersTheSunAtItsFocusAndLeavesTheRestOfItsShadowDark) {
  add_sun({0, -1, 0}, {.caustics = true});
  // A ball's focus is n / (2 (n - 1)) radii from its centre.
  add_box({0, 0.8F, 0}, {0.6F, 0.6F, 0.6F},
          {.mesh = with_material("sphere", glass({.ior = 1.2F, .thickness = 1}))});
  const Image image = shoot();
  EXPECT_GT(gain_at(image, {}).x, 10);
  EXPECT_LT(gain_at(image, {0.22F, 0, 0}).x, 0.4F);
  EXPECT_NEAR(gain_at(image, {0.65F, 0, 0}).x, 1, 0.05F);
}

TEST_F(Caustics, StainedGlassColoursASpotLightThatAsksForIt) {
  const Entity lamp = world.spawn(Transform{{0, 3, 0}, Quat::look_along({0, -1, 0})},
                                  SpotLight{.intensity = 200, .caustics = true});
  add_box({0.1F, 1.5F, 0}, {0.2F, 0.01F, 0.2F},
          {.mesh = with_material("cube", glass({}, {1, 0.25F, 0}))});
  const Image image = shoot();
  const Vec3 gain = gain_at(image, {0.3F, 0, 0});
  EXPECT_NEAR(gain.x, 0.92F, 0.04F);
  EXPECT_NEAR(gain.y, 0.23F, 0.04F);
  EXPECT_NEAR(gain.z, 0, 0.02F);
  EXPECT_NEAR(gain_at(image, {-0.1F, 0, 0}).z, 1, 0.03F);
  world.edit<SpotLight>(lamp)->caustics = false;
  EXPECT_NEAR(gain_at(shoot(), {0.3F, 0, 0}).z, 1, 0.01F);
}

using Coatings = Darkroom;

TEST_F(Coatings, VarnishAddsASharpHighlightToAMattBall) {
  add_sun({0, 0, -1}, {.intensity = 1, .shadows = false});
  add_box(
      {}, {3, 3, 3},
      {.mesh = with_material("sphere", {.base_color = {0.5F, 0, 0},
                                        .metallic = 0,
                                        .layers = {.clearcoat = 1, .clearcoat_roughness = 0.2F}})});
  const Image image = shoot();
  const Image bare = draw_without(RenderEffect::coatings);
  EXPECT_GT(light_at(image, {0, 0, 1.5F}).y, 0.8F);
  EXPECT_LT(light_at(bare, {0, 0, 1.5F}).y, 0.02F);
  EXPECT_NEAR(light_at(image, {0.75F, 0, 1.3F}).x / light_at(bare, {0.75F, 0, 1.3F}).x, 0.96F,
              0.025F);
}

TEST_F(Coatings, SheenLightsTheRimOfClothAndNotItsMiddle) {
  add_sun({0, 0, -1}, {.shadows = false});
  add_box({}, {3, 3, 3},
          {.mesh = with_material("sphere",
                                 {.base_color = {0, 0, 0},
                                  .metallic = 0,
                                  .layers = {.sheen_color = {0, 0, 1}, .sheen_roughness = 0.5F}})});
  const Image image = shoot();
  EXPECT_GT(light_at(image, {1.3F, 0, 0.75F}).z, 0.15F);
  EXPECT_LT(light_at(image, {1.3F, 0, 0.75F}).x, 0.02F);
  EXPECT_LT(light_at(image, {0, 0, 1.5F}).z, 0.02F);
}

}  // namespace
}  // namespace orrery::test
