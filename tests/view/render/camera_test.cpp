#include <tests/view/render/studio.hpp>

namespace orrery::test {
namespace {

struct Shots : RealStudio {
  Shots() { options.viewpoint.reset(); }

  /// A camera far from the others, which sees only this colour.
  Entity camera_on(Color color) {
    place.x += 1000;
    world.spawn(Transform{.position = place, .scale = {50, 50, 50}},
                MeshRenderer{.mesh = sheet, .color = color});
    return world.spawn(Transform{.position = place + Vec3{0, 0, 5}}, Camera{.far = 20});
  }

  Vec3 place;
  AssetRef sheet = add_model("sheet", square({.unlit = true}));
};

TEST_F(Shots, AnOrthographicCameraShowsNearAndFarAlike) {
  world.spawn(Camera{.projection = Projection::orthographic, .height = 4});
  const Entity thing = world.spawn(MeshRenderer{.mesh = sheet});
  for (const float depth : {1.0F, 900.0F}) {
    world.edit<Transform>(thing)->position = {1, 0, -depth};
    const Ink ink = ink_of(shoot());
    EXPECT_EQ(std::tuple(ink.left, ink.top, ink.right, ink.bottom), std::tuple(40, 24, 56, 40));
  }
}

TEST_F(Shots, ViewportsSplitTheScreenAndCoverEachOtherInOrder) {
  size = {65, 32};
  world.add(camera_on({0, 0, 1}), Viewport{{0.4F, 0}, {0.6F, 0.5F}, 1});
  world.add(camera_on({1, 0, 0}), Viewport{.to = {0.5F, 1}});
  world.add(camera_on({0, 1, 0}), Viewport{.from = {0.5F, 0}, .to = {1, 0.75F}});
  const Image image = shoot();
  EXPECT_EQ(pixel_at(image, 32, 20), (Pixel{255, 0, 0}));
  EXPECT_EQ(pixel_at(image, 33, 20), (Pixel{0, 255, 0}));
  EXPECT_EQ(pixel_at(image, 32, 8), (Pixel{0, 0, 255}));
  EXPECT_EQ(pixel_at(image, 50, 28), Pixel{});
  camera_on({1, 1, 0});
  EXPECT_EQ(pixel_at(shoot(), 50, 28), (Pixel{255, 255, 0}));
  EXPECT_TRUE(warnings.empty());
}

TEST_F(Shots, AMaterialShowsWhatACameraSeesInTheSameFrame) {
  project.write("tv.material",
                R"({"kind": "material", "version": 1, "unlit": true, "render_texture": "tv"})");
  const Entity lens = camera_on({0.214F, 0, 1});
  world.add(lens, RenderTexture{"tv", 8, 8});
  world.spawn(Transform{.position = {0, 0, 2}}, Camera{.far = 20});
  world.spawn(MeshRenderer{.mesh = sheet, .material = {"tv.material"}});
  const Pixel shown = pixel_at(shoot(), 32, 32);
  EXPECT_TRUE(std::abs(shown.r - 127) <= 1 && shown.g == 0 && shown.b == 255) << shown;

  // It may look at its own picture.
  world.edit<Transform>(lens)->position = {0, 0, 0.5F};
  EXPECT_EQ(pixel_at(shoot(), 32, 32), Pixel{});
  EXPECT_TRUE(warnings.empty());
  world.despawn(lens);
  EXPECT_EQ(pixel_at(shoot(), 32, 32), (Pixel{255, 0, 255}));
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].contains("'tv'")) << warnings[0];
}

TEST_F(Shots, TheStatsOverlayFollowsItsComponent) {
  size = {640, 360};
  const Entity eye = world.spawn(Camera{});
  EXPECT_EQ(ink_of(shoot()).pixels, 0);
  world.add<StatsOverlay>(eye);
  EXPECT_GT(ink_of(shoot()).pixels, 300);
}

}  // namespace
}  // namespace orrery::test
