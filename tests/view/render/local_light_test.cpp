#include <orrery/base/core/random.hpp>
#include <tests/view/render/studio.hpp>

namespace orrery::test {
namespace {

/// A matt wall that fills the picture, with its face at z = 0, in the dark.
struct LocalLights : RealStudio {
  LocalLights() {
    options.antialiasing = Antialiasing::none;
    world.spawn(Environment{.ambient = 0});
  }

  Entity wall = world.spawn(Transform{.position = {0, 0, -0.5F}, .scale = {20, 20, 1}},
                            MeshRenderer{.roughness = 1});
};

TEST_F(LocalLights, EachOfAThousandLightsItsOwnSpot) {
  size = {256, 256};
  for (int index = 0; index < 1024; ++index) {
    const int row = index / 32;
    const Vec3 place{static_cast<float>(index % 32) - 15.5F, 15.5F - static_cast<float>(row), 0.3F};
    world.spawn(Transform{.position = place / 8},
                PointLight{index % 3 == 0 ? Color{1, 0, 0} : Color{0, 0, 1}, 0.005F, 0.065F});
  }
  const Image image = shoot();
  EXPECT_EQ(renderer.stats().lights, 1024U);
  for (int index = 0; index < 1024; ++index) {
    const Pixel middle = pixel_at(image, index % 32 * 8 + 4, index / 32 * 8 + 4);
    ASSERT_GT(index % 3 == 0 ? middle.r - middle.b : middle.b - middle.r, 80) << index;
    ASSERT_EQ(pixel_at(image, index % 32 * 8, index / 32 * 8), Pixel{});
  }
}

TEST_F(LocalLights, ClustersGiveWhatALoopOverEveryLightDoes) {
  size = {150, 90};
  Random random{3};
  const auto any = [&] {
    return Vec3{random.range(-1.F, 1.F), random.range(-1.F, 1.F), random.range(-1.F, 1.F)};
  };
  for (int index = 0; index < 16; ++index) {
    const Vec3 lift{0, 0, 1};
    world.spawn(Transform{.position = any() * Vec3{8, 8, 0.8F} + lift}, PointLight{{}, 1, 3});
    world.spawn(Transform{any() * Vec3{8, 8, 0.8F} + lift, Quat::look_along(any() - lift * 0.5F)},
                SpotLight{{}, 9, 9, random.range(0.1F, 1.4F)});
  }
  for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
    options.viewpoint = {
        {1, -9, 3}, Quat::look_along({0, 9, -4}), {.projection = projection, .height = 6}};
    options.quality = Quality::compatibility;
    const Image looped = shoot();
    EXPECT_GT(ink_of(looped).pixels, 3000);
    options.quality = Quality::high;
    EXPECT_LE(difference(draw(), looped), 1);
  }
}

TEST_F(LocalLights, ASpotEndsAtItsAngle) {
  world.spawn(Transform{.position = {0, 0, 1}},
              SpotLight{.intensity = 2, .angle = math::pi_f / 4, .softness = 0});
  const Ink ink = ink_of(shoot());
  EXPECT_EQ(std::tuple(ink.left, ink.top, ink.right, ink.bottom), std::tuple(16, 16, 48, 48));
}

TEST_F(LocalLights, ASpotCastsAShadowAndNoneOnTheOpenWall) {
  const Entity lamp = world.spawn(Transform{{-2, 0, 2}, Quat::look_along({1, 0, -1})},
                                  SpotLight{.intensity = 12, .angle = 1, .shadows = true});
  world.spawn(Transform{.position = {-1, 0.25F, 1}, .scale = {0.3F, 0.3F, 0.3F}}, MeshRenderer{});
  const Image shadowed = shoot();
  world.edit<SpotLight>(lamp)->shadows = false;
  const Image plain = shoot();
  EXPECT_EQ(pixel_at(shadowed, 32, 24), Pixel{});
  EXPECT_GT(pixel_at(plain, 32, 24).brightness(), 100);
  for (int x = 0; x < 64; ++x) {
    EXPECT_EQ(pixel_at(shadowed, x, 44), pixel_at(plain, x, 44)) << x;
  }
}

TEST_F(LocalLights, APointLightCastsThroughEachFaceOfItsCube) {
  world.spawn(PointLight{.intensity = 8, .shadows = true});
  const Entity block = world.spawn(MeshRenderer{});
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    for (const float sign : {1.0F, -1.0F}) {
      const Quat turn = Quat::look_along(axis * sign);
      *world.edit<Transform>(wall) = {turn * Vec3{0, 0, -2.5F}, turn, {20, 20, 1}};
      *world.edit<Transform>(block) = {turn * Vec3{0.5F, 0.25F, -1}, turn, {0.2F, 0.2F, 0.2F}};
      options.viewpoint->position = turn * Vec3{0, 0, 3};
      options.viewpoint->rotation = turn;
      const Image image = shoot();
      EXPECT_EQ(pixel_at(image, 49, 23), Pixel{});
      for (const auto& [x, y] : {std::pair(15, 23), {49, 41}, {15, 41}, {24, 15}}) {
        EXPECT_GT(pixel_at(image, x, y).brightness(), 100);
      }
    }
  }
}

}  // namespace
}  // namespace orrery::test
