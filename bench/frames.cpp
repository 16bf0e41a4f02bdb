#include <bench/frames.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/system.hpp>
#include <orrery/world/scene/module.hpp>

#include <algorithm>

namespace orrery::bench {
namespace {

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

template <class Measure>
float percentile(std::span<const FrameSample> samples, Measure measure, double part) {
  std::vector<double> values;
  for (const FrameSample& sample : samples) {
    values.push_back(static_cast<double>(std::invoke(measure, sample)));
  }
  std::ranges::sort(values);
  return static_cast<float>(
      values[static_cast<std::size_t>(part * static_cast<double>(values.size() - 1))]);
}

/// The milliseconds of each pass, as a mean over the frames.
Value mean_passes(std::span<const FrameSample> samples) {
  RenderStats mean;
  for (const FrameSample& sample : samples) {
    for (const auto& [label, seconds] : sample.stats.passes) {
      mean.passes.push_back({label, seconds / static_cast<double>(samples.size())});
    }
  }
  return mean.to_value()["pass_ms"];
}

}  // namespace

FramePlayer::FramePlayer(World& world, rhi::Device& device, const Assets& assets,
                         std::function<Viewpoint(std::uint64_t tick)> path)
    : world_(world),
      device_(device),
      assets_(assets),
      path_(std::move(path)),
      renderer_(device, standard_error_log()) {}

Result<FrameSample> FramePlayer::frame(Pacing pacing) {
  if (!target_) {
    ORRERY_TRY_ASSIGN(target_,
                      device_.create_texture(
                          {.label = "frame", .usage = rhi::TextureUsage::target, .size = full_hd}));
  }
  Result<> done;
  const auto timed = [&](const auto& work) {
    return 1000 * time_seconds([&] { done = done.and_then(work); });
  };
  options.quality = quality;
  options.waits_for_textures = waits_for_textures;
  if (path_) {
    options.viewpoint = path_(world_.tick());
  }
  FrameSample sample;
  sample.tick = timed([&] { return world_.step().transform([&] { extract_.advance(world_); }); });
  sample.draw = timed([&] {
    return renderer_.draw(extract_, assets_, {.texture = *target_, .size = full_hd}, options);
  });
  sample.wait = timed([&] { return pacing == Pacing::serial ? renderer_.finish() : Result<>(); });
  sample.whole = sample.tick + sample.draw + sample.wait;
  sample.stats = renderer_.stats();
  return done.transform([&] { return sample; });
}

Result<std::vector<FrameSample>> FramePlayer::play(int frames, Pacing pacing) {
  const bool hardware = device_.adapter().hardware();
  const int warm_up = hardware ? 60 : 1;
  std::vector<FrameSample> samples(warm_up + (hardware ? frames : 1));
  for (FrameSample& sample : samples) {
    ORRERY_TRY_ASSIGN(sample, frame(pacing));
  }
  samples.erase(samples.begin(), samples.begin() + warm_up);
  return samples;
}

Result<Row> FramePlayer::row(const std::string& name, double target,
                             std::span<const FrameSample> samples) {
  const std::string screenshot =
      absolute_path(format_text("{}/{}.png", executable_folder(), file_name(name)));
  ORRERY_TRY_ASSIGN(auto pixels, device_.read(*target_));
  ORRERY_TRY_ASSIGN(const auto png, encode_png({full_hd.width, full_hd.height, std::move(pixels)}));
  ORRERY_TRY(write_file(screenshot, png));
  const auto spread = [&](auto RenderStats::* member) {
    const auto count = [&](double part) {
      return static_cast<int>(
          percentile(samples, [&](auto& it) { return it.stats.*member; }, part));
    };
    return Value::array({count(0), count(0.5), count(1)});
  };
  return Row{.name = name,
             .ours = percentile(samples, &FrameSample::whole, 0.5),
             .unit = "ms",
             .target = target,
             .judged = device_.adapter().hardware(),
             .details = Value::object({{"p99_ms", percentile(samples, &FrameSample::whole, 0.99)},
                                       {"tick_ms", percentile(samples, &FrameSample::tick, 0.5)},
                                       {"draw_ms", percentile(samples, &FrameSample::draw, 0.5)},
                                       {"wait_ms", percentile(samples, &FrameSample::wait, 0.5)},
                                       {"frames", samples.size()},
                                       {"instances", samples.back().stats.instances},
                                       {"visible", spread(&RenderStats::visible_instances)},
                                       {"triangles", spread(&RenderStats::triangles)},
                                       {"lights", spread(&RenderStats::lights)},
                                       {"posed", spread(&RenderStats::posed)},
                                       {"particles", spread(&RenderStats::particles)},
                                       {"foliage", spread(&RenderStats::foliage)},
                                       {"draw_calls", spread(&RenderStats::draw_calls)},
                                       {"dispatches", spread(&RenderStats::dispatches)},
                                       {"pass_ms", mean_passes(samples)},
                                       {"adapter", device_.adapter().name},
                                       {"screenshot", screenshot}})};
}

Result<Row> FramePlayer::play_both_ways(const std::string& name, double target, int frames) {
  ORRERY_TRY_ASSIGN(const auto serial, play(frames));
  ORRERY_TRY_ASSIGN(const auto overlapped, play(frames, Pacing::overlapped));
  ORRERY_TRY_ASSIGN(Row result, row(name, target, serial));
  result.details.set("serial_ms", static_cast<float>(result.ours));
  result.details.set("p99_ms", percentile(overlapped, &FrameSample::whole, 0.99));
  result.ours = percentile(overlapped, &FrameSample::whole, 0.5);
  return result;
}

Result<std::unique_ptr<Session>> open_sample(std::string_view name) {
  ORRERY_TRY_ASSIGN(Project project,
                    open_project(format_text("{}/../../../samples/{}", executable_folder(), name),
                                 Locking::never));
  project.uses_cache = false;
  return Session::open(std::move(project), {.scheduler = std::make_shared<Scheduler>()});
}

Result<std::unique_ptr<World>> make_field_world() {
  auto registry = std::make_shared<Registry>();
  register_scene(*registry);
  register_visual(*registry);
  registry->add_component<Bobbing>();
  registry->add_system("bob", Stage::rules, bob);
  ORRERY_TRY(registry->finish());
  auto services = std::make_shared<Services>();
  services->provide(std::make_shared<Scheduler>());
  services->provide(std::make_shared<Assets>(Folder("."), Assets::Cook()));
  return std::make_unique<World>(registry, services);
}

void add_moving_field(World& world, int side) {
  const auto across = static_cast<float>(side);
  world.spawn(Transform{.rotation = Quat::look_along({0.7F, -0.55F, -0.4F})},
              Sun{.shadow_distance = 3.2F * across});
  world.spawn(Transform{.scale = {3000, 1, 3000}}, MeshRenderer{.mesh = {"builtin:plane"},
                                                                .color = {0.35F, 0.36F, 0.34F},
                                                                .casts_shadow = false});
  const AssetRef cube{"builtin:cube"};
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const float u = static_cast<float>(column) / (across - 1);
      const float v = static_cast<float>(row) / (across - 1);
      const Vec3 position = Vec3{u - 0.5F, 0, v - 0.5F} * (field_spacing * across);
      world.spawn(
          Transform{position, Quat::from_euler(9 * u, 7 * v, 0), {cube_size, cube_size, cube_size}},
          MeshRenderer{.mesh = cube,
                       .color = {0.1F + 0.8F * u, 0.15F + 0.4F * v, 0.85F - 0.8F * u}},
          Bobbing{length(position) * 0.2F});
    }
  }
}

Viewpoint circle_field(int side, std::uint64_t tick) {
  const float angle = 2 * math::pi_f * static_cast<float>(tick) / 600;
  const float scale = static_cast<float>(side) / 100;
  const Vec3 position{150 * math::sin(angle), 95, 150 * math::cos(angle)};
  return {position * scale, Quat::look_along(Vec3{0, -28, 0} - position)};
}

}  // namespace orrery::bench
