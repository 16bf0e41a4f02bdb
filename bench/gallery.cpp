// The gallery at Ultra, by the tour in its scripts/tour.lua, and then each effect in its own room.

#include <bench/frames.hpp>
#include <orrery/base/json/json.hpp>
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

Result<> set_on(World& world, std::string_view name, std::string_view components) {
  ORRERY_TRY_ASSIGN(const Entity entity, find_entity(world, name));
  ORRERY_TRY_ASSIGN(const Value value, parse_json(components));
  return set_components(world, entity, value);
}

float hundredths(double number) {
  return static_cast<float>(std::round(number * 100) / 100);
}

Result<double> mean_gpu_ms(FramePlayer& player) {
  ORRERY_TRY_ASSIGN(const auto samples, player.play(120));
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
    ORRERY_TRY(set_on(
        world, "Eye",
        format_text(R"({{"Script": {{"state": {{"room": {}, "ticks": {}, "touring": false}}}}}})",
                    std::ranges::find(rooms, room) - rooms.begin(), middle_of_a_room)));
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

Result<Row> tour(const Snapshot& start, rhi::Device& gpu, std::string_view path) {
  World world(start);
  ORRERY_TRY(set_on(world, "Settings", format_text(R"({{"Rendering": {{"path": "{}"}}}})", path)));
  ORRERY_TRY(
      set_on(world, "Eye",
             format_text(R"({{"Script": {{"state": {{"ticks": {}}}}}}})", middle_of_a_room - 60)));
  ORRERY_TRY_ASSIGN(const Entity holder, find_entity(world, "Rooms"));
  const std::vector<Entity> rooms = children_of(world, holder);
  const int frames = room_frames * static_cast<int>(rooms.size()) - 60;
  FramePlayer player(world, gpu, world.services().get<Assets>());
  player.quality = Quality::ultra;

  // A frame at a time for the passes, the counts and the picture; and then as a game draws.
  ORRERY_TRY_ASSIGN(const auto serial, player.play(frames));
  ORRERY_TRY_ASSIGN(Row row, player.row(format_text("gallery/{}", path), 16.6, serial));
  row.details.set("pass_percent", pass_shares(row.details["pass_ms"]));
  if (!gpu.adapter().hardware()) {
    return row;
  }
  ORRERY_TRY_ASSIGN(auto played, player.play(frames, Pacing::overlapped));
  std::ranges::sort(played, {}, &FrameSample::whole);
  row.details.set("serial_ms", hundredths(row.ours));
  row.details.set("serial_p99_ms", row.details["p99_ms"]);
  row.details.erase("p99_ms");
  row.details.set("median_ms", hundredths(played[played.size() / 2].whole));
  row.details.set("worst_ms", hundredths(played.back().whole));
  row.ours = played[played.size() * 99 / 100].whole;
  ORRERY_TRY_ASSIGN(const Value costs, effect_costs(world, player, rooms));
  row.details.set("effect_ms", costs);
  return row;
}

}  // namespace

Result<> gallery_tour(Report report) {
  ORRERY_TRY_ASSIGN(const auto gpu, rhi::open_device());
  ORRERY_TRY_ASSIGN(const auto session, open_sample("gallery"));
  const Snapshot start = session->main().world().snapshot();
  for (const std::string_view path : {"deferred", "forward"}) {
    ORRERY_TRY_ASSIGN(const Row row, tour(start, *gpu, path));
    report(row);
  }
  return {};
}

}  // namespace orrery::bench
