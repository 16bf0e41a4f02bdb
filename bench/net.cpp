// Rolling back, and a server under load. The server's time has all that it does for its clients:
// its sockets are real, on the loopback. The clients are whole sessions in this process, which run
// between its ticks, on a clock that the benchmark turns.

#include <bench/bench.hpp>
#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/host/netplay/netplay.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/sim/physics/components.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/scene/transform.hpp>

#include <filesystem>
#include <map>

namespace orrery::bench {
namespace {

constexpr unsigned net_threads = 2;

constexpr std::string_view roller_script = R"(
local Roller = { state = { pushes = 0 } }
function Roller:fixed_update(dt)
  local move = input.vector("move", net.owner(self.entity))
  physics.impulse(self.entity, vec3(move.x, 0, move.y) * dt)
  self.state.pushes = self.state.pushes + 1
end
return Roller)";

/// Spinning balls that never slow down, in a square yard. The first `scripted` are the players'.
std::string yard_scene(int balls, float half, int scripted) {
  std::string text = R"({"kind": "scene", "version": 1, "entities": [)";
  const auto wall = [&](Vec3 at, Vec3 size) {
    text += format_text(R"({{"components": {{"Transform": {{"position": [{}, {}, {}]}}, "Collider":
      {{"half_extents": [{}, {}, {}], "friction": 0, "restitution": {}}}}}}},)",
                        at.x, at.y, at.z, size.x, size.y, size.z, at.y < 0 ? 0 : 1);
  };
  wall({0, -1, 0}, {half + 2, 1, half + 2});
  for (const float side : {-half - 1, half + 1}) {
    wall({side, 2, 0}, {1, 2, half});
    wall({0, 2, side}, {half, 2, 1});
  }
  Random random{1};
  const int columns = static_cast<int>(std::ceil(std::sqrt(balls)));
  const auto place = [&](int step) {
    return half * (2 * (static_cast<float>(step) + 0.5F) / static_cast<float>(columns) - 1);
  };
  for (int i = 0; i < balls; ++i) {
    const std::string own = format_text(
        R"(, "PlayerStart": {{"player": {}}}, "Script": {{"source": "roller.lua"}})", i + 1);
    text += format_text(
        R"({{"name": "{}", "components": {{"Transform": {{"position": [{}, 0.4, {}]}}, "MeshRenderer": {{}},
        "Collider": {{"shape": "sphere", "radius": 0.4, "friction": 0, "restitution": 1}},
        "RigidBody": {{"velocity": [{}, 0, {}], "angular_velocity": [{}, {}, {}],
          "angular_damping": 0, "can_sleep": false}} {}}}}},)",
        i, place(i % columns), place(i / columns), random.range(-4, 4), random.range(-4, 4),
        random.range(-3, 3), random.range(-3, 3), random.range(-3, 3), i < scripted ? own : "");
  }
  return text;
}

Result<Project> yard_project(std::string_view name, const std::string& scene, int players,
                             std::string_view settings) {
  const std::string path = format_text("{}/{}", ORRERY_BENCH_OUTPUT, name);
  std::filesystem::remove_all(path);
  ORRERY_TRY_ASSIGN(Project project, create_project(path, "empty-3d"));
  ORRERY_TRY(project.folder.write("scenes/main.scene", scene + "{}]}"));
  ORRERY_TRY(project.folder.write("roller.lua", roller_script));
  ORRERY_TRY(
      project.folder.write("config/input.json", format_text(R"({{"kind": "input", "version": 1,
    "players": {}, "actions": [{{"name": "move", "type": "vector"}}]}})",
                                                            players)));
  ORRERY_TRY(project.folder.write(
      "config/network.json", format_text(R"({{"kind": "network", "version": 1, {}}})", settings)));
  return project;
}

Value steering(Random& random, int player) {
  const Vec2 way{random.range(-1, 1), random.range(-1, 1)};
  return Value::object({{"action", "move"}, {"value", to_value(way)}, {"player", player}});
}

struct Station {
  std::unique_ptr<Session> session;
  std::unique_ptr<Netplay> net;

  Result<> open(const Project& project, const std::shared_ptr<Scheduler>& scheduler,
                const NetOptions& options, const double& now) {
    ORRERY_TRY_ASSIGN(session, Session::open(project, {.scheduler = scheduler}));
    return hold([&](SessionCall& call) -> Result<> {
      ORRERY_TRY_ASSIGN(net, Netplay::open(call, options, {.clock = [&now] { return now; }}));
      return {};
    });
  }
  Result<> hold(FunctionRef<Result<>(SessionCall&)> work) const {
    return session->with_world(main_world, std::chrono::seconds(1), work);
  }
  [[nodiscard]] Result<> tick() const {
    return hold([&](SessionCall& call) { return net->tick(call); });
  }
};

/// How often one client's bodies change, among those that it has all the while.
class Freshness {
 public:
  void look(const World& world) {
    ++looks_;
    Query<const Transform, With<RigidBody>>(world).each([&](Entity entity, const Transform& now) {
      Body& body = bodies_[entity];
      body.changes += std::exchange(body.transform, now) != now && body.looks > 0 ? 1 : 0;
      ++body.looks;
      ++sightings_;
    });
  }
  [[nodiscard]] double bodies_seen() const { return sightings_ / looks_; }
  [[nodiscard]] double fewest_changes() const {
    double fewest = looks_;
    for (const auto& [entity, body] : bodies_) {
      fewest = body.looks == looks_ ? std::min(fewest, body.changes) : fewest;
    }
    return fewest;
  }

 private:
  struct Body {
    Transform transform;
    double looks = 0;
    double changes = 0;
  };

  std::map<Entity, Body> bodies_;
  double looks_ = 0;
  double sightings_ = 0;
};

class LoadedServer {
 public:
  static constexpr int client_count = 64;

  Result<> open() {
    // Each player watches from a post, far enough from the walls to have a full circle.
    std::string scene = yard_scene(2000, 50, 0);
    for (int i = 0; i < client_count; ++i) {
      scene += format_text(
          R"({{"components": {{"Transform": {{"position": [{}, 0.4, {}]}}, "PlayerStart": {{}},
        "Networked": {{"predicted_by": "nobody"}}}}}},)",
          i % 8 * 8 - 28, i / 8 * 8 - 28);
    }
    ORRERY_TRY_ASSIGN(const Project project,
                      yard_project("net-server", scene, client_count,
                                   R"("mode": "server", "budget": 31.8, "range": 18.1)"));
    const auto scheduler = std::make_shared<Scheduler>(net_threads);
    const NetOptions hosting{.role = NetRole::host, .address = "127.0.0.1:0", .spectate = true};
    ORRERY_TRY(busy.open(project, scheduler, hosting, now_));
    ORRERY_TRY(idle.open(project, scheduler, hosting, now_));
    const NetOptions joining{.role = NetRole::guest,
                             .address = busy.net->status()["address"].as_shared_string(),
                             .link = {.delay = 50}};
    const auto one_thread = std::make_shared<Scheduler>(1);
    for (Station& client : clients) {
      ORRERY_TRY(client.open(project, one_thread, joining, now_));
    }
    return {};
  }

  /// Adds to each server's seconds.
  Result<> tick(Pair& seconds) {
    now_ += 1.0 / 60;
    Result<> ticked;
    for (const Station* server :
         ++ticks_ % 2 == 0 ? std::array{&busy, &idle} : std::array{&idle, &busy}) {
      (server == &busy ? seconds.ours : seconds.baseline) +=
          time_seconds([&] { ticked = server->tick(); });
      ORRERY_TRY(ticked);
    }
    for (const Station& client : clients) {
      if (client.net->running() && random_.below(10) == 0) {
        ORRERY_TRY(client.session->call("input.set",
                                        steering(random_, static_cast<int>(client.net->player()))));
      }
      ORRERY_TRY(client.tick());
    }
    return {};
  }

  Station busy;
  Station idle;
  std::array<Station, client_count> clients;

 private:
  double now_ = 0;
  int ticks_ = 0;
  Random random_{2};
};

double bytes_received(const Station& client) {
  return client.net->status()["host"]["bytes_received"].as_number();
}

}  // namespace

Result<> rolling_back(Report report) {
  constexpr int players = 8;
  constexpr int depth = 8;
  ORRERY_TRY_ASSIGN(
      const Project project,
      yard_project("net-rollback", yard_scene(500, 15, players), players, R"("mode": "rollback")"));
  ORRERY_TRY_ASSIGN(
      const auto session,
      Session::open(project, {.scheduler = std::make_shared<Scheduler>(net_threads)}));
  for (int player = 1; player <= players; ++player) {
    ORRERY_TRY(session->call("net.join", Value::object({{"player", player}})));
  }
  ORRERY_TRY(session->call("sim.step", Value::object({{"ticks", 120}})));
  ORRERY_TRY_ASSIGN(const Command* set, session->registry().command("input.set"));
  World& confirmed = session->main().world();
  Snapshot last = confirmed.snapshot();
  World guess(last);
  Random random{3};
  Result<> failure;
  const auto play = [&](World& world) {
    failure = failure
                  .and_then([&] {
                    return set->call(world,
                                     steering(random, static_cast<int>(random.below(players)) + 1));
                  })
                  .and_then([&](const Value&) { return world.step(); });
  };
  const auto roll_back = [&] {
    guess.restore(last);
    for (int tick = 0; tick < depth; ++tick) {
      play(guess);
    }
    keep(guess.snapshot());
  };
  const auto one_tick = [&] {
    play(confirmed);
    last = confirmed.snapshot();
    keep(last.hash());
  };
  const Pair times = medians(
      300, [&] { return 1e3 * time_seconds(roll_back); },
      [&] { return 1e3 * time_seconds(one_tick); });
  ORRERY_TRY(failure);
  report({.name = "net/rollback",
          .ours = times.ours,
          .baseline = times.baseline,
          .unit = "ms",
          .target = 10,
          .details = Value::object({{"bodies", 500}, {"scripts", players}, {"ticks", depth}})});
  return {};
}

Result<> serving_clients(Report report) {
  constexpr int warm_up = 300;
  constexpr int ticks = 300;
  constexpr double seconds = ticks / 60.0;
  const auto rig = std::make_unique<LoadedServer>();
  ORRERY_TRY(rig->open());
  Pair times;
  for (int tick = 0; tick < warm_up; ++tick) {
    ORRERY_TRY(rig->tick(times));
  }
  times = {};
  std::vector<double> bytes;
  std::ranges::transform(rig->clients, std::back_inserter(bytes), bytes_received);
  std::vector<Freshness> freshness(rig->clients.size());
  for (int tick = 0; tick < ticks; ++tick) {
    ORRERY_TRY(rig->tick(times));
    for (std::size_t i = 0; i < freshness.size(); ++i) {
      freshness[i].look(rig->clients[i].session->main().world());
    }
  }
  double most_bytes = 0;
  double fewest_changes = ticks;
  double bodies = 0;
  for (std::size_t i = 0; i < freshness.size(); ++i) {
    most_bytes = std::max(most_bytes, bytes_received(rig->clients[i]) - bytes[i]);
    fewest_changes = std::min(fewest_changes, freshness[i].fewest_changes());
    bodies += freshness[i].bodies_seen() / static_cast<double>(freshness.size());
  }
  const double fewest_bodies =
      std::ranges::min(freshness, {}, &Freshness::bodies_seen).bodies_seen();
  if (fewest_bodies < 200) {
    return fail("invalid_request", "a client saw only {} bodies", fewest_bodies);
  }
  report({.name = "net/server",
          .ours = 1e3 * times.ours / ticks,
          .baseline = 1e3 * times.baseline / ticks,
          .unit = "ms",
          .target = 3,
          .details = Value::object({{"clients", rig->busy.net->status()["peers"].items().size()},
                                    {"bodies_seen", static_cast<float>(bodies)},
                                    {"fewest_seen", static_cast<float>(fewest_bodies)}})});
  report(
      {.name = "net/most sent", .ours = most_bytes / seconds / 1000, .unit = "KB/s", .target = 32});
  report({.name = "net/slowest body",
          .ours = 1e3 * seconds / fewest_changes,
          .unit = "ms between updates",
          .target = 100});
  return {};
}

}  // namespace orrery::bench
