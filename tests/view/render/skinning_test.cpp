#include <orrery/view/render/sight.hpp>
#include <orrery/world/pose/pose.hpp>
#include <tests/support/arm.hpp>
#include <tests/view/render/studio.hpp>

namespace orrery::test {
namespace {

template <class Base>
struct WithArms : Base {
  WithArms() {
    this->add_model("arm.glb", arm_model());
    this->services->provide(std::shared_ptr<Assets>(std::shared_ptr<void>(), this->assets.get()));
  }

  /// Its mesh and its Animator are on one entity.
  Entity add_arm(Vec3 position, const char* clip, double phase) {
    const Entity arm = this->world.spawn(Transform{position}, MeshRenderer{.mesh = {"arm.glb#0"}},
                                         Animator{.loop = false}, MorphWeights{{0}});
    this->world.add(arm, DeformedMesh{arm, sleeve});
    this->world.add(arm, AnimatorProgress{{{.name = clip, .phase = phase}}});
    return arm;
  }
  void set_phase(Entity arm, double phase) {
    this->world.template edit<AnimatorProgress>(arm)->motions.edit()[0].phase = phase;
  }
  Image frame() {
    return must(
        this->renderer.draw_and_read(this->extract, *this->assets, this->size, this->options));
  }
};

using Skinning = WithArms<RealStudio>;
using SkinningCosts = WithArms<NullStudio>;

TEST_F(Skinning, EachTierDrawsWhatTheProcessorMakesOfThePoseWithItsShadow) {
  world.spawn(Transform{.position = {0, 0, -1}, .scale = {8, 8, 0.1F}},
              MeshRenderer{.casts_shadow = false});
  world.spawn(Transform{.rotation = Quat::look_along({-0.5F, 0, -1})}, Sun{});
  const Entity arm = add_arm({0, -1, 0}, "Bend", 0.8);
  world.edit<MorphWeights>(arm)->weights = {0.4F};
  world.edit<MeshRenderer>(arm)->color = {1, 0.2F, 0.2F};
  tick();
  ModelAsset baked = arm_model();
  baked.meshes = {*pose::posed_mesh(world, arm, "arm.glb#0")};
  EXPECT_GT(baked.meshes[0].bounds.high.x, 0.8F);
  const AssetRef still = add_model("baked.glb", baked);
  for (const Quality quality : {Quality::high, Quality::low, Quality::compatibility}) {
    options.quality = quality;
    options.antialiasing = Antialiasing::none;
    world.edit<MeshRenderer>(arm)->mesh = {"arm.glb#0"};
    const Image skinned = shoot();
    EXPECT_EQ(renderer.stats().skinned_vertices, quality == Quality::compatibility ? 0U : 6U);
    world.remove<DeformedMesh>(arm);
    EXPECT_GT(difference(shoot(), skinned), 50);
    world.edit<MeshRenderer>(arm)->mesh = still;
    EXPECT_LE(difference(shoot(), skinned), 2) << name_of(quality);
    world.add(arm, DeformedMesh{arm, sleeve});
  }
  EXPECT_TRUE(warnings.empty());
}

TEST_F(Skinning, AMeshThatItsJointsCarryIntoViewIsNotCulledAndIsPicked) {
  const Entity arm = add_arm({-6, -1, 0}, "East", 0);
  EXPECT_EQ(ink_of(shoot()).pixels, 0);
  set_phase(arm, 1);
  const Ink ink = ink_of(shoot());
  EXPECT_NEAR(ink.left, 29, 1);
  EXPECT_NEAR(ink.right, 35, 1);
  const std::optional<Hit> hit = pick(world, *options.viewpoint, size, {32, 32});
  EXPECT_EQ(hit.value_or(Hit()).entity, arm);
}

TEST_F(Skinning, APoseIsBlendedBetweenTicks) {
  options.antialiasing = Antialiasing::none;
  size = {192, 192};
  const Entity arm = add_arm({-1, -1, 0}, "East", 0);
  tick();
  frame();
  for (int step = 1; step <= 2; ++step) {
    set_phase(arm, step / 6.0);
    tick();
    for (const float fraction : {0.0F, 0.5F, 1.0F}) {
      extract.fraction = fraction;
      EXPECT_NEAR(ink_of(frame()).left, 48 * (static_cast<float>(step) + fraction) - 10, 1);
    }
  }
}

TEST_F(Skinning, UnderTaaAJointsMotionLooksLikeThatOfATransform) {
  const auto play = [&](bool by_joint) {
    const Entity arm = add_arm({-1.5F, -1, 0}, "East", 0);
    extract.reset(world);
    renderer = Renderer(*device, Log());
    Image image;
    for (int step = 0; step < 12; ++step) {
      const float way = static_cast<float>(step) * 0.11F;
      set_phase(arm, by_joint ? way / 6 : 0);
      world.edit<Transform>(arm)->position.x = by_joint ? -1.5F : way - 1.5F;
      tick();
      image = frame();
    }
    world.despawn(arm);
    return image;
  };
  options.antialiasing = Antialiasing::taa;
  options.viewpoint->position.z = 2;
  EXPECT_LE(difference(play(true), play(false)), 6);
}

TEST_F(SkinningCosts, InstancesShareTheirMeshAndFarOnesArePosedLess) {
  size = {640, 360};
  std::vector<Entity> arms;
  const auto posed_in_eight_ticks = [&](float distance) {
    options.viewpoint->position.z = distance;
    std::uint32_t posed = 0;
    for (int step = 0; step < 24; ++step) {
      std::ranges::for_each(arms, [&](Entity arm) { set_phase(arm, step / 24.0); });
      tick();
      recording.passes.clear();
      frame();
      posed += step >= 16 ? renderer.stats().posed : 0;
    }
    return posed;
  };
  arms.push_back(add_arm({}, "Bend", 0));
  EXPECT_EQ(posed_in_eight_ticks(5), 8U);
  const RenderStats alone = renderer.stats();
  while (arms.size() < 40) {
    arms.push_back(add_arm({}, "Bend", 0));
  }
  EXPECT_EQ(posed_in_eight_ticks(5), 320U);
  EXPECT_EQ(renderer.stats().draw_calls, alone.draw_calls);
  EXPECT_EQ(renderer.stats().dispatches, alone.dispatches);
  const auto place_of = [&](std::string_view label) {
    return std::ranges::find(recording.passes, label, &rhi::Pass::label);
  };
  EXPECT_LT(place_of("skin"), place_of("sun shadows"));
  EXPECT_LT(place_of("skin"), place_of("scene"));
  EXPECT_EQ(posed_in_eight_ticks(200), 40U);
  EXPECT_LE(renderer.stats().skinned_vertices, 10U * 6);
  draw();
  EXPECT_EQ(renderer.stats().posed, 40U) << "an image is exact";
}

}  // namespace
}  // namespace orrery::test
