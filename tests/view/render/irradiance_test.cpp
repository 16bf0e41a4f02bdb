#include <orrery/world/visual/probes.hpp>
#include <tests/view/render/darkroom.hpp>

namespace orrery::test {
namespace {

/// A closed room from -2 to 2 across and from 0 to 3 up, with walls 10 cm thick.
struct Room : Darkroom {
  Room() {
    size = {64, 64};
    const MeshRenderer white{.color = {0.6F, 0.6F, 0.6F}, .roughness = 1};
    walls = {add_box({-2.05F, 1.5F, 0}, {0.1F, 3.2F, 4.2F}, white),
             add_box({2.05F, 1.5F, 0}, {0.1F, 3.2F, 4.2F}, white),
             add_box({0, 1.5F, -2.05F}, {4.2F, 3.2F, 0.1F}, white),
             add_box({0, 1.5F, 2.05F}, {4.2F, 3.2F, 0.1F}, white),
             add_box({0, -0.05F, 0}, {4.2F, 0.1F, 4.2F}, white),
             add_box({0, 3.05F, 0}, {4.2F, 0.1F, 4.2F}, white)};
    look({0, 2, 1.9F}, {0, 0.5F, -1}, 1.7F);
  }

  /// It lights a patch of the left wall, and nothing else.
  Entity add_spot() {
    return world.spawn(Transform{{0, 1.5F, -0.5F}, Quat::look_along({-1, 0, 0})},
                       SpotLight{.intensity = 40, .angle = 0.55F, .shadows = true});
  }

  std::vector<Entity> walls;
  Entity volume =
      world.spawn(Transform{.position = {0, 1.5F, 0}}, IrradianceVolume{.size = {4, 3, 4}});
};

TEST_F(Room, ARedWallTintsTheFloorAndMostWhereItIsNear) {
  world.edit<MeshRenderer>(walls[0])->color = {0.8F, 0.02F, 0.02F};
  add_spot();
  const Image image = shoot();
  const Vec3 near = light_at(image, {-1.4F, 0, -0.5F});
  EXPECT_GT(near.x, 0.05F);
  EXPECT_GT(near.x, 8 * near.y);
  EXPECT_GT(near.x, 1.5F * light_at(image, {1.5F, 0, -0.5F}).x);
  EXPECT_EQ(light_at(draw_without(RenderEffect::global_illumination), {-1.4F, 0, -0.5F}), Vec3());
}

TEST_F(Room, GlowingWallsAddUpToTheSeriesOfTheirBounces) {
  for (const Entity wall : walls) {
    world.edit<MeshRenderer>(wall)->emissive = {0.2F, 0.2F, 0.2F};
  }
  const Image image = shoot();
  for (const Vec3 point : {Vec3{0, 0, -1}, Vec3{-2, 1, -1.5F}, Vec3{1.9F, 0.1F, -2}}) {
    EXPECT_NEAR(light_at(image, point).y, 0.2F / (1 - 0.6F), 0.025F);
  }
}

TEST_F(Room, ATexturesColourBounces) {
  ModelAsset poster = square({.metallic = 0, .base_color_texture = {.texture = 0}});
  poster.textures = {{1, 1, true, {{0, 230, 0, 255}}}};
  world.spawn(Transform{{-1.99F, 1.5F, 0}, Quat::look_along({-1, 0, 0}), {4, 3, 1}},
              MeshRenderer{.mesh = add_model("poster.glb", poster)});
  add_spot();
  const Vec3 floor = light_at(shoot(), {-1.4F, 0, -0.5F});
  EXPECT_GT(floor.y, 0.05F);
  EXPECT_LT(floor.x, 0.005F);
}

TEST_F(Room, NoLightLeaksThroughItsWallsWhereverTheProbesFall) {
  world.edit<Environment>(sky)->ambient = 20;
  add_box({0, -0.6F, 0}, {40, 1, 40});
  world.spawn(Transform{.position = {3, 1, 0}}, PointLight{.intensity = 200, .shadows = true});
  world.spawn(Transform{.position = {0, 1, -3}}, PointLight{.intensity = 200, .shadows = true});
  *world.edit<IrradianceVolume>(volume) = {.size = {8, 6, 8}, .spacing = 1.1F};
  for (const float turn : {0.0F, 0.5F}) {
    world.edit<Transform>(volume)->rotation =
        Quat::from_axis_angle(normalize(Vec3{0.3F, 1, 0.1F}), turn);
    EXPECT_EQ(find_spot(shoot(), [](Pixel it) { return it.brightness() > 3; }).pixels, 0) << turn;
  }
  EXPECT_GT(light_at(draw_without(RenderEffect::global_illumination), {0, 0, -1}).z, 0.9F);
  world.despawn(walls[1]);
  EXPECT_GT(light_at(shoot(), {-1.5F, 0, -1}).z, 0.5F);
}

TEST_F(Room, ItsOutsideKeepsTheSkysLight) {
  world.edit<Environment>(sky)->ambient = 1;
  look({6, 2, 0}, {2.1F, 1.5F, 0});
  tick();
  EXPECT_LE(difference(draw(), draw_without(RenderEffect::global_illumination)), 1);
}

TEST_F(Room, FramesFollowALightThatChangesAndSettleOnWhatAnImageHas) {
  const Entity spot = add_spot();
  tick();
  const float before = light_at(frame(), {1, 0, -1}).x;
  EXPECT_GT(before, 0.03F) << "the first frame has it whole";
  world.edit<SpotLight>(spot)->color = {0, 0, 1};
  tick();
  frame();
  frame();
  const Vec3 soon = light_at(frame(), {1, 0, -1});
  EXPECT_LT(soon.x, 0.9F * before);
  EXPECT_GT(soon.x, 0.2F * before) << "it does not jump";
  int frames = 0;
  for (; has_pass("irradiance rays") && frames < 100; ++frames) {
    frame();
  }
  EXPECT_LT(frames, 100) << "it rests once it has settled";
  EXPECT_LE(difference(frame(), draw()), 4);
}

}  // namespace
}  // namespace orrery::test
