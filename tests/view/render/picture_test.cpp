#include <orrery/base/core/random.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/view/render/detail/color.hpp>
#include <tests/view/render/studio.hpp>

#include <set>

namespace orrery::test {
namespace {

class Picture : public RealStudio {
 protected:
  /// The current tick with nothing to blend.
  Image still() {
    Extract alone;
    alone.ticks.prime(extract.ticks.current());
    return must(renderer.draw_to_image(alone, *assets, size, options));
  }
};

TEST_F(Picture, AFlatBackgroundIsExactlyTheColourAskedFor) {
  size = {5, 3};
  world.spawn(Environment{.exposure = 4});
  tick();
  for (int level = 0; level < 256; ++level) {
    const float linear = detail::decode_srgb(static_cast<float>(level) / 255);
    options.background = Color{linear, 0, 1};
    for (const Antialiasing smoothing : {Antialiasing::fxaa, Antialiasing::msaa}) {
      options.antialiasing = smoothing;
      const Image image = draw();
      ASSERT_EQ(pixel_at(image, level % 5, level % 3), (Pixel{level, 0, 255}));
      ASSERT_EQ(image.pixels[3], 255);
    }
  }
}

TEST_F(Picture, TheSceneCanAskForAFlatBackground) {
  options.background.reset();
  world.spawn(Environment{.background = Background::flat, .flat_color = {1, 0, 1}});
  EXPECT_EQ(pixel_at(shoot(), 9, 9), (Pixel{255, 0, 255}));
}

TEST_F(Picture, EvenAVeryBrightEdgeIsAntialiased) {
  world.spawn(Transform{.rotation = Quat::from_euler(0, 0, 0.1F), .scale = {2, 2, 2}},
              MeshRenderer{.mesh = add_model("lamp", square({})), .emissive = {500, 500, 500}});
  const Image fine = shoot();
  options.antialiasing = Antialiasing::fxaa;
  const Image fast = draw();
  // Along each edge, what a pixel shows follows how much of it the square covers.
  std::set<int> shades;
  for (int along = 20; along < 44; ++along) {
    shades.insert((pixel_at(fine, along, 16).g + 8) / 16);
    for (int across = 14; across < 18; ++across) {
      const auto light = [](Pixel pixel) {
        return detail::decode_srgb(static_cast<float>(pixel.g) / 255);
      };
      EXPECT_NEAR(light(pixel_at(fast, along, across)), light(pixel_at(fine, along, across)), 0.35);
      EXPECT_NEAR(light(pixel_at(fast, across, along)), light(pixel_at(fine, across, along)), 0.35);
    }
  }
  EXPECT_EQ(shades.size(), 5U) << "none to four samples";
}

TEST_F(Picture, BlendingHasExactEndsAndARigidMiddle) {
  const Entity sheet = world.spawn(Transform{.position = {-1, 0, 0}},
                                   MeshRenderer{.mesh = add_model("square", square({}))});
  tick();
  const Image first = still();
  *world.edit<Transform>(sheet) = {.position = {1, 0, 0}, .rotation = Quat::from_euler(0, 0, 1.5F)};
  tick();
  extract.fraction = 0;
  EXPECT_EQ(difference(draw(), first), 0);
  extract.fraction = 1;
  EXPECT_EQ(difference(draw(), still()), 0);
  extract.fraction = 0.5F;
  const Image middle = draw();
  *world.edit<Transform>(sheet) = {.rotation = Quat::from_euler(0, 0, 0.75F)};
  tick();
  EXPECT_LE(difference(middle, still()), 1);
}

TEST_F(Picture, NeitherATeleportNorASpawnSmears) {
  const Entity old = world.spawn(Transform{.position = {0, 1, 0}}, MeshRenderer{});
  const Entity jumper = world.spawn(Transform{.position = {-1, 0, 0}}, MeshRenderer{});
  tick();
  world.edit<Transform>(jumper)->position.x = 1;
  mark_teleport(world, jumper);
  world.despawn(old);
  world.spawn(Transform{.position = {0, -1, 0}}, MeshRenderer{});
  extract.fraction = 0.5F;
  const Image image = shoot();
  EXPECT_EQ(difference(image, still()), 0);
}

TEST_F(Picture, TheCameraBlendsWithWhatItFollows) {
  options.viewpoint.reset();
  const Entity eye = world.spawn(Transform{.position = {0, 0, 5}}, Camera{});
  const Entity hero = world.spawn(MeshRenderer{});
  const Image before = shoot();
  world.edit<Transform>(eye)->position.x = 8;
  world.edit<Transform>(hero)->position.x = 8;
  extract.fraction = 0.25F;
  EXPECT_LE(difference(shoot(), before), 1);
  EXPECT_GT(ink_of(before).pixels, 100);
}

TEST_F(Picture, CullingNeverChangesIt) {
  Random random{7};
  const auto any = [&](float reach) {
    const auto number = [&] { return random.range(-reach, reach); };
    return Vec3{number(), number(), number()};
  };
  std::vector<Entity> things(400);
  world.spawn_many(things, MeshRenderer{});
  for (const float fraction : {1.0F, 0.5F, 0.2F}) {
    for (const Entity thing : things) {
      Transform& place = *world.edit<Transform>(thing);
      place = {fraction == 1 ? any(20) : place.position + any(2), Quat::look_along(any(1)), any(4)};
    }
    extract.fraction = fraction;
    options.viewpoint->rotation = Quat::look_along(any(1));
    options.cull = true;
    const Image culled = shoot();
    EXPECT_LT(renderer.stats().visible_instances, 200U);
    EXPECT_GT(ink_of(culled).pixels, 500);
    options.cull = false;
    EXPECT_EQ(difference(draw(), culled), 0);
    EXPECT_EQ(renderer.stats().visible_instances, 400U);
  }
}

TEST_F(Picture, ThreadsNeverChangeIt) {
  for (int index = 0; index < 3000; ++index) {
    const float angle = static_cast<float>(index) / 100;
    world.spawn(Transform{.position = Vec3{math::cos(angle), math::sin(angle), 0} * (angle / 16),
                          .scale = {0.1F, 0.1F, index % 7 == 0 ? -0.1F : 0.1F}},
                MeshRenderer{.color = {angle / 30, 0.2F, 0.2F}, .visible = index % 5 != 0});
  }
  const Image alone = shoot();
  services->provide(std::make_shared<Scheduler>(3));
  EXPECT_EQ(difference(shoot(), alone), 0);
  EXPECT_EQ(renderer.stats().visible_instances, 2400U);
}

TEST_F(Picture, FramingShowsACentimetreAndAKilometreAlike) {
  const Entity base = world.spawn(MeshRenderer{});
  const Entity post = world.spawn(MeshRenderer{});
  const auto at_scale = [&](float scale) {
    *world.edit<Transform>(base) = {.scale = Vec3{1, 0.1F, 1} * scale};
    *world.edit<Transform>(post) = {.scale = Vec3{0.2F, 1, 0.2F} * scale};
    const Vec3 half = Vec3{0.5F, 0.5F, 0.5F} * scale;
    options.viewpoint = frame_bounds({-half, half}, {.aspect = 1});
    return shoot();
  };
  const Image small = at_scale(1.0F / 128);
  const Ink ink = ink_of(small);
  EXPECT_TRUE(ink.left > 0 && ink.right < 64 && ink.right - ink.left > 40);
  EXPECT_LE(difference(at_scale(1024), small), 2);
}

TEST_F(Picture, ALineIsInItsEntitysSpaceAndBehindMeshes) {
  world.spawn(Transform{.position = {0, 1, 0}, .scale = {2, 1, 1}},
              Line{{-0.75F, 0, 0}, {0.75F, 0, 0}, {1, 0, 0}});
  const Ink ink = ink_of(shoot());
  EXPECT_EQ(std::tuple(ink.left, ink.top, ink.right, ink.bottom), std::tuple(8, 15, 56, 17));
  world.spawn(Transform{.position = {0, 1, 1}}, MeshRenderer{.color = {0, 1, 0}});
  const Image image = shoot();
  EXPECT_GT(pixel_at(image, 10, 16).r, 200);
  EXPECT_LT(pixel_at(image, 32, 16).r, 100);
}

TEST_F(Picture, AnOverlayLineMayPassBehindTheCamera) {
  extract.overlay.lines = {{{0, -1, 0}, {0, -1, 50}}, {{0, 1, 6}, {0, 1, 50}}};
  const Ink ink = ink_of(shoot());
  EXPECT_EQ(std::tuple(ink.left, ink.top, ink.right, ink.bottom), std::tuple(31, 48, 33, 64));
}

}  // namespace
}  // namespace orrery::test
