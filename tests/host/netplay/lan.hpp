#pragma once

#include <orrery/base/jobs/scheduler.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/host/netplay/netplay.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/scene/transform.hpp>
#include <tests/support/ether.hpp>
#include <tests/support/folders.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {

inline constexpr transport::LinkConditions bad_link{
    .delay = 150, .jitter = 10, .loss = 10, .duplication = 2, .reordering = 2};

/// What one process would be.
struct Machine {
  std::unique_ptr<Session> session;
  std::unique_ptr<Netplay> net;
  Result<> failure;
  std::string logged;
  std::vector<Value> received;
  double speed = 1;  ///< Of its clock. With 0, its game hangs.
  double owed = 0;

  void hold(FunctionRef<void(SessionCall&)> work) const {
    must(session->with_world(main_world, std::chrono::seconds(1), [&](SessionCall& call) {
      work(call);
      return Result<>();
    }));
  }
  Result<Value> call(std::string_view method, std::string_view parameters = "{}") const {
    return session->call(method, json(parameters));
  }
  void steer(float x, float z) const {
    must(call("input.set", format_text(R"({{"action": "move", "value": [{}, {}]}})", x, z)));
  }
  [[nodiscard]] World& world() const { return session->main().world(); }
  [[nodiscard]] World& shown() const {
    World* found = nullptr;
    hold([&](SessionCall& call) { found = &net->shown(call); });
    return *found;
  }
  [[nodiscard]] Value status() const { return must(call("net.status")); }
  [[nodiscard]] bool has(std::string_view name) const {
    return find_entity(world(), name).has_value();
  }
  [[nodiscard]] Value component(std::string_view name, std::string_view type) const {
    return must(session->call("entity.get", Value::object({{"entity", name}})))["components"][type];
  }
};

inline Vec3 place_of(const World& world, std::string_view name) {
  return world.get<WorldTransform>(must(find_entity(world, name)))->matrix.origin;
}

/// A game in which each player rolls a pawn about among some crates, on machines of one clock.
class Lan : public ::testing::Test {
 public:
  Lan() {
    folder.write("config/input.json", R"({"kind": "input", "version": 1, "players": 4,
      "actions": [{"name": "move", "type": "vector"}, {"name": "fire"},
        {"name": "lean", "type": "axis", "bindings": [{"control": "key:a", "scale": [-2, 0]}]}]})");
    folder.write("pawn.lua", R"(
      local Pawn = { state = { shots = 0, waves = 0, waver = 0, hit = "" } }
      function Pawn:fixed_update(dt)
        local player = net.owner(self.entity)
        local move = input.vector("move", player)
        self.entity.RigidBody.velocity = vec3(5 * move.x, self.entity.RigidBody.velocity.y, 5 * move.y)
        if input.pressed("fire", player) then
          self.state.shots = self.state.shots + 1
          audio.play("shot.wav", { entity = self.entity })
        end
      end
      function Pawn:wave(arguments)
        self.state.waves = self.state.waves + arguments.times
        self.state.waver = arguments.player
        net.call("news", self.entity, { text = "waved", about = arguments.at })
      end
      function Pawn:shoot(arguments)
        local hit = net.raycast(arguments.player, arguments.from, vec3(0, -1, 0))
        self.state.hit = hit.name
      end
      return Pawn)");
    folder.write("pawn.prefab",
                 R"({"kind": "prefab", "version": 1, "entities": [{"name": "Pawn", "components": {
      "Collider": {"shape": "sphere"}, "RigidBody": {"can_sleep": false}, "Script": {"source": "pawn.lua"}}}]})");
    configure("");
    lay_out(
        R"({"name": "Crate", "components": {"Transform": {"position": [2, 0.5, 0]}, "Collider": {}, "RigidBody": {}}},
      {"name": "Barrel", "components": {"Transform": {"position": [2, 1.6, 0.2]}, "Collider": {}, "RigidBody": {}}})");
  }

  /// `members` end in a comma.
  void configure(std::string_view members) {
    folder.write("config/network.json",
                 format_text(R"({{"kind": "network", "version": 1, {} "calls": {{
      "wave": {{"fields": {{"times": {{"type": "int32", "minimum": 0, "maximum": 9}}, "at": "entity"}}}},
      "shoot": {{"fields": {{"from": "vec3"}}}},
      "news": {{"from": "server", "to": "owner", "fields": {{"text": "string", "about": "entity"}}}}}}}})",
                             members));
  }

  /// The first player starts at x = 0, and each other 4 m further.
  void lay_out(std::string_view entities) {
    std::string starts;
    for (int i = 0; i < 4; ++i) {
      starts += format_text(R"({{"components": {{"Transform": {{"position": [{}, 0.5, 0]}},
        "PlayerStart": {{"prefab": "pawn.prefab"}}, "Team": {{"name": "{}"}}}}}},)",
                            4 * i, i % 2 == 0 ? "red" : "blue");
    }
    folder.write(
        "config/game.gameplay",
        R"({"kind": "gameplay", "version": 1, "teams": [{"name": "red"}, {"name": "blue"}]})");
    folder.write("scenes/main.scene",
                 format_text(R"({{"kind": "scene", "version": 1, "entities": [{}
      {{"name": "Ground", "components": {{"Transform": {{"position": [0, -0.5, 0]}},
        "Collider": {{"half_extents": [500, 0.5, 500]}}}}}}, {}]}})",
                             starts, entities));
  }

  Machine& start(NetOptions options, SessionOptions session = {}) {
    Machine& machine = machines.emplace_back();
    session.scheduler = scheduler;
    session.modules.emplace_back(register_netplay_commands);
    session.log = Log(
        [&machine](const LogRecord& record) { machine.logged += format_log_text(record) + '\n'; });
    machine.session = must(Session::open(must(open_project(folder.path())), std::move(session)));
    const auto number =
        static_cast<std::uint16_t>(options.role == NetRole::host ? 1 : machines.size() + 1);
    machine.hold([&](SessionCall& call) {
      machine.net = must(Netplay::open(
          call, options, {last_tick, records, ether.socket(number), [this] { return ether.now; }}));
    });
    return machine;
  }
  Machine& host(net::Mode mode, std::uint32_t players = 0) {
    return start({.role = NetRole::host, .mode = mode, .players = players});
  }
  Machine& join(transport::LinkConditions link = {}) {
    link.seed = machines.size();
    return start({.role = NetRole::guest, .link = link});
  }

  void pass(int ticks, const std::function<void()>& each = {}) {
    for (int tick = 0; tick < ticks; ++tick) {
      ether.now += 1.0 / 60;
      for (Machine& machine : machines) {
        if (machine.net == nullptr) {
          continue;
        }
        for (machine.owed += machine.speed * machine.net->pace();
             machine.owed >= 0.5 && machine.failure && !machine.net->over(); --machine.owed) {
          machine.hold([&](SessionCall& call) { machine.failure = machine.net->tick(call); });
          machine.received.append_range(machine.net->take_received());
        }
      }
      if (each) {
        each();
      }
    }
  }

  /// Each player changes its mind about three times a second.
  void play_at_random(int ticks) {
    pass(ticks, [this] {
      for (const Machine& machine : machines) {
        if (machine.net != nullptr && machine.net->running() && machine.net->player() != 0 &&
            random.below(20) == 0) {
          machine.steer(random.range(-1, 1), random.range(-0.3F, 0.3F));
        }
      }
    });
  }

  TemporaryFolder folder;
  std::shared_ptr<Scheduler> scheduler = std::make_shared<Scheduler>(2);
  Ether ether;
  std::optional<std::uint64_t> last_tick;
  bool records = false;
  Random random{1};
  std::deque<Machine> machines;
};

}  // namespace orrery::test
