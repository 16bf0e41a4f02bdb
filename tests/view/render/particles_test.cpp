#include <orrery/world/particles/emitter.hpp>
#include <tests/view/render/studio.hpp>

namespace orrery::test {
namespace {

using ParticleFrameSeries = RealStudio;

TEST_F(ParticleFrameSeries, TaaDoesNotFadeThoseThatAreSmallAndFast) {
  project.write("rain.particles", R"({"kind": "particles", "version": 1, "shape": "box",
    "half_extents": [2, 2, 0], "rate": 200, "life": [0.1, 0.1], "speed": [20, 20]})");
  services->provide(std::shared_ptr<Assets>(make_assets()));
  world.spawn(Emitter{.source = {"rain.particles"}});
  const auto light_with = [&](Antialiasing antialiasing) {
    options.antialiasing = antialiasing;
    const Image picture = must(renderer.draw_and_read(extract, *assets, size, options));
    int sum = 0;
    for (int at = 0; at < 64 * 64; ++at) {
      sum += pixel_at(picture, at % 64, at / 64).brightness();
    }
    return sum;
  };
  int averaged = 0;
  for (int frame = 0; frame < 16; ++frame) {
    tick();
    averaged = light_with(Antialiasing::taa);
  }
  const int plain = light_with(Antialiasing::none);
  EXPECT_GT(plain, 2000);
  EXPECT_NEAR(averaged, plain, plain / 50.0);
}

}  // namespace
}  // namespace orrery::test
