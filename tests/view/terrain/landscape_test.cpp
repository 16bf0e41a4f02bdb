#include <orrery/base/json/json.hpp>
#include <orrery/view/render/renderer.hpp>
#include <orrery/view/rhi/device.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/module.hpp>
#include <orrery/world/terrain/foliage.hpp>
#include <orrery/world/visual/components.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {
namespace {

/// A pixel where two plants are at one depth may show either.
bool nearly_the_same(const Image& a, const Image& b) {
  std::size_t differing = 0;
  for (std::size_t at = 0; at < a.pixels.size(); ++at) {
    differing += a.pixels[at] != b.pixels[at] ? 1 : 0;
  }
  return differing <= 12;
}

class Landscapes : public ::testing::Test {
 protected:
  Landscapes() {
    register_scene(*registry);
    register_visual(*registry);
    must(registry->finish());
    auto services = std::make_shared<Services>();
    services->provide(assets);
    world = std::make_unique<World>(registry, services);
    land = world->spawn(Transform{}, Terrain{.size = 1024, .resolution = 512},
                        Foliage{.scales = {3, 5}, .lift = 0.5F, .distance = 300});
    look_from({0, 5, 0}, 0);
  }

  void look_from(Vec3 place, float turn) {
    options.viewpoint = {place, Quat::from_axis_angle({0, 1, 0}, turn)};
  }
  void brush(std::string_view parameters) {
    must(must(registry->command("terrain.brush"))->call(*world, must(parse_json(parameters))));
  }
  const Extract& seen() {
    extract.reset(*world);
    return extract;
  }

  TemporaryFolder folder;
  std::shared_ptr<Assets> assets = std::make_shared<Assets>(Folder(folder.path()), Assets::Cook());
  std::shared_ptr<Registry> registry = std::make_shared<Registry>();
  std::unique_ptr<World> world;
  Entity land;
  Extract extract;
  RenderOptions options;
  rhi::Size size{128, 72};
};

TEST_F(Landscapes, AFlightCompilesNothingAndABrushSendsOnlyItsChunks) {
  for (const bool compute : {true, false}) {
    rhi::Recording calls;
    const auto device = rhi::open_null_device(calls, compute);
    Renderer renderer(*device, Log());
    const auto bytes_of_a_frame = [&] {
      calls.passes.clear();
      calls.bytes_written = 0;
      EXPECT_TRUE(must(renderer.draw_to_window(seen(), *assets, size, options)));
      return calls.bytes_written;
    };
    const auto has_pass = [&](std::string_view name) {
      return std::ranges::contains(calls.passes, name, &rhi::Pass::label);
    };
    // At first it looks away from the terrain, from far off.
    look_from({0, 5, -3000}, 0);
    EXPECT_GT(bytes_of_a_frame(), 1'000'000U);
    EXPECT_TRUE(has_pass("horizon"));
    EXPECT_EQ(has_pass("scatter foliage"), compute);
    const std::uint32_t pipelines = calls.pipelines_created;
    for (int step = 0; step < 10; ++step) {
      const auto along = static_cast<float>(step);
      look_from({along * 100 - 500, 5 + along * 10, 0}, along);
      EXPECT_LT(bytes_of_a_frame(), 50'000U);
      EXPECT_FALSE(has_pass("horizon"));
    }
    const std::uint64_t still = bytes_of_a_frame();
    brush(R"({"at": [-100, 30], "radius": 10})");
    const std::uint64_t brushed = bytes_of_a_frame() - still;
    EXPECT_GT(brushed, 4'000U);
    EXPECT_LT(brushed, 12'000U);
    EXPECT_TRUE(has_pass("horizon"));
    EXPECT_EQ(calls.pipelines_created, pipelines);
  }
}

TEST_F(Landscapes, CullingDropsWhatAHillHidesAndNeverChangesThePicture) {
  brush(R"({"at": [-200, -50], "to": [0, -50], "radius": 25, "strength": 30})");
  const auto device = must(rhi::open_device());
  Renderer renderer(*device, Log());
  const auto plants_in = [&](Quality quality, bool cull, Image& image) {
    options.quality = quality;
    options.cull = cull;
    image = must(renderer.draw_to_image(seen(), *assets, size, options));
    return renderer.stats().foliage;
  };
  Image culled;
  Image whole;
  const std::uint32_t in_frustum = plants_in(Quality::low, true, culled);
  EXPECT_LT(in_frustum * 3, plants_in(Quality::low, false, whole));
  EXPECT_TRUE(nearly_the_same(culled, whole));
  // It reaches further than `low`, and has a prepass.
  EXPECT_LT(plants_in(Quality::balanced, true, culled), in_frustum);
  plants_in(Quality::balanced, false, whole);
  EXPECT_TRUE(nearly_the_same(culled, whole));
}

}  // namespace
}  // namespace orrery::test
