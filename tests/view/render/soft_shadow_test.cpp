#include <tests/view/render/darkroom.hpp>

#include <cmath>

namespace orrery::test {
namespace {

/// A wall at z = 0. A plate, which the camera does not see, puts the edge of its shadow on x = 0.
struct SoftShadows : Darkroom {
  SoftShadows() {
    add_box({0, 0, -0.5F}, {20, 20, 1});
    options.viewpoint = {{0, 0, 0.4F}, {}, {.near = 0.3F}};
    options.viewpoint->camera.projection = Projection::orthographic;
    options.viewpoint->camera.height = 1;
  }

  /// In metres, from a tenth to nine tenths of the light, in the mean of some rows.
  float edge_width(float gap) {
    world.edit<Transform>(plate)->position.z = gap;
    const Image image = shoot();
    const auto light = [&](float x) {
      float sum = 0;
      for (int row = -6; row <= 6; ++row) {
        sum += light_at(image, {x, static_cast<float>(row) / 128, 0}).x;
      }
      return sum;
    };
    const float full = light(0.49F);
    int pixels = 0;
    for (int column = -64; column < 64; ++column) {
      const float part = light(static_cast<float>(column) / 128) / full;
      pixels += part > 0.1F && part < 0.9F ? 1 : 0;
    }
    return static_cast<float>(pixels) / 128;
  }

  Entity plate = add_box({-2, 0, 0}, {4, 8, 0.01F});
};

/// Of a disc's radius, between where a straight edge hides a tenth of it and nine tenths.
constexpr float disc_span = 1.374F;

TEST_F(SoftShadows, TheSunsEdgeWidensWithTheDistanceFromItsCasterAsItsDiscSays) {
  add_sun({0, 0, -1}, {.intensity = 2, .angular_radius = 0.06F});
  EXPECT_NEAR(edge_width(0.5F), disc_span * 0.06F * 0.5F, 0.02F);
  EXPECT_NEAR(edge_width(2), disc_span * 0.06F * 2, 0.03F);
  options.without.set(RenderEffect::soft_shadows);
  EXPECT_LT(edge_width(2), 0.04F);
}

TEST_F(SoftShadows, ABulbsEdgeWidensLikewise) {
  const Entity lamp = world.spawn(Transform{.position = {0, 0, 5}},
                                  SpotLight{.intensity = 40, .shadows = true, .radius = 0.3F});
  for (const bool is_spot : {true, false}) {
    EXPECT_NEAR(edge_width(0.5F), disc_span * 0.3F * 0.5F / 4.5F, 0.03F) << is_spot;
    EXPECT_NEAR(edge_width(2), disc_span * 0.3F * 2 / 3, 0.05F) << is_spot;
    world.remove<SpotLight>(lamp);
    world.add(lamp, PointLight{.intensity = 40, .range = 15, .shadows = true, .radius = 0.3F});
  }
}

TEST_F(Darkroom, ASoftLightLeavesAnOpenFloorWithoutSpecks) {
  add_box({0, -0.5F, 0}, {20, 1, 20});
  const Entity sun = add_sun({1, -0.4F, -0.3F}, {.angular_radius = 0.1F});
  const Entity lamp = world.spawn(Transform{.position = {-2, 1, 0}},
                                  PointLight{.intensity = 3, .shadows = true, .radius = 0.4F});
  look({0, 3, 4}, {});
  const Image soft = shoot();
  world.edit<Sun>(sun)->shadows = world.edit<PointLight>(lamp)->shadows = false;
  EXPECT_LE(difference(shoot(), soft), 2);
}

}  // namespace
}  // namespace orrery::test
