// Ten laps of the valley, by the path in its scripts/camera.lua, through all its kinds of weather.

#include <bench/frames.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/sim/streaming/components.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/scene/editing.hpp>

#include <print>

namespace orrery::bench {
namespace {

constexpr int lap_frames = 3600;
constexpr int valley_laps = 10;

/// What the laps came to. Only numbers are kept of each frame, so that they add no memory.
struct Flight {
  Flight() { milliseconds.assign(std::size_t{valley_laps} * lap_frames, 0); }

  std::vector<double> milliseconds;
  std::array<double, valley_laps> megabytes{};
  std::size_t most_entities = 0;
  std::size_t loads = 0;
  std::size_t first_textures = 0;
  std::size_t last_textures = 0;
};

Result<Flight> fly(World& world, FramePlayer& player, rhi::Recording& recording) {
  Flight flight;
  for (std::size_t frame = 0; frame < flight.milliseconds.size(); ++frame) {
    ORRERY_TRY_ASSIGN(const FrameSample sample, player.frame(Pacing::overlapped));
    recording.passes.clear();
    flight.milliseconds[frame] = sample.whole;
    flight.most_entities = std::max(flight.most_entities, world.entity_count());
    flight.loads +=
        std::ranges::count(world.events<CellChanged>(), CellState::loaded, &CellChanged::state);
    if (frame % lap_frames == lap_frames - 1) {
      flight.megabytes[frame / lap_frames] = resident_bytes() / (1 << 20);
      (frame < lap_frames ? flight.first_textures : flight.last_textures) =
          sample.stats.texture_bytes;
      const auto lap = std::span(flight.milliseconds).subspan(frame + 1 - lap_frames, lap_frames);
      std::ranges::sort(lap);
      std::println(stderr,
                   "lap {}: median {:.1f} ms, 99% within {:.1f} ms, worst {:.1f} ms, {:.1f} MB",
                   frame / lap_frames + 1, lap[lap_frames / 2], lap[lap_frames * 99 / 100],
                   lap.back(), flight.megabytes[frame / lap_frames]);
    }
  }
  std::ranges::sort(flight.milliseconds);
  return flight;
}

}  // namespace

Result<> valley_flight(Report report) {
  ORRERY_TRY_ASSIGN(const auto gpu, rhi::open_device());
  ORRERY_TRY_ASSIGN(const auto session, open_sample("valley"));
  World world(session->main().world().snapshot());
  ORRERY_TRY_ASSIGN(const Entity camera, find_entity(world, "Camera"));
  ORRERY_TRY_ASSIGN(const Value flying, parse_json(R"({"Script": {"state": {"flying": true}}})"));
  ORRERY_TRY(set_components(world, camera, flying));
  const Assets& assets = world.services().get<Assets>();
  FramePlayer player(world, *gpu, assets);
  ORRERY_TRY(player.play(1));
  player.waits_for_textures = false;

  // A processor would take hours to draw the laps, so there they go to a device that draws nothing.
  const bool hardware = gpu->adapter().hardware();
  rhi::Recording recording;
  const auto nothing = rhi::open_null_device(recording);
  FramePlayer blind(world, *nothing, assets);
  ORRERY_TRY_ASSIGN(const Flight flight, fly(world, hardware ? player : blind, recording));

  // One more lap, a frame at a time, for the passes, the counts and the picture.
  ORRERY_TRY_ASSIGN(const auto serial, player.play(lap_frames));
  ORRERY_TRY_ASSIGN(Row row, player.row("world/flight", 16.6, serial));
  if (hardware) {
    const std::vector<double>& times = flight.milliseconds;
    row.details.set("serial_p99_ms", row.details["p99_ms"]);
    row.details.erase("p99_ms");
    row.details.set("median_ms", static_cast<float>(times[times.size() / 2]));
    row.details.set("worst_ms", static_cast<float>(times.back()));
    row.details.set("frames", times.size());
    row.ours = times[times.size() * 99 / 100];
  }
  report(row);
  Value laps = Value::array();
  std::ranges::for_each(flight.megabytes, [&](double it) { laps.push(static_cast<float>(it)); });
  report({.name = "world/memory",
          .ours = flight.megabytes.back(),
          .baseline = flight.megabytes.front(),
          .unit = "MB",
          .target = 1.02,
          .details = Value::object(
              {{"laps", laps},
               {"cells_loaded", flight.loads},
               {"most_entities", flight.most_entities},
               {"texture_bytes", Value::array({flight.first_textures, flight.last_textures})}})});
  return {};
}

}  // namespace orrery::bench
