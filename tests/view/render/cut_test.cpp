#include <orrery/world/pose/components.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/visual/cutting.hpp>
#include <tests/view/render/darkroom.hpp>

namespace orrery::test {
namespace {

/// Seen without perspective, with 32 pixels to the metre. Meshes glow green, and caps red.
struct Cuts : Darkroom {
  Cuts() {
    options.viewpoint->camera.projection = Projection::orthographic;
    options.viewpoint->camera.height = 4;
  }

  Entity add_block(Vec3 center, Vec3 sides, const char* group = "") {
    const Entity block =
        add_box(center, sides,
                {.color = {0, 0, 0}, .metallic = 1, .roughness = 1, .emissive = {0, 0.8F, 0}});
    world.add(block,
              Cuttable{.group = group, .cap_color = {0, 0, 0}, .cap_emissive = {0.8F, 0, 0}});
    return block;
  }
  static int green_pixels(const Image& image) {
    return find_spot(image, [](Pixel it) { return it.g > it.r + 60; }).pixels;
  }
};

TEST_F(Cuts, AHoleGoesRightThroughAndADentHasACapAtEveryTier) {
  add_block({}, {2, 2, 1});
  const Entity cutter = world.spawn(Cutter{.size = {1, 0.5F, 2}});
  for (const Quality quality : {Quality::high, Quality::compatibility}) {
    options.quality = quality;
    world.edit<Transform>(cutter)->position = {};
    const Image hole = shoot();
    EXPECT_EQ(green_pixels(hole), 64 * 64 - 32 * 16);
    EXPECT_EQ(find_spot(hole, is_red).pixels, 0);
    world.edit<Transform>(cutter)->position = {1, 0, 1};
    const Image dent = shoot();
    EXPECT_EQ(green_pixels(dent), 64 * 64 - 16 * 16);
    EXPECT_EQ(find_spot(dent, is_red).pixels, 16 * 16) << "none of the cutter's face is in the air";
  }
  EXPECT_EQ(green_pixels(draw_without(RenderEffect::cuts)), 64 * 64);
}

TEST_F(Cuts, RoundCuttersLeaveCapsOfTheirShapeThatAreLitAndHideWhatIsInside) {
  const Entity block = add_block({}, {2, 2, 2});
  add_box({0, 0, 0.2F}, {0.2F, 0.2F, 0.2F}, {.emissive = {0, 0, 1}});
  const Entity cutter =
      world.spawn(Transform{.position = {0, 0, 1}}, Cutter{.shape = CutterShape::sphere});
  EXPECT_NEAR(find_spot(shoot(), is_red).pixels, math::pi_f * 16 * 16, 12);
  world.edit<Cutter>(cutter)->shape = CutterShape::cylinder;
  EXPECT_EQ(find_spot(shoot(), is_red).pixels, 32 * 32);
  *world.edit<Cuttable>(block) = {.cap_color = {1, 0, 0}, .cap_roughness = 1};
  add_sun({-0.6F, 0, -1}, {.shadows = false});
  const Image lit = shoot();
  EXPECT_NEAR(light_at(lit, {-0.26F, 0, 0}).x, 3 / math::pi_f * 0.96F, 0.03F) << "it faces the sun";
  EXPECT_LT(light_at(lit, {0.4F, 0, 0}).x, 0.2F);
}

TEST_F(Cuts, OverlappingCuttersAndOverlappingMeshesLeaveOneSolid) {
  add_block({}, {2, 2, 2});
  add_block({0, 0, -0.5F}, {1, 1, 0.5F});
  world.spawn(Transform{.position = {0, 0, 1}}, Cutter{});
  const Entity second = world.spawn(Transform{.position = {0, 0, 0.3F}}, Cutter{});
  EXPECT_EQ(find_spot(shoot(), is_red).pixels, 32 * 32);
  *world.edit<Transform>(second) = {.position = {0, 0, -0.5F}, .scale = {1, 1, 3}};
  const Image through = shoot();
  EXPECT_EQ(find_spot(through, is_red).pixels, 0);
  EXPECT_EQ(green_pixels(through), 64 * 64 - 32 * 32);
}

TEST_F(Cuts, ACutterTakesOnlyItsGroupsAndItsPassesAndReachesChildren) {
  add_block({-1, 0, 0}, {1, 1, 1}, "stone");
  const Entity holder = world.spawn(Transform{}, Cuttable{.group = "ice"});
  const Entity ice =
      add_box({1, 0, 0}, {1, 1, 1}, {.color = {0, 0, 0, 0.9F}, .emissive = {0, 0.8F, 0}});
  ASSERT_TRUE(set_parent(world, ice, holder));
  const Entity entity = world.spawn(Cutter{.size = {4, 0.5F, 4}});
  const auto left = [&](const Cutter& cutter) {
    world.edit<Cutter>(entity)->groups = cutter.groups;
    world.edit<Cutter>(entity)->opaque = cutter.opaque;
    world.edit<Cutter>(entity)->transparent = cutter.transparent;
    const Image image = shoot();
    return std::pair(light_at(image, {-1, 0, 0}).y > 0.5F, light_at(image, {1, 0, 0}).y > 0.5F);
  };
  EXPECT_EQ(left({}), std::pair(false, false));
  EXPECT_EQ(left({.groups = {"ice"}}), std::pair(true, false));
  EXPECT_EQ(left({.groups = {"stone", "wood"}}), std::pair(false, true));
  EXPECT_EQ(left({.opaque = false}), std::pair(true, false));
  EXPECT_EQ(left({.transparent = false}), std::pair(false, true));

  world.edit<Cuttable>(holder)->cap_emissive = {0.8F, 0, 0};
  *world.edit<Cutter>(entity) = {};
  world.edit<Transform>(entity)->position = {1, 0.5F, 0.5F};
  EXPECT_EQ(find_spot(shoot(), is_red).pixels, 32 * 16) << "a transparent mesh has a cap too";
}

TEST_F(Cuts, LightPassesThroughAHoleUnlessTheCutterSaysOtherwise) {
  add_box({0, 0, -2.5F}, {20, 20, 1});
  add_block({-1, 0, 0}, {1.5F, 1.5F, 0.1F});
  const Entity cutter =
      world.spawn(Transform{.position = {-1, 0, 0}},
                  Cutter{.shape = CutterShape::sphere, .size = {0.8F, 0.8F, 0.8F}});
  add_sun({1, 0, -1}, {});
  const Image image = shoot();
  EXPECT_GT(light_at(image, {1, 0, -2}).x, 0.5F);
  EXPECT_EQ(light_at(image, {1, 0.6F, -2}).x, 0);
  world.edit<Cutter>(cutter)->shadows = false;
  const Image kept = shoot();
  EXPECT_EQ(light_at(kept, {1, 0, -2}).x, 0);
  EXPECT_GT(light_at(kept, {-1, 0, -2}).x, 0.5F) << "the camera still sees through";
}

TEST_F(Cuts, ADeformedMeshIsCutWhereItsPoseHasIt) {
  services->provide(std::shared_ptr<Assets>(std::shared_ptr<void>(), assets.get()));
  const AssetRef mesh = with_material("cube", {});
  ModelAsset& model = models.begin()->second;
  MorphTarget& target = model.meshes[0].targets.emplace_back();
  for (std::uint32_t vertex = 0; vertex < model.meshes[0].vertices.size(); ++vertex) {
    target.offsets.push_back({vertex, {1, 0, 0}});
  }
  model.nodes[0].morph_weights = {0};
  const Entity block = add_block({}, {1, 1, 1});
  world.edit<MeshRenderer>(block)->mesh = mesh;
  world.add(block, MorphWeights{{0}});
  world.add(block, DeformedMesh{block, 0});
  world.spawn(Transform{.position = {1.5F, 0, 0.5F}}, Cutter{.size = {1, 2, 1}});
  EXPECT_EQ(find_spot(shoot(), is_red).pixels, 0);
  world.edit<MorphWeights>(block)->weights = {1};
  const Image image = shoot();
  EXPECT_EQ(find_spot(image, is_red).pixels, 16 * 32);
  EXPECT_EQ(green_pixels(image), 16 * 32);
}

}  // namespace
}  // namespace orrery::test
