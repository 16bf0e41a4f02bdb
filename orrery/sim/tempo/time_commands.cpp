#include <orrery/sim/tempo/time_commands.hpp>
#include <orrery/world/commands/registry.hpp>
#include <orrery/world/ecs/game_time.hpp>
#include <orrery/world/ecs/world.hpp>

namespace orrery {
namespace {

struct GetTime {};

void describe(Describer<GetTime>& type) {
  type.name("time.get", "");
}

Result<Value> get_time(World& world, const GetTime& /*asked*/) {
  const auto& time = world.resource<GameTime>();
  return Value::object(
      {{"paused", time.paused}, {"scale", time.scale}, {"seconds", game_seconds(world)}});
}

struct SetTime {
  std::optional<bool> paused;
  std::optional<float> scale;
};

void describe(Describer<SetTime>& type) {
  type.name("time.set", "");
  type.field("paused", &SetTime::paused, "Whether game time stands still.");
  type.field("scale", &SetTime::scale, "Seconds of game time in a real second.")
      .range(slowest_time_scale, fastest_time_scale);
}

Result<Value> set_time(World& world, const SetTime& asked) {
  auto& time = world.edit_resource<GameTime>();
  time.paused = asked.paused.value_or(time.paused);
  time.scale = asked.scale.value_or(time.scale);
  return get_time(world, {});
}

}  // namespace

void register_game_time(Registry& registry) {
  registry.add_component<RealTime>();
  registry.add_command(
      {"time.set", Effect::inputs,
       "Pauses or scales game time from the next tick. Ticks, input and menus go on.",
       R"({"scale": 0.5})"},
      set_time);
  registry.add_command(
      {"time.get", Effect::reads, "Gives `paused`, `scale`, and the game's `seconds`.", "{}"},
      get_time);
}

}  // namespace orrery
