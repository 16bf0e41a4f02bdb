// The control server over loopback. Both sides of the ratio use the same client, with the same
// headers, on one connection that is kept open.

#include <bench/bench.hpp>
#include <orrery/base/files/files.hpp>
#include <orrery/base/json/json.hpp>
#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/control/client.hpp>
#include <orrery/host/control/server.hpp>

// As the engine builds it, since the linker keeps one copy of each function.
#define CPPHTTPLIB_LISTEN_BACKLOG 512
#include <httplib.h>

#include <filesystem>

namespace orrery::bench {
namespace {

constexpr int client_count = 16;
constexpr double seconds_of_load = 60;

Result<std::unique_ptr<Session>> open_session(const std::string& folder) {
  std::filesystem::remove_all(folder);
  ORRERY_TRY_ASSIGN(const Project project, create_project(folder, "empty-3d"));
  ORRERY_TRY_ASSIGN(auto session, Session::open(project));
  ORRERY_TRY_ASSIGN(const Value crate, parse_json(R"({"name": "Crate", "components": {
    "Transform": {"position": [0, 3, 0]}, "MeshRenderer": {}, "Collider": {}, "RigidBody": {}}})"));
  ORRERY_TRY(session->call("entity.spawn", crate));
  return session;
}

/// Microseconds for each request, or a great many if one fails.
double round_trip(httplib::Client& client, const std::string& path, const std::string& body) {
  constexpr int requests = 2000;
  bool answered = true;
  const double seconds = time_seconds([&] {
    for (int i = 0; i < requests; ++i) {
      const httplib::Result response = client.Post(path, body, "application/json");
      answered = answered && response && response->status == 200;
    }
  });
  return answered ? seconds * 1e6 / requests : 1e9;
}

void measure_round_trips(const ControlServer& server, Report report) {
  httplib::Server empty;
  empty.set_tcp_nodelay(true).set_keep_alive_max_count(1'000'000'000);
  empty.Post("/v1/:method", [](const httplib::Request&, httplib::Response&) {});
  const int port = empty.bind_to_any_port("127.0.0.1");
  const std::jthread listener([&] { empty.listen_after_bind(); });
  empty.wait_until_ready();
  std::array clients = {httplib::Client(server.url()), httplib::Client("127.0.0.1", port)};
  for (httplib::Client& client : clients) {
    client.set_keep_alive(true);
    client.set_tcp_nodelay(true);
    client.set_bearer_token_auth(server.token());
  }
  for (const auto& [method, body] :
       {std::pair("sim.hash", "{}"), std::pair("entity.get", R"({"entity": "Crate"})"),
        std::pair(
            "entity.set",
            R"({"entity": "Crate", "components": {"Transform": {"position": [0, 4, 0]}}})")}) {
    const std::string path = format_text("/v1/{}", method);
    const Pair times = medians(
        15, [&] { return round_trip(clients[0], path, body); },
        [&] { return round_trip(clients[1], path, body); });
    report({format_text("control/{}", method), times.ours, times.baseline, "us", 2});
  }
  empty.stop();
}

struct Tally {
  std::atomic<std::uint64_t> sent = 0;
  std::atomic<std::uint64_t> right = 0;
};

/// Episodes in a world of its own, with a look at the shared one. Each reply is checked.
void play_episodes(const ControlServer& server, Tally& tally, const std::stop_token& stop) {
  Result<ControlClient> client = ControlClient::to(server.url(), server.token());
  const auto expect = [&](std::string_view method, const Value& params, std::string_view key,
                          const Value& expected) {
    ++tally.sent;
    const Value result = client ? client->call(method, params).value_or({}) : Value();
    tally.right +=
        !result[key].is_null() && (expected.is_null() || result[key] == expected) ? 1 : 0;
    return result[key];
  };
  while (!stop.stop_requested()) {
    const Value world = expect("world.take", {}, "name", {});
    for (int tick = 1; tick <= 100; ++tick) {
      const Value actions = Value::object({{"jump", tick % 2 == 0}});
      expect("act", Value::object({{"world", world}, {"actions", actions}, {"ticks", 1}}), "tick",
             tick);
      expect("observe", Value::object({{"world", world}, {"name", "Crate"}}), "tick", tick);
      expect("entity.get", Value::object({{"entity", "Crate"}}), "name", "Crate");
    }
    expect("world.drop", Value::object({{"name", world}}), "name", world);
  }
}

void measure_load(const ControlServer& server, Report report) {
  Tally tally;
  std::vector<std::jthread> clients;
  clients.reserve(client_count);
  for (int i = 0; i < client_count; ++i) {
    clients.emplace_back([&](const std::stop_token& stop) { play_episodes(server, tally, stop); });
  }
  sleep_seconds(seconds_of_load / 4);
  const double early = resident_bytes() / (1 << 20);
  sleep_seconds(seconds_of_load * 3 / 4);
  const double late = resident_bytes() / (1 << 20);
  clients.clear();
  report({.name = "control/lost replies",
          .ours = static_cast<double>(tally.sent - tally.right),
          .unit = "count",
          .target = 0,
          .details = Value::object({{"clients", client_count}, {"requests", tally.sent.load()}})});
  report({"control/memory at 60 s and 15 s", late, early, "MB", 1.1});
}

}  // namespace

Result<> control(Report report) {
  ORRERY_TRY_ASSIGN(const auto session, open_session(ORRERY_BENCH_OUTPUT "/control"));
  ORRERY_TRY_ASSIGN(const auto server,
                    ControlServer::start(*session, {.requests_per_second = 1e9}));
  measure_round_trips(*server, report);
  measure_load(*server, report);
  return {};
}

}  // namespace orrery::bench
