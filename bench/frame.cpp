// Whole frames of 10,000 lit, shadowed cubes that all move on every tick: the tick, the extract,
// the draw, and the wait for the GPU, one after another. The figure that is judged is at
// Quality::fast, which a window gets.

#include <bench/bench.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/view/render/renderer.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/module.hpp>

#include <algorithm>

namespace orrery::bench {

namespace {

constexpr int cubes_a_side = 100;
constexpr float spacing = 1.6F;
constexpr rhi::Size picture{1920, 1080};
/// The ticks that the camera takes to go once round the field.
constexpr int lap = 600;

struct Bobbing {
  float phase = 0;
};

void describe(Describer<Bobbing>& type) {
  type.name("Bobbing", "Rides a wave, and spins.");
  type.field("phase", &Bobbing::phase, "Its place in the wave.");
}

void bob(Query<Transform, const Bobbing>& cubes, Read<Clock> clock) {
  const auto time = static_cast<float>(clock->seconds());
  const Quat turn = Quat::from_axis_angle(normalize(Vec3{1, 2, 0.5F}), clock->step());
  cubes.parallel_each(1024, [&](Transform& transform, const Bobbing& bobbing) {
    transform.position.y = 2.5F + 1.5F * math::sin(bobbing.phase + 2 * time);
    transform.rotation = normalize(turn * transform.rotation);
  });
}

/// The camera's path: a circle outside the field, from which it has every cube in view.
Viewpoint viewpoint_at(std::uint64_t tick) {
  const float angle = 2 * math::pi_f * static_cast<float>(tick) / lap;
  const Vec3 position{150 * math::sin(angle), 95, 150 * math::cos(angle)};
  return {position, Quat::look_along(Vec3{0, -28, 0} - position)};
}

void populate(World& world) {
  world.spawn(Transform{.rotation = Quat::look_along({0.7F, -0.55F, -0.4F})},
              Sun{.shadow_distance = 320});

  world.spawn(Transform{.scale = {3000, 1, 3000}}, MeshRenderer{.mesh = {"builtin:plane"},
                                                                .color = {0.35F, 0.36F, 0.34F},
                                                                .casts_shadow = false});
  const AssetRef cube{"builtin:cube"};
  for (int row = 0; row < cubes_a_side; ++row) {
    for (int column = 0; column < cubes_a_side; ++column) {
      const float u = static_cast<float>(column) / (cubes_a_side - 1);
      const float v = static_cast<float>(row) / (cubes_a_side - 1);
      const Vec3 position = Vec3{u - 0.5F, 0, v - 0.5F} * (spacing * cubes_a_side);
      world.spawn(Transform{position, Quat::from_euler(9 * u, 7 * v, 0), {0.9F, 0.9F, 0.9F}},
                  MeshRenderer{.mesh = cube, .color = {0.1F + 0.8F * u, 0.15F + 0.4F * v, 0.85F - 0.8F * u}},
                  Bobbing{length(position) * 0.2F});
    }
  }
}

/// The milliseconds of one frame, and what it drew.
struct Sample {
  double tick = 0;
  double draw = 0;
  double wait = 0;
  double whole = 0;
  RenderStats stats;
};

template <class Projection>
double percentile(std::vector<Sample> samples, Projection projection, double part) {
  std::ranges::sort(samples, {}, projection);
  return std::invoke(
      projection,
      samples[static_cast<std::size_t>(part * static_cast<double>(samples.size() - 1))]);
}

/// Draws frames to a texture of its own, as a game does to its window.
struct Player {
  Result<Sample> frame(Quality quality) {
    Result<> done;
    const auto timed = [&](const auto& work) {
      return 1000 * time_seconds([&] { done = done.and_then(work); });
    };
    const RenderOptions options{.quality = quality, .viewpoint = viewpoint_at(world.tick())};
    Sample sample;
    sample.tick = timed([&] { return world.step().transform([&] { extract.advance(world); }); });
    sample.draw = timed([&] { return renderer.draw(extract, assets, target, options); });
    sample.wait = timed([&] { return device.wait(); });
    sample.whole = sample.tick + sample.draw + sample.wait;
    sample.stats = renderer.stats();
    return done.transform([&] { return sample; });
  }

  /// The first frames compile pipelines, and are left out. A CPU is not judged, and draws only two.
  Result<std::vector<Sample>> play(Quality quality) {
    const int warm_up = device.adapter().hardware ? 60 : 1;
    std::vector<Sample> samples(warm_up + (device.adapter().hardware ? lap : 1));
    for (Sample& sample : samples) {
      ORRERY_TRY_ASSIGN(sample, frame(quality));
    }
    samples.erase(samples.begin(), samples.begin() + warm_up);
    return samples;
  }

  World& world;
  rhi::Device& device;
  Renderer::Target target;
  Assets assets{Folder("."), Assets::Cook()};
  Renderer renderer{device, standard_error_log()};
  Extract extract{.fraction = 0.5F};
};

void report_rows(Report report, const std::vector<Sample>& samples, const std::vector<Sample>& fine,
                 const rhi::AdapterInfo& adapter, const std::string& screenshot) {
  const auto median = [&](double Sample::* part) {
    return static_cast<float>(percentile(samples, part, 0.5));
  };
  const auto visible = [](const Sample& sample) { return sample.stats.visible_instances; };
  const auto draw_calls = [](const Sample& sample) { return sample.stats.draw_calls; };
  report({.name = "frame/time",
          .ours = median(&Sample::whole),
          .unit = "ms",
          .target = 4,
          .judged = adapter.hardware,
          .details = Value::object(
              {{"p99_ms", static_cast<float>(percentile(samples, &Sample::whole, 0.99))},
               {"tick_ms", median(&Sample::tick)},
               {"draw_ms", median(&Sample::draw)},
               {"wait_ms", median(&Sample::wait)},
               {"fine_quality_ms", static_cast<float>(percentile(fine, &Sample::whole, 0.5))},
               {"frames", samples.size()},
               {"fewest_visible", static_cast<int>(percentile(samples, visible, 0))},
               {"adapter", adapter.name},
               {"screenshot", screenshot}})});
  report({.name = "frame/draw_calls",
          .ours = percentile(samples, draw_calls, 1),
          .unit = "calls",
          .target = 20,
          .judged = adapter.hardware});
}

}  // namespace

Result<> frame(Report report) {
  auto registry = std::make_shared<Registry>();
  register_scene(*registry);
  register_visual(*registry);
  registry->add_component<Bobbing>();
  registry->add_system("bob", Stage::rules, bob);
  ORRERY_TRY(registry->finish());
  auto services = std::make_shared<Services>();
  services->provide(std::make_shared<Scheduler>());
  World world(registry, services);
  populate(world);

  ORRERY_TRY_ASSIGN(const auto device, rhi::open_device());
  ORRERY_TRY_ASSIGN(const auto target,
                    device->create_texture(
                        {.label = "frame", .usage = rhi::TextureUsage::target, .size = picture}));
  Player player{world, *device, {.texture = *target, .size = picture}};
  ORRERY_TRY_ASSIGN(const auto fine, player.play(Quality::fine));
  ORRERY_TRY_ASSIGN(const auto samples, player.play(Quality::fast));

  const std::string screenshot = ORRERY_BENCH_OUTPUT "/frame.png";
  ORRERY_TRY_ASSIGN(auto pixels, device->read(*target));
  ORRERY_TRY_ASSIGN(const auto png, encode_png({picture.width, picture.height, std::move(pixels)}));
  ORRERY_TRY(write_file(screenshot, png));
  report_rows(report, samples, fine, device->adapter(), screenshot);
  return {};
}

}  // namespace orrery::bench
