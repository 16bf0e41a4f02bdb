// A storm of a million particles, all alive, in view and moving, with curves and every force.

#include <bench/frames.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/visual/components.hpp>

namespace orrery::bench {
namespace {

constexpr std::uint32_t storm_size = 1'000'000;
constexpr double storm_target = 10;

/// All live for 8 s, so that the count is exact.
std::string storm_file(bool sorted) {
  return format_text(R"({{"kind": "particles", "version": 1,
    "shape": "disc", "radius": 26, "hollow": 0.1, "rate": {}, "life": [8, 8], "prewarm": true,
    "spread": 0.5, "speed": [1, 7], "outward": 2, "gravity": [0, 0.8, 0], "drag": 0.4,
    "wind": [0.4, 0, 0], "turbulence": 0.7, "turbulence_rate": 0.3, "orbit": 0.5,
    "size": [0.14, 0.22], "size_curve": [[0, 0.8], [0.3, 1.2], [1, 0.8]], "spin": [-2, 2],
    "color_curve": [{{"at": 0, "color": [2, 0.9, 0.2]}}, {{"at": 0.4, "color": [1, 0.15, 0.3]}},
                    {{"at": 1, "color": [0.15, 0.4, 1.5]}}],
    "alpha_curve": [[0, 0.3], [0.1, 0.8], [1, 0.3]], "sort": {}}})",
                     storm_size / 8, sorted);
}

/// A circle from which the whole storm is in view. A lap takes 600 ticks.
Viewpoint circle_storm(std::uint64_t tick) {
  const float angle = 2 * math::pi_f * static_cast<float>(tick) / 600;
  const Vec3 position{72 * math::sin(angle), 34, 72 * math::cos(angle)};
  return {position, Quat::look_along(Vec3{0, 5, 0} - position)};
}

Result<Row> play_storm(rhi::Device& device, const std::string& name, bool sorted) {
  const Folder folder(ORRERY_BENCH_OUTPUT);
  ORRERY_TRY(folder.write("storm.particles", storm_file(sorted)));
  ORRERY_TRY_ASSIGN(const auto world, make_field_world());
  const auto assets = std::make_shared<Assets>(folder, Assets::Cook());
  const auto services = std::make_shared<Services>(world->services());
  services->provide(assets);
  world->set_services(services);
  world->spawn(Transform{.rotation = Quat::look_along({0.7F, -0.55F, -0.4F})}, Sun());
  world->spawn(
      Transform{.position = {0, -2, 0}, .scale = {3000, 1, 3000}},
      MeshRenderer{
          .mesh = {"builtin:plane"}, .color = {0.03F, 0.03F, 0.04F}, .casts_shadow = false});
  world->spawn(Emitter{.source = {"storm.particles"}});

  FramePlayer player(*world, device, *assets, circle_storm);
  ORRERY_TRY_ASSIGN(const auto samples, player.play(600));
  ORRERY_TRY_ASSIGN(Row row, player.row(name, storm_target, samples));
  const std::uint32_t alive = samples.back().stats.particles;
  if (alive < storm_size) {
    return fail("wrong_result", "the storm has {} particles", alive)
        .hint("It should have a million.");
  }
  row.details.set("particles", alive);
  return row;
}

}  // namespace

Result<> particle_storm(Report report) {
  ORRERY_TRY_ASSIGN(const auto device, rhi::open_device());
  ORRERY_TRY_ASSIGN(const Row plain, play_storm(*device, "world/particles", false));
  report(plain);
  ORRERY_TRY_ASSIGN(const Row sorted, play_storm(*device, "world/particles-sorted", true));
  report(sorted);
  return {};
}

}  // namespace orrery::bench
