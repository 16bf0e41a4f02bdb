#include <tests/view/render/studio.hpp>

#include <set>

namespace orrery::test {
namespace {

constexpr Color gray{0.5F, 0.5F, 0.5F};

class Light : public RealStudio {
 protected:
  /// A wall that fills the picture, with its face at z = 0.
  void wall() {
    world.spawn(Transform{.position = {0, 0, -0.5F}, .scale = {20, 20, 1}},
                MeshRenderer{.color = gray, .roughness = 1});
  }

  Entity sun(Vec3 direction) {
    return world.spawn(Transform{.rotation = Quat::look_along(direction)}, Sun{});
  }
};

TEST_F(Light, ASceneWithNoneGetsANeutralOne) {
  world.spawn(Transform{.scale = {3, 3, 3}},
              MeshRenderer{.mesh = {"builtin:sphere"}, .color = gray});
  const Image image = shoot();
  const Pixel upper = pixel_at(image, 28, 22);
  const Pixel lower = pixel_at(image, 40, 50);
  EXPECT_GT(upper.brightness(), lower.brightness() + 40);
  EXPECT_GT(lower.brightness(), 50);
  EXPECT_TRUE(upper.r == upper.b && lower.r == lower.b) << upper << lower;
}

TEST_F(Light, ShadowsStartAtTheirCasterAndFallNowhereElse) {
  wall();
  const Entity light = sun({1, 0, -1});
  const Entity block = world.spawn(Transform{.position = {-1, 0, 0.5F}}, MeshRenderer{});
  const Image shadowed = shoot();
  world.edit<Sun>(light)->shadows = false;
  const Image plain = shoot();
  // The block meets the wall at pixel 24, and its shadow is a metre long.
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      const int loss = pixel_at(plain, x, y).brightness() - pixel_at(shadowed, x, y).brightness();
      if (x >= 24 && x < 38 && y >= 26 && y < 38) {
        ASSERT_GT(loss, 40) << x << ", " << y;
      } else if (x < 20 || x > 43 || y < 20 || y > 43) {
        ASSERT_LE(loss, 1) << x << ", " << y;
      }
    }
  }
  world.edit<Sun>(light)->shadows = true;
  world.edit<MeshRenderer>(block)->casts_shadow = false;
  EXPECT_LE(difference(shoot(), plain), 1);
}

TEST_F(Light, AShadowGoesWithTheLastCaster) {
  world.spawn(Transform{.scale = {9, 9, 0.1F}}, MeshRenderer{.casts_shadow = false});
  world.spawn(Sun{});
  const Image clear = shoot();
  const Entity block = world.spawn(Transform{.position = {0, 0, 8}}, MeshRenderer{});
  EXPECT_GT(difference(shoot(), clear), 40);
  world.despawn(block);
  EXPECT_EQ(difference(shoot(), clear), 0);
}

TEST_F(Light, GroundDoesNotShadowItselfUnderALowSun) {
  options.viewpoint = {.position = {0, 2, 0}, .rotation = Quat::from_euler(0.4F, -0.3F, 0)};
  world.spawn(Transform{.scale = {500, 1, 500}}, MeshRenderer{.mesh = {"builtin:plane"}});
  const Entity light = sun({1, -0.1F, 0.3F});
  for (const Quality quality : {Quality::compatibility, Quality::ultra}) {
    options.quality = quality;
    world.edit<Sun>(light)->shadows = true;
    const Image shadowed = shoot();
    world.edit<Sun>(light)->shadows = false;
    EXPECT_LE(difference(shoot(), shadowed), 1);
  }
}

TEST_F(Light, ShadowEdgesHoldStillAsTheCameraMoves) {
  wall();
  sun({1, -0.4F, -1});
  world.spawn(Transform{.position = {-10, 4, 10}, .rotation = Quat::from_euler(1, 1, 1)},
              MeshRenderer{});
  const Image before = shoot();
  options.viewpoint->position.x += 3.0F / 16;
  const Image after = draw();
  std::set<int> shades;
  int moved = 0;
  for (int y = 8; y < 56; ++y) {
    for (int x = 8; x < 56; ++x) {
      shades.insert(pixel_at(before, x, y).g / 8);
      moved += std::abs(pixel_at(after, x - 3, y).g - pixel_at(before, x, y).g) > 2 ? 1 : 0;
    }
  }
  // Rounding in the rasteriser can flip a texel that an edge all but touches.
  EXPECT_LE(moved, 4);
  EXPECT_GT(shades.size(), 5U) << "the edge is filtered";
}

TEST_F(Light, AMirroredMeshIsLitAlikeAlsoWhenItFlipsInPlay) {
  const Entity sheet =
      world.spawn(MeshRenderer{.mesh = add_model("square", square({.metallic = 0}))});
  const Image upright = shoot();
  EXPECT_GT(pixel_at(upright, 32, 32).brightness(), 150);
  world.edit<Transform>(sheet)->scale.x = -1;
  extract.fraction = 0.5F;
  EXPECT_LE(difference(shoot(), upright), 1);
}

TEST_F(Light, MetalMirrorsTheSky) {
  world.spawn(Sun{.intensity = 0});
  world.spawn(Environment{.sky_color = {0, 0, 1}, .ground_color = {1, 0, 0}});
  world.spawn(Transform{.scale = {3, 3, 3}},
              MeshRenderer{.mesh = {"builtin:sphere"}, .metallic = 1, .roughness = 0});
  const Image image = shoot();
  EXPECT_GT(pixel_at(image, 32, 16).b, pixel_at(image, 32, 16).r + 60);
  EXPECT_GT(pixel_at(image, 32, 48).r, pixel_at(image, 32, 48).b + 60);
}

TEST_F(Light, WhiteThingsVanishUnderAnEvenSky) {
  options.background.reset();
  world.spawn(Sun{.intensity = 0});
  world.spawn(Environment{.sky_color = gray, .horizon_color = gray, .ground_color = gray});
  const Image empty = shoot();
  for (const float metallic : {0.0F, 1.0F}) {
    for (const float roughness : {0.0F, 1.0F}) {
      world.spawn(
          Transform{.position = {2 * metallic - 1, 2 * roughness - 1, 0}},
          MeshRenderer{.mesh = {"builtin:sphere"}, .metallic = metallic, .roughness = roughness});
    }
  }
  EXPECT_LE(difference(shoot(), empty), 1);
  EXPECT_EQ(renderer.stats().visible_instances, 4U);
}

TEST_F(Light, APointLightFadesToNothingAtItsRange) {
  wall();
  world.spawn(Environment{.ambient = 0});
  for (int index = 0; index < 40; ++index) {
    world.spawn(Transform{.position = {0, 0, -20}}, PointLight{});
  }
  world.spawn(Transform{.position = {0, 0, 0.5F}}, PointLight{{1, 0, 0}, 1, 1.5F});
  const Image image = shoot();
  EXPECT_GT(pixel_at(image, 32, 32).r, pixel_at(image, 42, 32).r + 50);
  EXPECT_EQ(pixel_at(image, 42, 32).g, 0);
  EXPECT_EQ(pixel_at(image, 56, 32), Pixel{});
}

TEST_F(Light, TheSkyShowsTheSunWhereItsLightComesFrom) {
  options.background.reset();
  sun({-1, -1, 5});
  const Image image = shoot();
  EXPECT_GT(pixel_at(image, 48, 16).r, 240);
  EXPECT_GT(pixel_at(image, 8, 2).b, pixel_at(image, 8, 2).r + 40);
}

TEST_F(Light, FogFadesIntoTheBackground) {
  wall();
  options.background = Color{0, 1, 0};
  const Entity air = world.spawn(Environment{.fog = 0.1F});
  const Pixel hazy = pixel_at(shoot(), 32, 32);
  EXPECT_TRUE(hazy.g > hazy.r + 30 && hazy.r > 50) << hazy;
  world.edit<Environment>(air)->fog = 5;
  EXPECT_EQ(pixel_at(shoot(), 32, 32), (Pixel{0, 255, 0}));
}

TEST_F(Light, ExposureScalesLightAndToneMappingKeepsItInRange) {
  wall();
  const Entity air = world.spawn(Environment{});
  int last = 0;
  for (const float exposure : {0.25F, 1.0F, 2.0F, 8.0F}) {
    world.edit<Environment>(air)->exposure = exposure;
    const int brightness = pixel_at(shoot(), 32, 32).brightness();
    EXPECT_TRUE(brightness > last && brightness < 255) << brightness;
    last = brightness;
  }
}

}  // namespace
}  // namespace orrery::test
