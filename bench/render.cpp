// The renderer at scale: a city, a field that all moves, a field beside a bare draw of it, and what
// size costs the processor when nothing moves.

#include <bench/bare_draw.hpp>
#include <bench/frames.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <algorithm>

namespace orrery::bench {
namespace {

using Plot = std::vector<std::pair<Transform, MeshRenderer>>;

/// The meshes of one of the sample's blocks, as prefab.unpack would leave them but with no parents.
Result<Plot> unpack_plot(const Snapshot& city, int number) {
  World world(city);
  const Entity root = spawn_entity(world, {});
  const Value source = Value::object({{"source", format_text("prefabs/plot_{}.prefab", number)}});
  ORRERY_TRY(set_components(world, root, Value::object({{"Prefab", source}})));
  Plot plot;
  for (const Entity part : subtree_of(world, root)) {
    if (const auto* look = world.get<MeshRenderer>(part)) {
      const Affine map = world_matrix(world, part);
      plot.emplace_back(Transform{map.origin, map.rotation(), map.scale()}, *look);
    }
  }
  return plot;
}

/// Adds rings of blocks around the sample.
Result<> grow_city(World& world, std::size_t instances) {
  constexpr float pitch = 64;
  std::vector<Plot> plots;
  for (int number = 0; number < 7; ++number) {
    ORRERY_TRY_ASSIGN(plots.emplace_back(), unpack_plot(world.snapshot(), number));
  }
  for (int ring = 6;; ++ring) {
    for (int index = 0; index < 8 * ring; ++index) {
      if (Query<With<MeshRenderer>>(world).count() >= instances) {
        return {};
      }
      const auto out = static_cast<float>(ring);
      const auto along = static_cast<float>(index % (2 * ring) - ring);
      const std::array<Vec3, 4> sides{
          {{along, 0, -out}, {out, 0, along}, {-along, 0, out}, {-out, 0, -along}}};
      for (auto [place, look] : plots[(index * index + 3 * ring) % plots.size()]) {
        place.position += sides[index / (2 * ring)] * pitch;
        world.spawn(place, look);
      }
    }
  }
}

Result<> draw_city(rhi::Device& device, Report report) {
  ORRERY_TRY_ASSIGN(const auto session, open_sample("city"));
  World world(session->main().world().snapshot());
  ORRERY_TRY(grow_city(world, 1'000'000));
  FramePlayer player(world, device, world.services().get<Assets>());
  // One lap of scripts/tour.lua.
  return player.play_both_ways("render/city", 8, 2400).transform(report);
}

Result<> draw_moving(rhi::Device& device, Report report) {
  constexpr int side = 224;
  ORRERY_TRY_ASSIGN(const auto world, make_field_world());
  add_moving_field(*world, side);
  FramePlayer player(*world, device, world->services().get<Assets>(),
                     [](std::uint64_t tick) { return circle_field(side, tick); });
  return player.play_both_ways("render/moving", 10, 600).transform(report);
}

/// A flat field that is twice as wide as it is deep, so that it fills the picture.
std::vector<BareCube> add_still_field(World& world, int depth) {
  world.spawn(Transform{.rotation = Quat::look_along({0.7F, -0.55F, -0.4F})}, Sun{});
  const AssetRef cube{"builtin:cube"};
  const auto rows = static_cast<float>(depth);
  std::vector<BareCube> cubes;
  for (int row = 0; row < depth; ++row) {
    for (int column = 0; column < 2 * depth; ++column) {
      const float u = static_cast<float>(column) / (2 * rows);
      const float v = static_cast<float>(row) / rows;
      const auto& [position, color] =
          cubes.emplace_back(Vec3{2 * u - 1, 0, v - 0.5F} * (field_spacing * rows),
                             Vec3{0.1F + 0.8F * u, 0.15F + 0.4F * v, 0.85F - 0.8F * u});
      world.spawn(Transform{.position = position, .scale = {cube_size, cube_size, cube_size}},
                  MeshRenderer{.mesh = cube, .color = {color.x, color.y, color.z}});
    }
  }
  return cubes;
}

Viewpoint above_field(int depth) {
  const Vec3 position = Vec3{0, 1.2F, 0.4F} * (field_spacing * static_cast<float>(depth));
  return {position, Quat::look_along(-position), {.near = 10, .far = 5000}};
}

Result<> draw_cubes(rhi::Device& device, Report report) {
  constexpr int depth = 500;
  ORRERY_TRY_ASSIGN(const auto world, make_field_world());
  const std::vector<BareCube> cubes = add_still_field(*world, depth);
  std::array bare{BareDraw(device, BareDraw::Feed::streamed),
                  BareDraw(device, BareDraw::Feed::fetched)};
  for (BareDraw& each : bare) {
    ORRERY_TRY(each.prepare(cubes, above_field(depth)));
    ORRERY_TRY(each.draw());
  }
  FramePlayer player(*world, device, world->services().get<Assets>(),
                     [](std::uint64_t) { return above_field(depth); });
  ORRERY_TRY(player.play(0));
  std::vector<FrameSample> samples(device.adapter().hardware() ? 200 : 1);
  std::vector<double> baseline;
  for (FrameSample& sample : samples) {
    ORRERY_TRY_ASSIGN(sample, player.frame());
    ORRERY_TRY_ASSIGN(const double streamed, bare[0].draw());
    ORRERY_TRY_ASSIGN(const double fetched, bare[1].draw());
    baseline.push_back(std::min(streamed, fetched));
  }
  ORRERY_TRY_ASSIGN(Row row, player.row("render/cubes", 1.3, samples));
  std::ranges::sort(baseline);
  row.baseline = baseline[(baseline.size() - 1) / 2];
  report(row);
  return {};
}

/// On the null device, so that nothing of a driver's fixed cost hides a growth.
Result<> draw_still(Report report) {
  rhi::Recording recording;
  const auto device = rhi::open_null_device(recording);
  ORRERY_TRY_ASSIGN(const auto large, make_field_world());
  ORRERY_TRY_ASSIGN(const auto small, make_field_world());
  const std::size_t count = add_still_field(*large, 708).size();
  add_still_field(*small, 23);
  const auto path = [](std::uint64_t tick) { return circle_field(20, tick); };
  FramePlayer large_player(*large, *device, large->services().get<Assets>(), path);
  FramePlayer small_player(*small, *device, small->services().get<Assets>(), path);
  Result<> status;
  const auto microseconds = [&](FramePlayer& player) {
    recording.passes.clear();
    const Result<FrameSample> sample = player.frame();
    status = status.and_then([&] { return sample.transform([](const auto&) {}); });
    return sample ? sample->whole * 1000 : 0;
  };
  const Pair times = medians(
      1001, [&] { return microseconds(large_player); }, [&] { return microseconds(small_player); });
  ORRERY_TRY(status);
  report({"render/still", times.ours, times.baseline, "us", 1.2, true,
          Value::object({{"instances", count}})});
  return {};
}

}  // namespace

Result<> render(Report report) {
  ORRERY_TRY_ASSIGN(const auto device, rhi::open_device());
  ORRERY_TRY(draw_city(*device, report));
  ORRERY_TRY(draw_moving(*device, report));
  ORRERY_TRY(draw_cubes(*device, report));
  return draw_still(report);
}

}  // namespace orrery::bench
