#include <orrery/world/visual/effects.hpp>
#include <tests/view/render/darkroom.hpp>

#include <cmath>

namespace orrery::test {
namespace {

using Mist = Darkroom;

TEST_F(Mist, DimsWhatIsBehindItByItsDensityAndItsBox) {
  add_box({0, 0, -5.5F}, {40, 40, 1}, {.color = {0, 0, 0}, .emissive = {0.8F, 0.8F, 0.8F}});
  const Entity fog =
      world.spawn(VolumetricFog{.density = 0.1F, .color = {0, 0, 0}, .distance = 20});
  EXPECT_NEAR(light_at(shoot(), {0, 0, -5}).x, 0.8F * std::exp(-0.1F * 10), 0.02F);
  *world.edit<VolumetricFog>(fog) = {
      .density = 0.5F, .color = {0, 0, 0}, .size = Vec3{1, 1, 2}, .fade = 0.01F, .distance = 20};
  const Image image = shoot();
  EXPECT_NEAR(light_at(image, {0, 0, -5}).x, 0.8F * std::exp(-0.5F * 2), 0.04F);
  EXPECT_NEAR(light_at(image, {3, 0, -5}).x, 0.8F, 0.01F);
}

TEST_F(Mist, ScattersTheSunAsMuchAsItShouldAndNotInAShadow) {
  world.spawn(VolumetricFog{.density = 0.05F, .anisotropy = 0, .distance = 10});
  add_sun({0, -1, 0}, {.intensity = 10});
  add_box({-5, 6, 0}, {10, 0.1F, 20});
  const Image image = shoot();
  const float path = 10 * length(Vec2{1, 5}) / 5;
  EXPECT_NEAR(light_at(image, {1, 0, 0}).x, 10 / (4 * math::pi_f) * (1 - std::exp(-0.05F * path)),
              0.07F);
  EXPECT_LT(light_at(image, {-1, 0, 0}).x, 0.08F);
  EXPECT_EQ(light_at(draw_without(RenderEffect::volumetric_fog), {1, 0, 0}), Vec3());
}

TEST_F(Mist, ShowsASpotLightsConeInItsColour) {
  world.spawn(VolumetricFog{.density = 0.1F, .distance = 10});
  world.spawn(Transform{{0, 2, 0}, Quat::look_along({0, -1, 0})},
              SpotLight{.color = {0, 1, 0}, .intensity = 200, .angle = 0.3F});
  const Image image = shoot();
  EXPECT_GT(light_at(image, {0, 0, 0}).y, 0.05F);
  EXPECT_EQ(light_at(image, {0, 0, 0}).x, 0);
  EXPECT_GT(light_at(image, {0, 1, 0}).y, light_at(image, {0, -1, 0}).y);
  EXPECT_EQ(light_at(image, {1.2F, 0, 0}), Vec3());
}

}  // namespace
}  // namespace orrery::test
