// Ten thousand movers. Whole ticks are played, and the script stage of each is timed: all that the
// engine does to call the script, to copy its columns and to check what it wrote.

#include <bench/bench.hpp>
#include <bench/script_peers.hpp>
#include <orrery/base/platform/system.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/session/modules.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <orrery/sim/script/script.hpp>
#include <orrery/sim/script/script_host.hpp>
#include <orrery/sim/script/sdk.hpp>
#include <orrery/world/assets/assets.hpp>
#include <orrery/world/ecs/world.hpp>
#include <orrery/world/scene/declared_components.hpp>
#include <orrery/world/scene/editing.hpp>
#include <orrery/world/scene/transform.hpp>

namespace orrery::bench {
namespace {

constexpr int warming_ticks = 1500;  // Java and C# compile a hot loop while it runs.
constexpr int timed_ticks = 301;
constexpr double microseconds = 1e6;

constexpr std::string_view declared = R"({"kind": "components", "version": 1, "components":
    {"Mover": {"needs": ["Transform"], "fields": {"velocity": "vec3"}}}})";

Value velocity_of(int mover) {
  return Value::object({{"velocity", Value::array({mover * 0.001, 2, 3})}});
}

class Meadow {
 public:
  Meadow(const std::shared_ptr<const Registry>& registry,
         const std::shared_ptr<const Services>& services)
      : world_(registry, services) {}

  Result<Entity> spawn(const Value& components) {
    const Entity entity = spawn_entity(world_, {});
    return set_components(world_, entity, components).transform([&] { return entity; });
  }

  Result<Entity> spawn_script(std::string_view path, const Value& state = Value::object()) {
    return spawn(Value::object({{"Transform", Value::object()},
                                {"Script", Value::object({{"source", path}, {"state", state}})}}));
  }

  /// Plays a tick, and gives the seconds of its script stage.
  double tick() {
    double start = 0;
    double end = 0;
    const Result<> stepped = world_.step([&](Stage stage, const Wave* wave) {
      if (wave == nullptr && stage <= Stage::scripts) {
        start = std::exchange(end, wall_seconds());
      }
    });
    outcome = outcome ? stepped : outcome;
    return end - start;
  }

  /// So that a script which does nothing cannot pass.
  Result<> check_moved(Entity mover) const {
    ORRERY_TRY(outcome);
    const double expected = 2 * world_.resource<Clock>().seconds();
    return std::abs(world_.get<Transform>(mover)->position.y - expected) < 0.001 * expected
               ? Result<>()
               : fail("wrong_result", "the movers are not where they should be");
  }

  [[nodiscard]] double seconds_in(Entity bare) const {
    return world_.get<Script>(bare)->state["nanoseconds"].as_number() * 1e-9;
  }

  Result<> outcome;

 private:
  World world_;
};

struct MoverBench {
  std::shared_ptr<const Registry> registry;
  std::shared_ptr<const Services> services;
  Report report;
  Timed round_trip = bare_round_trip();

  Result<> measure_entities() const {
    Meadow field(registry, services);
    Entity last;
    for (int i = 0; i < mover_count; ++i) {
      ORRERY_TRY_ASSIGN(last, field.spawn_script("lua/mover.lua", velocity_of(i)));
    }
    field.tick();
    const Pair seconds = medians(timed_ticks, [&] { return field.tick(); }, bare_lua("each"));
    ORRERY_TRY(field.check_moved(last));
    report({"script/lua per entity", seconds.ours * microseconds, seconds.baseline * microseconds,
            "us", 3});
    return {};
  }

  /// With no `bare_loop`, the language's own script `bare` times that, in its host.
  Result<> measure_system(const Value& language, const Timed& bare_loop) const {
    const std::string_view name = language["language"].as_string();
    const bool capitals = name == "csharp" || name == "java" || name == "php";
    const auto file = [&](std::string stem) {
      stem[0] = capitals ? static_cast<char>(stem[0] - 'a' + 'A') : stem[0];
      return format_text("{}/{}{}", name, stem, language["extensions"].items()[0].as_string());
    };
    Meadow field(registry, services);
    Meadow peer(registry, services);
    ORRERY_TRY(field.spawn_script(file("movers")));
    ORRERY_TRY_ASSIGN(const Entity bare, bare_loop ? Entity() : peer.spawn_script(file("bare")));
    Entity last;
    for (int i = 0; i < mover_count; ++i) {
      ORRERY_TRY_ASSIGN(last, field.spawn(Value::object({{"Mover", velocity_of(i)}})));
    }
    const auto loop = [&] {
      return bare_loop ? bare_loop() : (peer.tick(), peer.seconds_in(bare));
    };
    const auto ours = [&] { return field.tick(); };
    ours();
    ORRERY_TRY(field.outcome);
    medians(ours() < 0.001 || name == "csharp" || name == "java" ? warming_ticks : 10, ours, loop);
    // A host waits while the rest of a tick is played, and so does the echo.
    std::vector<double> trips;
    const Pair seconds = medians(timed_ticks, ours, [&] {
      trips.push_back(bare_loop ? 0 : round_trip());
      return loop();
    });
    ORRERY_TRY(peer.outcome.and_then([&] { return field.check_moved(last); }));
    std::ranges::sort(trips);
    const double trip = trips[trips.size() / 2];
    report({format_text("script/{} system", name), seconds.ours * microseconds,
            (seconds.baseline + trip) * microseconds, "us", 1.5, true,
            Value::object({{"loop_us", static_cast<float>(seconds.baseline * microseconds)},
                           {"round_trip_us", static_cast<float>(trip * microseconds)}})});
    return {};
  }
};

}  // namespace

Result<> script_movers(Report report) {
  const Module movers = [](Registry& registry) {
    std::ignore = declare_components(registry, declared);
  };
  ORRERY_TRY_ASSIGN(const auto registry, make_registry({&movers, 1}));
  const auto services = std::make_shared<Services>();
  services->provide(std::make_shared<Assets>(Folder(ORRERY_BENCH_SCRIPTS), Assets::Cook()));
  services->provide(std::make_shared<InputMap>());
  services->provide(std::make_shared<ScriptHost>(ScriptSetup{
      .cache = ORRERY_BENCH_OUTPUT, .trust = [](std::string_view) { return Result<>(); }}));
  const MoverBench bench{registry, services, report};
  ORRERY_TRY(bench.measure_entities());
  const std::map<std::string_view, Timed> in_process = {
      {"lua", bare_lua("system")}, {"luau", bare_luau()}, {"js", bare_javascript()}};
  const Value languages = probe_languages(executable_folder());
  for (const Value& language : languages.items()) {
    const auto bare = in_process.find(language["language"].as_string());
    if (language["installed"].as_boolean()) {
      ORRERY_TRY(bench.measure_system(language, bare != in_process.end() ? bare->second : Timed()));
    }
  }
  return {};
}

}  // namespace orrery::bench
