#include <tests/view/render/studio.hpp>

#include <set>

namespace orrery::test {
namespace {

struct Effects : RealStudio {
  /// A square that gives off this light and reflects none.
  Entity lamp(Transform place, Vec3 light) {
    return world.spawn(
        place, MeshRenderer{.mesh = sheet, .color = {0, 0, 0}, .metallic = 1, .emissive = light});
  }

  Pixel shown_with(const PostProcess& post, int x = 32, int y = 32) {
    *world.edit<PostProcess>(air) = post;
    return pixel_at(shoot(), x, y);
  }

  AssetRef sheet = add_model("sheet", square({}));
  Entity air = world.spawn(Environment{.ambient = 0}, Sun{.intensity = 0},
                           PostProcess{.bloom = 0, .occlusion = 0});
};

TEST_F(Effects, OnlyLightBeyondTheThresholdGlows) {
  const Entity thing = lamp({.scale = {0.5F, 0.5F, 1}}, {0.45F, 0, 0});
  EXPECT_EQ(shown_with({.bloom = 1}, 40), Pixel{});
  world.edit<MeshRenderer>(thing)->emissive.x = 30;
  const Pixel near = shown_with({.bloom = 0.1F}, 38);
  EXPECT_TRUE(near.r > 60 && near.g == 0) << near;
  EXPECT_LT(shown_with({.bloom = 0.1F}, 44).r, near.r);
  EXPECT_EQ(shown_with({.bloom = 0.1F, .bloom_threshold = 100}, 38), Pixel{});
}

TEST_F(Effects, OcclusionDarkensTheSkysLightInACornerAndNothingElse) {
  size = {128, 128};
  world.edit<Environment>(air)->ambient = 1;
  const Entity wall =
      world.spawn(Transform{.scale = {9, 9, 1}}, MeshRenderer{.mesh = sheet, .metallic = 0});
  world.spawn(Transform{.position = {-1.5F, 0, 0.5F}, .scale = {1, 9, 1}}, MeshRenderer{});
  const auto loss = [&](int x) {
    return shown_with({.occlusion = 0}, x, 64).brightness() - shown_with({}, x, 64).brightness();
  };
  for (const Antialiasing smoothing : {Antialiasing::msaa, Antialiasing::taa}) {
    options.antialiasing = smoothing;
    EXPECT_GT(loss(35), 10);
    EXPECT_EQ(loss(100), 0);
  }
  world.edit<Environment>(air)->ambient = 0;
  world.edit<MeshRenderer>(wall)->emissive = {0.5F, 0.5F, 0.5F};
  EXPECT_EQ(loss(35), 0);
}

TEST_F(Effects, EachCurveAndGradeDoesWhatItSays) {
  const Entity thing = lamp({.scale = {9, 9, 1}}, {0.5F, 0.18F, 0.05F});
  const PostProcess plain{.tone_mapping = ToneMapping::none, .bloom = 0};
  const auto with = [&](auto PostProcess::* field, auto value, int x = 32) {
    PostProcess post = plain;
    post.*field = value;
    return shown_with(post, x, x);
  };
  const Pixel authored = shown_with(plain);
  EXPECT_NEAR(authored.r, 188, 1);
  EXPECT_NEAR(authored.g, 118, 1);
  const Pixel grey = with(&PostProcess::saturation, 0.0F);
  EXPECT_EQ(grey.r, grey.b);
  const Pixel stark = with(&PostProcess::contrast, 1.5F);
  EXPECT_TRUE(stark.r > authored.r && stark.g == authored.g && stark.b < authored.b) << stark;
  EXPECT_EQ(with(&PostProcess::tint, Color{0, 1, 1}), (Pixel{0, authored.g, authored.b}));
  EXPECT_EQ(with(&PostProcess::lift, Vec3{0, 0, 1}).b, 255);
  EXPECT_EQ(with(&PostProcess::vignette, 0.8F), authored);
  EXPECT_LT(with(&PostProcess::vignette, 0.8F, 0).r, 110);

  world.edit<MeshRenderer>(thing)->emissive = {0.18F, 0.18F, 0.18F};
  EXPECT_NEAR(with(&PostProcess::tone_mapping, ToneMapping::aces).g, 118, 4);
  world.edit<MeshRenderer>(thing)->emissive = {3, 3, 3};
  EXPECT_EQ(shown_with(plain).g, 255);
  EXPECT_NEAR(with(&PostProcess::tone_mapping, ToneMapping::aces).g, 246, 2);
}

TEST_F(Effects, TaaSettlesOnAnEdgeLikeThatOfMsaa) {
  lamp({.rotation = Quat::from_euler(0, 0, 0.1F), .scale = {2, 2, 1}}, {0.5F, 0.5F, 0.5F});
  const Image multisampled = shoot();
  options.quality = Quality::high;
  const Image temporal = draw();
  EXPECT_EQ(difference(draw(), temporal), 0) << "an image owes nothing to the one before";
  std::set<int> shades;
  int error = 0;
  for (int x = 20; x < 44; ++x) {
    for (int y = 14; y < 18; ++y) {
      shades.insert(pixel_at(temporal, x, y).g / 16);
      error += std::abs(pixel_at(temporal, x, y).g - pixel_at(multisampled, x, y).g);
    }
  }
  EXPECT_GT(shades.size(), 6U);
  EXPECT_LT(error / (24 * 4), 8);
}

/// Frames as a window gets them.
struct Temporal : Effects {
  Image frame() {
    EXPECT_TRUE(renderer.draw(extract, *assets, {.texture = *target, .size = size}, options));
    return {size.width, size.height, must(device->read(*target))};
  }

  rhi::Owned<rhi::Texture> target =
      must(device->create_texture({.usage = rhi::TextureUsage::target, .size = size}));
};

TEST_F(Temporal, AMovingPatternStaysSharpAndLeavesNoTrail) {
  std::vector<Entity> bars;
  for (int index = 0; index < 6; ++index) {
    const Vec3 place{static_cast<float>(index) / 4 - 1.75F + 1.0F / 16, 0, 0};
    bars.push_back(lamp({.position = place, .scale = {2.0F / 16, 2, 1}}, {0.5F, 0.5F, 0.5F}));
  }
  lamp({.position = {0, 0, -1}, .scale = {9, 9, 1}}, {});
  Image image;
  for (int step = 0; step < 24; ++step) {
    for (const Entity bar : bars) {
      world.edit<Transform>(bar)->position.x += 1.0F / 16;
    }
    tick();
    image = frame();
  }
  // The bars are two pixels wide, from pixel 28.
  EXPECT_GT(pixel_at(image, 36, 32).g + pixel_at(image, 37, 32).g, 320);
  EXPECT_LT(pixel_at(image, 38, 32).g + pixel_at(image, 39, 32).g, 120);
  EXPECT_GE(ink_of(image).left, 26);
}

TEST_F(Temporal, ARewindForgetsTheHistory) {
  const Entity thing = lamp({.rotation = Quat::from_euler(0, 0, 0.3F)}, {0.5F, 0, 0});
  tick();
  const Snapshot start = world.snapshot();
  const Image first = frame();
  for (int step = 0; step < 5; ++step) {
    world.edit<Transform>(thing)->position.x += 0.01F;
    tick();
    frame();
  }
  world.restore(start);
  extract.reset(world);
  EXPECT_EQ(difference(frame(), first), 0);
}

}  // namespace
}  // namespace orrery::test
