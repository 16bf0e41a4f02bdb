// The deferred path, upscaling, and which effects a frame has.

#include <orrery/world/visual/cutting.hpp>
#include <orrery/world/visual/effects.hpp>
#include <orrery/world/visual/probes.hpp>
#include <tests/view/render/darkroom.hpp>

#include <algorithm>

namespace orrery::test {
namespace {

/// Something for every effect but meshlets.
void add_everything(World& world, const AssetRef& glass, const AssetRef& varnished) {
  world.spawn(Transform{.rotation = Quat::look_along({-0.4F, -1, -0.5F})},
              Sun{.shadow_distance = 12, .angular_radius = 0.03F, .caustics = true});
  world.spawn(Transform{.position = {-1, 1.5F, 1}}, PointLight{.intensity = 2, .shadows = true});
  world.spawn(Transform{.position = {0, -0.5F, 0}, .scale = {8, 1, 8}},
              MeshRenderer{.color = {0.4F, 0.4F, 0.4F}, .roughness = 0.15F});
  world.spawn(Transform{.position = {-1.2F, 0.5F, 0}},
              MeshRenderer{.color = {0.8F, 0.2F, 0.1F}, .emissive = {0, 0, 0.1F}}, Cuttable{});
  world.spawn(Transform{.position = {-0.8F, 1, 0.5F}}, Cutter{.shape = CutterShape::sphere});
  world.spawn(Transform{.position = {0, 0.5F, -1}},
              MeshRenderer{.mesh = {"builtin:sphere"}, .metallic = 1, .roughness = 0.3F});
  world.spawn(Transform{.position = {0.2F, 0.5F, 1}}, MeshRenderer{.mesh = glass});
  world.spawn(Transform{.position = {1.3F, 0.5F, 0}}, MeshRenderer{.mesh = varnished});
  world.spawn(Transform{{1, 0, 1.5F}, Quat::look_along({0, -1, 0})},
              Decal{.color = {0, 0.5F, 0}, .roughness = 1});
  world.spawn(Transform{.position = {0, 1, 0}}, ReflectionProbe{.size = {8, 2, 8}},
              IrradianceVolume{.size = {6, 2, 6}, .spacing = 2});
  world.spawn(ScreenReflections{}, VolumetricFog{.density = 0.01F, .distance = 12});
}

const Material clear_glass{
    .metallic = 0, .roughness = 0, .layers = {.transmission = 1, .thickness = 1}};
const Material blue_varnish{.base_color = {0, 0, 0.5F}, .metallic = 0, .layers = {.clearcoat = 1}};

using Paths = Darkroom;

TEST_F(Paths, DeferredGivesTheForwardPictureWithEveryEffect) {
  world.edit<Environment>(sky)->ambient = 1;
  options.background.reset();
  add_everything(world, with_material("sphere", clear_glass),
                 with_material("sphere", blue_varnish));
  look({0, 2, 4}, {0, 0.3F, 0});
  const Image forward = shoot();
  EXPECT_FALSE(has_pass("deferred light"));
  world.spawn(Rendering{.path = RenderPath::deferred});
  const Image deferred = shoot();
  EXPECT_TRUE(has_pass("deferred light"));
  EXPECT_LT(mean_difference(deferred, forward), 0.25);
  int unlike = 0;
  for (std::size_t index = 0; index < forward.pixels.size(); ++index) {
    unlike += std::abs(forward.pixels[index] - deferred.pixels[index]) > 8 ? 1 : 0;
  }
  EXPECT_LT(unlike, 128 * 128 * 3 / 200);
  EXPECT_TRUE(warnings.empty());
}

TEST_F(Paths, UpscalingRecoversDetailThatNoFrameOfItsHas) {
  // Bars two pixels wide, so one at half the size.
  for (int bar = -12; bar < 12; ++bar) {
    world.spawn(Transform{{static_cast<float>(bar) / 8, 0, 0},
                          Quat::from_axis_angle({0, 0, 1}, 0.1F),
                          {0.0625F, 3, 0.001F}},
                MeshRenderer{.color = {0, 0, 0}, .emissive = {0.8F, 0.8F, 0.8F}});
  }
  options.antialiasing = Antialiasing::taa;
  const Image native = shoot();
  options.scale = 0.5F;
  const Image first = frame();
  const Image upscaled = draw();
  EXPECT_EQ(renderer.stats().scale, 0.5F);
  EXPECT_TRUE(has_pass("upscale"));
  EXPECT_EQ(std::pair(upscaled.width, upscaled.height), std::pair(128U, 128U));
  EXPECT_LT(mean_difference(upscaled, native), 0.35 * mean_difference(first, native));
}

TEST_F(Paths, UpscalingKeepsALineThatMostOfItsFramesMiss) {
  add_box({0.02F, 0, 0}, {0.025F, 3, 0.001F}, {.color = {0, 0, 0}, .emissive = {0.8F, 0.8F, 0.8F}});
  options.antialiasing = Antialiasing::taa;
  options.scale = 0.5F;
  tick();
  for (int count = 0; count < 48; ++count) {
    const Image image = frame();
    EXPECT_TRUE(count < 24 || light_at(image, {0.02F, 0, 0}).x > 0.2F) << count;
  }
}

TEST_F(Paths, AnUpscaledThingThatMovesLeavesNoTrail) {
  const Entity block = add_box({-1.5F, 0, 0}, {0.5F, 0.5F, 0.01F}, {.emissive = {0.8F, 0, 0}});
  options.antialiasing.reset();
  world.spawn(Rendering{.scale = 0.5F});
  for (int step = 0; step < 20; ++step) {
    world.edit<Transform>(block)->position.x += 0.1F;
    tick();
    frame();
  }
  const Spot spot = find_spot(frame(), is_red);
  EXPECT_LT(length(spot.middle - pixel_of({0.5F, 0, 0})), 1.5F);
  EXPECT_NEAR(spot.pixels, 17 * 17, 70);
}

template <class Base>
struct WithEverything : Base {
  WithEverything() {
    add_everything(this->world, this->add_model("glass.glb", square(clear_glass)),
                   this->add_model("varnish.glb", square(blue_varnish)));
    this->world.spawn(Rendering{.path = RenderPath::deferred, .scale = 0.7F});
    this->tick();
  }

  Value effects_at(Quality quality) {
    this->options.quality = quality;
    this->draw();
    return this->renderer.stats().to_value()["effects"];
  }
};

struct WithoutCompute : Studio {
  WithoutCompute() : Studio(Gpu::null_without_compute) {}
};

using EffectTiers = WithEverything<NullStudio>;
using EffectsWithoutCompute = WithEverything<WithoutCompute>;

TEST_F(EffectTiers, EachTierHasItsOwnAndSaysWhyItLacksTheRest) {
  for (const auto& [quality, count] : {std::pair(Quality::compatibility, 2),
                                       {Quality::low, 4},
                                       {Quality::balanced, 7},
                                       {Quality::high, 12},
                                       {Quality::ultra, 12}}) {
    const Value effects = effects_at(quality);
    EXPECT_EQ(std::ranges::count_if(effects.members(),
                                    [](const Member& it) { return it.value["on"].as_boolean(); }),
              count);
    EXPECT_EQ(effects.members().size(), 12U);
  }
  EXPECT_EQ(effects_at(Quality::balanced)["caustics"]["reason"].as_string(),
            "it starts at the quality 'high'");
  EXPECT_TRUE(warnings.empty());
}

TEST_F(EffectTiers, OneThatIsSwitchedOffHasNoPassesLeft) {
  const auto count_passes = [&](std::string_view start) {
    recording.passes.clear();
    must(renderer.draw_to_image(extract, *assets, size, options));
    return std::ranges::count_if(recording.passes,
                                 [&](const rhi::Pass& it) { return it.label.starts_with(start); });
  };
  using enum RenderEffect;
  for (const auto& [effect, start] : {std::pair(cuts, "cut "),
                                      {decals, "decal "},
                                      {upscaling, "upscale"},
                                      {deferred, "deferred "},
                                      {glass, "glass"},
                                      {reflection_probes, "probe "},
                                      {reflections, "reflections"},
                                      {volumetric_fog, "fog "},
                                      {global_illumination, "irradiance "},
                                      {caustics, "caustic "}}) {
    options.without = {};
    EXPECT_GT(count_passes(start), 0) << start;
    options.without.set(effect);
    EXPECT_EQ(count_passes(start), 0) << start;
    EXPECT_EQ(renderer.stats().to_value()["effects"][name_of(effect)]["reason"].as_string(),
              "it is switched off");
  }
}

TEST_F(EffectTiers, NothingIsCompiledWhenTheyComeIntoView) {
  options.quality = Quality::ultra;
  for (const float away : {500.0F, 500.0F, 0.0F}) {
    options.viewpoint = Viewpoint{.position = {0, 1, 5 - away}};
    must(renderer.draw_and_read(extract, *assets, size, options));
  }
  EXPECT_FALSE(renderer.stats().loading);
  EXPECT_TRUE(std::ranges::contains(recording.passes, "caustic photons", &rhi::Pass::label));
}

TEST_F(EffectsWithoutCompute, SwitchThemselvesOffWithAWarningEach) {
  const Value effects = effects_at(Quality::ultra);
  EXPECT_TRUE(effects["cuts"]["on"].as_boolean());
  EXPECT_EQ(effects["volumetric_fog"]["reason"].as_string(),
            "it needs compute shaders, which null on vulkan lacks");
  draw();
  EXPECT_EQ(warnings.size(), 10U);
  EXPECT_TRUE(std::ranges::all_of(
      warnings, [](const std::string& it) { return it.contains("compute shaders"); }));
}

}  // namespace
}  // namespace orrery::test
