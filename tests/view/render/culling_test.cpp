// The lists that the GPU makes, and what stays on it.

#include <orrery/base/core/random.hpp>
#include <tests/view/render/studio.hpp>

namespace orrery::test {
namespace {

class Culling : public RealStudio {
 protected:
  Culling() { options.antialiasing = Antialiasing::none; }

  Vec3 any(float reach) {
    const auto number = [&] { return random.range(-reach, reach); };
    return {number(), number(), number()};
  }

  Random random{11};
};

TEST_F(Culling, WhatIsBehindAWallIsLeftOutUntilTheWallGoes) {
  const Entity wall = world.spawn(Transform{.scale = {9, 9, 0.1F}}, MeshRenderer{});
  for (int index = 0; index < 100; ++index) {
    world.spawn(Transform{.position = any(1) - Vec3{0, 0, 3}}, MeshRenderer{});
  }
  shoot();
  EXPECT_EQ(renderer.stats().visible_instances, 1U);
  world.edit<MeshRenderer>(wall)->color.a = 0.5F;
  shoot();
  EXPECT_GT(renderer.stats().visible_instances, 20U);
}

TEST_F(Culling, NeverChangesAPictureAtAnyTier) {
  size = {97, 61};
  world.spawn(Transform{.rotation = Quat::look_along({1, -2, -1})}, Sun{.shadow_distance = 30});
  world.spawn(PointLight{.range = 12, .shadows = true});
  std::vector<Entity> things(1500);
  world.spawn_many(things, MeshRenderer{});
  for (std::size_t index = 0; index < things.size(); ++index) {
    const Vec3 color = abs(any(1));
    *world.edit<MeshRenderer>(things[index]) = {
        .mesh = {index % 3 == 0 ? "builtin:sphere" : "builtin:cube"},
        .color = {color.x, color.y, color.z, index % 50 == 0 ? 0.5F : 1}};
    *world.edit<Transform>(things[index]) = {any(16), Quat::look_along(any(1)),
                                             any(index % 20 == 1 ? 9 : 0.7F)};
  }
  tick();
  options.antialiasing.reset();
  extract.fraction = 0.4F;
  for (const Quality quality :
       {Quality::compatibility, Quality::low, Quality::balanced, Quality::ultra}) {
    for (std::size_t index = 0; index < things.size(); index += 2) {
      world.edit<Transform>(things[index])->position += any(1);
    }
    options.quality = quality;
    options.viewpoint->rotation = Quat::look_along(any(1));
    options.cull = true;
    const Image culled = shoot();
    EXPECT_LT(renderer.stats().visible_instances, 400U);
    EXPECT_GT(ink_of(culled).pixels, 500);
    options.cull = false;
    EXPECT_EQ(difference(draw(), culled), 0) << name_of(quality);
    EXPECT_EQ(renderer.stats().visible_instances, 1500U);
  }
}

TEST_F(Culling, TheGpuAndTheProcessorFindTheSameInstances) {
  // More bundles in one batch than the scan has threads.
  for (int index = 0; index < 12000; ++index) {
    world.spawn(Transform{.position = any(12), .scale = {0.1F, 0.1F, 0.1F}}, MeshRenderer{});
  }
  world.spawn(Sun{.shadows = false});
  options.quality = Quality::compatibility;
  const Image by_processor = shoot();
  const RenderStats counted = renderer.stats();
  options.quality = Quality::low;
  EXPECT_LE(difference(draw(), by_processor), 1);
  EXPECT_GT(renderer.stats().dispatches, 0U);
  EXPECT_EQ(renderer.stats().visible_instances, counted.visible_instances);
  EXPECT_EQ(renderer.stats().triangles, counted.triangles);
}

TEST_F(Culling, SurfacesInOnePlaneAreDrawnInTheOrderOfTheWorld) {
  const AssetRef sheet = add_model("sheet", square({.unlit = true}));
  for (int index = 0; index < 3000; ++index) {
    world.spawn(MeshRenderer{.mesh = sheet, .color = {index == 2999 ? 0.0F : 1, 1, 1}});
  }
  EXPECT_EQ(pixel_at(shoot(), 32, 32), (Pixel{0, 255, 255}));
}

TEST_F(Culling, AFarMeshHasFewerTrianglesAndTheSameOutline) {
  size = {256, 256};
  world.spawn(Transform{.scale = {3, 3, 3}}, MeshRenderer{.mesh = {"builtin:sphere"}});
  for (const Quality quality : {Quality::compatibility, Quality::high}) {
    options.quality = quality;
    std::uint64_t triangles = UINT64_MAX;
    for (const float distance : {3.0F, 12.0F, 200.0F}) {
      options.viewpoint->position.z = distance;
      const Ink ink = ink_of(shoot());
      EXPECT_LT(renderer.stats().triangles, triangles) << distance;
      triangles = renderer.stats().triangles;
      const float width = 2 * 320 * 1.5F / math::sqrt(distance * distance - 1.5F * 1.5F);
      EXPECT_NEAR(ink.right - ink.left, std::min(width, 256.0F), quality == Quality::high ? 2 : 8);
    }
  }
}

TEST_F(Culling, RandomEditsAndRewindsDrawAsAFreshRendererDoes) {
  std::vector<Entity> things;
  std::vector<std::pair<Snapshot, std::vector<Entity>>> past;
  extract.fraction = 0.5F;
  for (int round = 0; round < 24; ++round) {
    for (int edit = 0; edit < (round % 4 == 3 ? 1 : 400); ++edit) {
      const auto choice = static_cast<int>(random.range(0.0F, things.empty() ? 1.0F : 7.0F));
      const auto which =
          static_cast<std::size_t>(random.unit() * static_cast<float>(things.size()));
      if (choice < 3) {
        things.push_back(
            world.spawn(Transform{.position = any(2), .scale = any(0.2F)}, MeshRenderer{}));
      } else if (choice == 3) {
        *world.edit<Transform>(things[which]) = {.position = any(2), .scale = any(0.2F)};
      } else if (choice == 4) {
        *world.edit<MeshRenderer>(things[which]) = {.mesh = {"builtin:cone"},
                                                    .visible = edit % 2 == 0};
      } else if (choice == 5) {
        world.add<StatsOverlay>(things[which]);
        world.remove<StatsOverlay>(things[which]);
      } else {
        world.despawn(things[which]);
        things.erase(things.begin() + static_cast<std::ptrdiff_t>(which));
      }
    }
    tick();
    past.emplace_back(world.snapshot(), things);
    if (round % 7 == 6) {
      world.restore(past[round / 2].first);
      things = past[round / 2].second;
      extract.reset(world);
    }
    const Image kept = draw();
    if (round % 4 == 3 || round % 7 == 6) {
      ASSERT_EQ(
          difference(kept,
                     must(Renderer(*device, Log()).draw_to_image(extract, *assets, size, options))),
          0)
          << round;
    }
  }
}

struct Residence : NullStudio {
  /// Draws as to a window.
  const RenderStats& frame() {
    tick();
    EXPECT_TRUE(renderer.draw_to_window(extract, *assets, size, options));
    EXPECT_TRUE(renderer.finish());
    return renderer.stats();
  }
};

TEST_F(Residence, OnlyThePageOfAChangedInstanceIsSent) {
  std::vector<Entity> things(20000);
  world.spawn_many(things, MeshRenderer{});
  tick();
  EXPECT_EQ(frame().instances_sent, 20000U);
  EXPECT_EQ(frame().instances_sent, 0U);
  world.edit<Transform>(things[5000])->position.x = 1;
  EXPECT_EQ(frame().instances_sent, 1024U);
  EXPECT_EQ(frame().instances_sent, 1024U) << "once more, to end its movement";
  EXPECT_EQ(frame().instances_sent, 0U);
}

TEST_F(Residence, NoMeshPipelineIsCompiledWhenAMeshComesIntoViewOrALight) {
  world.spawn(Sun{});
  world.spawn(PointLight{.shadows = true});
  world.spawn(MeshRenderer{});
  const Entity far =
      world.spawn(Transform{.position = {0, 0, 5000}},
                  MeshRenderer{.mesh = add_model("leaf", square({.alpha_mode = AlphaMode::mask}))});
  EXPECT_TRUE(frame().loading);
  const std::uint32_t pipelines = recording.pipelines_created;
  world.edit<Transform>(far)->position.z = 1;
  mark_teleport(world, far);
  EXPECT_FALSE(frame().loading);
  EXPECT_EQ(recording.pipelines_created, pipelines);
}

TEST_F(Residence, TheSkyIsFilteredOnlyOnceThereIsAMeshToLight) {
  frame();
  EXPECT_FALSE(std::ranges::contains(recording.passes, "sky light", &rhi::Pass::label));
  world.spawn(MeshRenderer{});
  frame();
  EXPECT_TRUE(std::ranges::contains(recording.passes, "sky light", &rhi::Pass::label));
}

TEST_F(Residence, TheGraphDropsAnEffectThatIsAtZero) {
  world.spawn(MeshRenderer{});
  world.spawn(PostProcess{.bloom = 0});
  frame();
  const Value graph = renderer.graph();
  EXPECT_TRUE(std::ranges::contains(graph["dropped"].items(), Value("bloom bright")));
  EXPECT_TRUE(std::ranges::contains(recording.passes, "gtao", &rhi::Pass::label));
  EXPECT_FALSE(std::ranges::contains(recording.passes, "bloom bright", &rhi::Pass::label));
}

}  // namespace
}  // namespace orrery::test
