#include <orrery/world/visual/effects.hpp>
#include <orrery/world/visual/probes.hpp>
#include <tests/view/render/darkroom.hpp>

namespace orrery::test {
namespace {

/// A floor that is a mirror, at y = 0.
struct Reflections : Darkroom {
  Reflections() {
    add_box({0, -0.5F, 0}, {8, 1, 8}, {.metallic = 1, .roughness = 0});
    look({0, 1.5F, 3.5F}, {0, 0, 0});
  }

  Entity add_lamp(Vec3 center, Vec3 sides) {
    return add_box(center, sides,
                   {.color = {0, 0, 0}, .metallic = 1, .roughness = 1, .emissive = {0.8F, 0, 0}});
  }
  /// What is red below the floor's far edge.
  [[nodiscard]] Spot mirrored(Image image, float below) const {
    std::fill_n(image.pixels.begin(),
                4 * size.width * static_cast<std::uint32_t>(pixel_of({0, 0, below}).y), 0);
    return find_spot(image, is_red);
  }
};

TEST_F(Reflections, AMirrorShowsAThingWhereGeometryPutsItWithEitherPathAndWithMsaa) {
  add_lamp({0.6F, 0.7F, -1}, {0.4F, 0.4F, 0.01F});
  world.spawn(ScreenReflections{.thickness = 0.02F});
  const Entity choices = world.spawn(Rendering{});
  for (const auto& [path, smoothing] : {std::pair(RenderPath::forward, Antialiasing::none),
                                        {RenderPath::forward, Antialiasing::msaa},
                                        {RenderPath::deferred, Antialiasing::none}}) {
    world.edit<Rendering>(choices)->path = path;
    options.antialiasing = smoothing;
    const Image image = shoot();
    const Spot spot = mirrored(image, -1);
    EXPECT_LT(length(spot.middle - pixel_of({0.6F, -0.7F, -1})), 1);
    const Vec2 sides = pixel_of({0.8F, -0.9F, -1}) - pixel_of({0.4F, -0.5F, -1});
    EXPECT_NEAR(static_cast<float>(spot.pixels), sides.x * sides.y, 30);
    EXPECT_NEAR(light_at(image, {0.6F, -0.7F, -1}).x, 0.8F, 0.04F);
  }
  EXPECT_EQ(mirrored(draw_without(RenderEffect::reflections), -1).pixels, 0);
}

TEST_F(Reflections, WithMsaaABallHasNoRimOfSky) {
  *world.edit<Environment>(sky) = {
      .sky_color = {0, 1, 0}, .horizon_color = {0, 1, 0}, .ground_color = {0, 1, 0}};
  options.antialiasing = Antialiasing::msaa;
  look({0, 2.5F, 3.5F}, {0, 2.5F, 0});
  add_lamp({0, 2.5F, -1.5F}, {20, 20, 0.01F});
  add_box({0, 2.5F, 0}, {1.2F, 1.2F, 1.2F},
          {.mesh = {"builtin:sphere"}, .metallic = 1, .roughness = 0});
  world.spawn(ScreenReflections{});
  const Image image = shoot();
  // Its outermost pixels mirror the red wall, and only those further in the green sky.
  const Vec2 middle = pixel_of({0, 2.5F, 0});
  const float radius = pixel_of({0.609F, 2.5F, 0}).x - middle.x;
  int greenest = 0;
  for (int step = 0; step < 360; ++step) {
    const float angle = static_cast<float>(step * math::pi / 180);
    const Vec2 at = middle + Vec2{math::cos(angle), math::sin(angle)} * radius;
    greenest =
        std::max(greenest, pixel_at(image, static_cast<int>(at.x), static_cast<int>(at.y)).g);
  }
  EXPECT_LT(greenest, pixel_at(image, 2, 2).g + 40);
}

TEST_F(Reflections, WhatIsOutOfThePictureComesFromAProbeAndIsNotCountedTwice) {
  look({0, 1.5F, 3}, {0, 0, 1}, 0.8F);
  add_lamp({0.5F, 2.5F, -4}, {1, 1, 0.01F});
  world.spawn(ScreenReflections{});
  tick();
  EXPECT_EQ(find_spot(draw(), is_red).pixels, 0);
  world.spawn(Transform{.position = {0, 2, 0}}, ReflectionProbe{.size = {8, 4, 8}});
  const Image image = shoot();
  EXPECT_LT(length(find_spot(image, is_red).middle - pixel_of({0.5F, -2.5F, -4})), 2);
  EXPECT_NEAR(light_at(image, {0.5F, -2.5F, -4}).x, 0.8F, 0.05F);

  look({0, 1.5F, 3}, {0, 1, 0}, 1.4F);
  EXPECT_NEAR(light_at(draw(), {0.5F, -2.5F, -4}).x, 0.8F, 0.05F) << "now it is in both";
}

TEST_F(Reflections, ALiveProbeFollowsTheSceneInSixFramesAndThenRests) {
  look({0, 1.5F, 3}, {0, 0, 1}, 0.8F);
  const Entity lamp = add_lamp({0.5F, 2.5F, -4}, {1, 1, 0.01F});
  const Entity probe =
      world.spawn(Transform{.position = {0, 2, 0}}, ReflectionProbe{.size = {8, 4, 8}});
  tick();
  EXPECT_GT(find_spot(frame(), is_red).pixels, 50) << "the first frame has it whole";
  const auto after_moving_to = [&](float x) {
    world.edit<Transform>(lamp)->position.x = x;
    tick();
    for (int count = 0; count < 6; ++count) {
      frame();
    }
    return find_spot(frame(), is_red).middle;
  };
  EXPECT_LT(length(after_moving_to(-1) - pixel_of({-1, -2.5F, -4})), 2);
  EXPECT_FALSE(has_pass("probe scene"));
  world.edit<ReflectionProbe>(probe)->live = false;
  EXPECT_LT(length(after_moving_to(1) - pixel_of({-1, -2.5F, -4})), 2);
}

}  // namespace
}  // namespace orrery::test
