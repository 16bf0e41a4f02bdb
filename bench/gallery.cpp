// The gallery at Ultra, by the tour in its scripts/tour.lua, and then each effect in its own room.

#include <bench/frames.hpp>
#include <orrery/host/session/session.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/hierarchy.hpp>

#include <algorithm>
#include <cmath>

namespace orrery::bench {
namespace {

constexpr int room_frames = 300;
constexpr int middle_of_a_room = 180;

/// By RenderEffect.
constexpr std::array<std::string_view, render_effect_names.size()> effect_rooms{
    "Cuts",
    "Coatings",
    "Decals",
    "Upscaling",
    "Deferred shading",
    "Glass",
    "Reflection probes",
    "Soft shadows",
    "Reflections",
    "Volumetric fog",
    "Global illumination",
    "Caustics",
    "Meshlets"};

Result<> go_to(World& world, std::ptrdiff_t room, int ticks, bool touring) {
  ORRERY_TRY_ASSIGN(const Entity eye, find_entity(world, "Eye"));
  const Value state = Value::object({{"room", room}, {"ticks", ticks}, {"touring", touring}});
  return set_components(world, eye, Value::object({{"Script", Value::object({{"state", state}})}}));
}

float hundredths(double number) {
  return static_cast<float>(std::round(number * 100) / 100);
}

Result<double> mean_gpu_ms(FramePlayer& player) {
  ORRERY_TRY_ASSIGN(const auto samples, player.play(60));
  double sum = 0;
  for (const FrameSample& sample : samples) {
    sum += sample.stats.gpu_seconds;
  }
  return 1000 * sum / static_cast<double>(samples.size());
}

/// What each adds to the GPU's time for a frame, seen from its room's door. It is below 0 for those
/// that save time. Upscaling is from half the size.
Result<Value> effect_costs(World& world, FramePlayer& player, std::span<const Entity> rooms) {
  Value costs = Value::object();
  for (std::size_t index = 0; index < effect_rooms.size(); ++index) {
    const auto effect = static_cast<RenderEffect>(index);
    ORRERY_TRY_ASSIGN(const Entity room, find_entity(world, effect_rooms[index]));
    ORRERY_TRY(
        go_to(world, std::ranges::find(rooms, room) - rooms.begin(), middle_of_a_room, false));
    player.options = {.scale = effect == RenderEffect::upscaling ? 0.5F : 1};
    ORRERY_TRY_ASSIGN(const double with, mean_gpu_ms(player));
    player.options.without.set(effect);
    ORRERY_TRY_ASSIGN(const double without, mean_gpu_ms(player));
    costs.set(name_of(effect), hundredths(with - without));
  }
  return costs;
}

Value pass_shares(const Value& milliseconds) {
  double total = 0;
  for (const Member& pass : milliseconds.members()) {
    total += pass.value.as_number();
  }
  Value shares = Value::object();
  for (const auto& [name, time] : milliseconds.members()) {
    shares.set(name.view(), hundredths(100 * time.as_number() / std::max(total, 1e-9)));
  }
  return shares;
}

/// Once round, starting and ending in the middle of the first room. It gives the frames, from the
/// quickest.
Result<std::vector<FrameSample>> tour(World& world, FramePlayer& player, std::size_t rooms) {
  constexpr int warm_up = 60;
  ORRERY_TRY(go_to(world, 0, middle_of_a_room - warm_up, true));
  ORRERY_TRY_ASSIGN(auto frames,
                    player.play(room_frames * static_cast<int>(rooms), Pacing::overlapped));
  std::ranges::sort(frames, {}, &FrameSample::whole);
  return frames;
}

}  // namespace

Result<> gallery_tour(Report report) {
  ORRERY_TRY_ASSIGN(const auto gpu, rhi::open_device());
  ORRERY_TRY_ASSIGN(const auto session, open_sample("gallery"));
  World world(session->main().world().snapshot());
  ORRERY_TRY_ASSIGN(const Entity holder, find_entity(world, "Rooms"));
  const std::vector<Entity> rooms = children_of(world, holder);
  FramePlayer player(world, *gpu, world.services().get<Assets>());
  player.quality = Quality::ultra;

  ORRERY_TRY_ASSIGN(const auto frames, tour(world, player, rooms.size()));
  ORRERY_TRY_ASSIGN(Row row, player.row("gallery/ultra", 16.6, frames));
  row.details.erase("p99_ms");
  row.details.erase("wait_ms");
  row.details.set("median_ms",
                  hundredths(std::exchange(row.ours, frames[frames.size() * 99 / 100].whole)));
  row.details.set("worst_ms", hundredths(frames.back().whole));
  row.details.set("pass_percent", pass_shares(row.details["pass_ms"]));
  if (gpu->adapter().hardware()) {
    ORRERY_TRY_ASSIGN(const Value costs, effect_costs(world, player, rooms));
    row.details.set("effect_ms", costs);
    player.options = {};
    player.options.without.set(RenderEffect::deferred);
    ORRERY_TRY_ASSIGN(const auto forward, tour(world, player, rooms.size()));
    row.details.set("forward_ms", hundredths(forward[forward.size() * 99 / 100].whole));
    row.details.set("forward_median_ms", hundredths(forward[forward.size() / 2].whole));
  }
  report(row);
  return {};
}

}  // namespace orrery::bench
