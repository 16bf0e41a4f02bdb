// What the renderer asks of a GPU, seen through a null device. It has no compute, so the
// processor makes the lists, and each draw shows its count.

#include <orrery/world/assets/shapes.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <tests/view/render/studio.hpp>

namespace orrery::test {
namespace {

class Draws : public Studio {
 protected:
  Draws() : Studio(Gpu::null_without_compute) {}

  /// The instance count of each draw of a mesh in a pass.
  std::vector<std::uint32_t> meshes_in(std::string_view label) {
    std::vector<std::uint32_t> counts;
    for (const rhi::Pass& pass : recording.passes) {
      for (const rhi::Draw& draw : pass.draws) {
        if (pass.label.starts_with(label) && draw.indices) {
          counts.push_back(draw.instance_count);
        }
      }
    }
    return counts;
  }

  Entity cube(Vec3 position, MeshRenderer look = {}) {
    return world.spawn(Transform{.position = position}, std::move(look));
  }
};

using Counts = std::vector<std::uint32_t>;

TEST_F(Draws, InstancesOfOneMeshShareADrawWhateverTheirLook) {
  for (int index = 0; index < 3000; ++index) {
    const float shade = static_cast<float>(index) / 3000;
    cube({shade, 0, 0}, {.color = {shade, 0, 0, 1}, .metallic = shade, .emissive = {0, shade, 0}});
  }
  cube({}, {.mesh = {"builtin:sphere"}});
  world.spawn(Transform{.scale = {-1, 1, 1}}, MeshRenderer{});
  shoot();
  EXPECT_TRUE(std::ranges::is_permutation(meshes_in("scene"), Counts{3000, 1, 1}));
  EXPECT_LE(meshes_in("sun shadows").size(), 3 * 4U);
  EXPECT_EQ(renderer.stats().quality, Quality::compatibility);
  EXPECT_EQ(renderer.stats().dispatches, 0U);
  EXPECT_EQ(renderer.stats().visible_instances, 3002U);
}

TEST_F(Draws, AShapeThatWasEditedIsLetGo) {
  const auto box = [](float side) {
    return MeshRenderer{.mesh = {reference_to(polygons::Recipe({.size = {side, 1, 1}}, 0))}};
  };
  const auto model = shape_model(*assets, box(1).mesh.path.view()).value();
  const auto undrawn = model.use_count();
  const Entity edited = cube({}, box(1));
  cube({}, box(2));
  shoot();
  EXPECT_GT(model.use_count(), undrawn);

  *world.edit<MeshRenderer>(edited) = box(3);
  shoot();
  EXPECT_EQ(model.use_count(), undrawn);
  EXPECT_EQ(meshes_in("scene"), (Counts{1, 1}));
}

TEST_F(Draws, CullsOutsideEachPlaneOfTheFrustum) {
  options.viewpoint->camera.far = 20;
  for (const Vec3 outside : {Vec3{3, 0, 0}, Vec3{-3, 0, 0}, Vec3{0, 3, 0}, Vec3{0, -3, 0},
                             Vec3{0, 0, 5.5F}, Vec3{0, 0, -16}}) {
    cube(outside);
  }
  cube({2.5F, 0, 0});
  cube({}, {.visible = false});
  shoot();
  EXPECT_EQ(meshes_in("scene"), Counts{1});
  EXPECT_EQ(renderer.stats().instances, 7U);
  EXPECT_EQ(renderer.stats().triangles, 12U);
}

TEST_F(Draws, ACascadeTakesCastersTowardsTheSunAndNoOthers) {
  world.spawn(Transform{.rotation = Quat::look_along({0, -1, 0})}, Sun{});
  cube({0, 500, 0});
  cube({500, 0, 0});
  cube({0, -500, 0});
  cube({}, {.casts_shadow = false});
  shoot();
  const Counts casters = meshes_in("sun shadows");
  EXPECT_FALSE(casters.empty());
  EXPECT_EQ(casters, Counts(casters.size(), 1));
}

TEST_F(Draws, ASunWithoutShadowsNeedsNoShadowPass) {
  world.spawn(Sun{.shadows = false});
  cube({});
  shoot();
  EXPECT_FALSE(std::ranges::contains(recording.passes, "sun shadows", &rhi::Pass::label));
}

TEST_F(Draws, InstancesAreSentAgainOnlyWhenTheyChange) {
  std::vector<Entity> cubes(1000);
  world.spawn_many(cubes, MeshRenderer{});
  const auto sent = [&](const std::function<void()>& change) {
    recording.bytes_written = 0;
    change();
    draw();
    return recording.bytes_written > 100'000;
  };
  tick();
  EXPECT_TRUE(sent([&] { tick(); }));
  const std::uint32_t pipelines = recording.pipelines_created;
  EXPECT_FALSE(sent([&] { extract.fraction = 0.5F; }));
  EXPECT_FALSE(sent([&] { tick(); }));
  EXPECT_TRUE(sent([&] {
    world.edit<MeshRenderer>(cubes[7])->color.r = 0;
    tick();
  }));
  EXPECT_TRUE(sent([&] { assets = make_assets(); }));
  EXPECT_EQ(recording.pipelines_created, pipelines);
}

TEST_F(Draws, FollowsARewindAndADespawn) {
  const Entity first = cube({});
  cube({});
  tick();
  const Snapshot before = world.snapshot();
  world.despawn(first);
  shoot();
  EXPECT_EQ(meshes_in("scene"), Counts{1});
  world.restore(before);
  extract.reset(world);
  draw();
  EXPECT_EQ(meshes_in("scene"), Counts{2});
}

TEST_F(Draws, AMissingMeshIsTriedAndToldOfOnce) {
  const Entity ship = cube({}, {.mesh = {"ship.glb#0"}});
  shoot();
  world.edit<Transform>(ship)->position.x = 1;
  shoot();
  EXPECT_EQ(meshes_in("scene"), Counts{1});
  EXPECT_EQ(cooks, 1);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].contains("ship.glb#0")) << warnings[0];
}

TEST_F(Draws, ATransformThatIsNotFiniteIsLeftOut) {
  cube({std::numeric_limits<float>::quiet_NaN(), 0, 0});
  cube({std::numeric_limits<float>::infinity(), 0, 0}, {.color = {1, 1, 1, 0.5F}});
  shoot();
  EXPECT_EQ(meshes_in("scene"), Counts{});
}

TEST_F(Draws, PresentsToAWindowUnlessItIsMinimised) {
  tick();
  EXPECT_TRUE(must(renderer.draw_to_window(extract, *assets, size, options)));
  EXPECT_FALSE(must(renderer.draw_to_window(extract, *assets, {0, 0}, options)));
  EXPECT_EQ(recording.frames_presented, 1U);
}

TEST_F(Draws, ABadTargetIsAnErrorThatTheRendererSurvives) {
  tick();
  EXPECT_TRUE(fails(renderer.draw_to_image(extract, *assets, {0, 10}), "gpu_limit"));
  EXPECT_TRUE(fails(renderer.draw_to_image(extract, *assets, {99999, 10}), "gpu_limit", {"8192"}));
  const rhi::Texture stale =
      *must(device->create_texture({.usage = rhi::TextureUsage::target, .size = size}));
  EXPECT_TRUE(
      fails(renderer.draw(extract, *assets, {.texture = stale, .size = size}), "stale_gpu_handle"));
  EXPECT_EQ(draw().width, size.width);
}

/// Each camera sees as many cubes as its number.
class Cameras : public Draws {
 protected:
  Cameras() {
    options.viewpoint.reset();
    for (int number = 1; number <= 3; ++number) {
      const float x = 100.0F * static_cast<float>(number);
      cameras.push_back(world.spawn(Transform{.position = {x, 0, 5}}, Camera{},
                                    Identity{.name = format_text("Eye{}", number)}));
      for (int count = 0; count < number; ++count) {
        cube({x, 0, 0});
      }
    }
  }

  std::uint32_t chosen() {
    shoot();
    draw();
    return renderer.stats().visible_instances;
  }

  std::vector<Entity> cameras;
};

TEST_F(Cameras, TheActiveOneIsUsed) {
  world.add<ActiveCamera>(cameras[1]);
  EXPECT_EQ(chosen(), 2U);
  EXPECT_TRUE(warnings.empty());
}

TEST_F(Cameras, WithNoneActiveTheFirstIsUsedAfterOneWarning) {
  world.add<Line>(cameras[0]);
  EXPECT_EQ(chosen(), 1U);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].contains("Eye1") && warnings[0].contains("ActiveCamera")) << warnings[0];
}

TEST_F(Cameras, WithSeveralActiveTheFirstOfThoseIsUsed) {
  world.add<ActiveCamera>(cameras[2]);
  world.add<ActiveCamera>(cameras[1]);
  EXPECT_EQ(chosen(), 2U);
  EXPECT_EQ(warnings.size(), 1U);
}

TEST_F(Cameras, WithNoCameraTheWholeSceneIsFramed) {
  world.despawn_many(cameras);
  EXPECT_EQ(chosen(), 6U);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].contains("no camera")) << warnings[0];
}

}  // namespace
}  // namespace orrery::test
