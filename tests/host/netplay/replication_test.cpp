#include <orrery/host/netplay/detail/server/mirror.hpp>
#include <orrery/host/replay/recording.hpp>
#include <orrery/sim/modelling/shape.hpp>
#include <orrery/world/particles/emitter.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <orrery/world/sound/cues.hpp>
#include <tests/host/netplay/lan.hpp>

namespace orrery::test {
namespace {

class Replication : public Lan {
 public:
  Replication() {
    folder.write("config/components.json", R"({"kind": "components", "version": 1, "components": {
      "Fuel": {"replicated": true, "fields": {"litres": "float", "note": "string", "from": "entity", "list": "list<entity>"}},
      "Plan": {"fields": {"secret": "string"}},
      "Wallet": {"fields": {"coins": "int32"}}}})");
  }

  Machine& serve(std::uint32_t players = 0) { return host(net::Mode::server, players); }
  static void spawn(const Machine& server, std::string_view name, std::string_view components,
                    std::string_view parent = "") {
    must(server.session->call(
        "entity.spawn", Value::object({{"name", name},
                                       {"components", json(components)},
                                       {"parent", parent.empty() ? Value() : Value(parent)}})));
  }
  static void change(const Machine& server, std::string_view name, std::string_view components) {
    must(server.session->call("entity.set",
                              Value::object({{"entity", name}, {"components", json(components)}})));
  }
  /// It moves along X for ever.
  static void launch(const Machine& server, std::string_view name, Vec3 from, float speed,
                     std::string_view more = "") {
    spawn(
        server, name,
        format_text(
            R"({{"Transform": {{"position": [{}, {}, {}]}}, "Collider": {{"half_extents": [0.2, 0.2, 0.2]}},
      "RigidBody": {{"motion": "kinematic", "velocity": [{}, 0, 0]}} {}}})",
            from.x, from.y, from.z, speed, more));
  }
};

TEST_F(Replication, ClientsOnBadLinksConvergeOnTheServersWorld) {
  last_tick = 600;
  const Machine& server = serve(2);
  const Machine& early = join(bad_link);
  play_at_random(300);
  const Machine& late = join(bad_link);
  const Machine& stranger = start({.role = NetRole::guest, .spectate = true, .link = bad_link});
  play_at_random(600);
  for (const Machine* client : {&early, &late, &stranger}) {
    ASSERT_TRUE(client->failure && client->net->over()) << client->logged;
    EXPECT_EQ(client->status()["converged"], Value(true));
    EXPECT_EQ(client->status()["dropped"]["malformed"], Value(0));
    EXPECT_FALSE(client->logged.contains("warning")) << client->logged;
    EXPECT_EQ(client->world().entity_count(), server.world().entity_count());
    for (const char* name : {"Crate", "Barrel", "Player 1", "Player 2", "Player 3"}) {
      EXPECT_LT(length(place_of(client->world(), name) - place_of(server.world(), name)), 0.002F)
          << name;
    }
  }
  EXPECT_GT(length(place_of(server.world(), "Crate") - Vec3{2, 0.5F, 0}), 0.5F);
}

TEST_F(Replication, OnlyWhatIsMarkedIsSentToWhomAndAsFinelyAsItSays) {
  configure(
      R"("components": {"Fuel": {"precision": {"litres": 0.25}}, "Wallet": {"to": "owner"}},)");
  const Machine& server = serve();
  const Machine& second = join();
  const Machine& third = join();
  pass(40);
  change(
      server, "Player 2",
      R"({"Fuel": {"litres": 3.3, "note": "é"}, "Plan": {"secret": "x"}, "Wallet": {"coins": -7}})");
  pass(10);
  EXPECT_EQ(third.component("Player 2", "Fuel")["litres"], Value(3.25));
  EXPECT_EQ(third.component("Player 2", "Fuel")["note"], Value("é"));
  EXPECT_TRUE(second.component("Player 2", "Plan").is_null());
  EXPECT_EQ(second.component("Player 2", "Wallet")["coins"], Value(-7));
  EXPECT_TRUE(third.component("Player 2", "Wallet").is_null());
  change(server, "Player 2", R"({"Fuel": null, "Owner": {"agent": "player3"}})");
  pass(10);
  EXPECT_TRUE(third.component("Player 2", "Fuel").is_null());
  EXPECT_TRUE(second.component("Player 2", "Wallet").is_null());
  EXPECT_EQ(third.component("Player 2", "Wallet")["coins"], Value(-7));
}

TEST_F(Replication, AShapeReachesClientsWithoutItsOperands) {
  const Machine& server = serve();
  const Machine& client = join();
  spawn(server, "Bite", R"({"Shape": {"collides": false}, "Networked": {"to": "nobody"},
    "Transform": {"position": [0, 20.5, 0]}})");
  spawn(server, "Ball", R"({"Transform": {"position": [0, 20, 0]}, "Shape": {"kind": "sphere",
    "segments": 48, "rings": 24, "modifiers": [{"kind": "boolean", "operand": "Bite"}]}})");
  const auto shown_on = [](const Machine& machine) {
    const World& world = machine.world();
    return must(polygons_of(world, must(find_entity(world, "Ball")))).vertices;
  };
  pass(30);
  EXPECT_TRUE(shown_on(client) == shown_on(server));
  // As a mesh, it is larger than one message.
  must(server.session->call("shape.transform", json(R"({"entity": "Ball", "scale": [2, 1, 1]})")));
  pass(300);
  EXPECT_TRUE(shown_on(client) == shown_on(server));
  EXPECT_FALSE(client.has("Bite"));
  EXPECT_FALSE(client.logged.contains("warning")) << client.logged;
}

TEST_F(Replication, ReferencesNameTheClientsOwnEntitiesAndWaitForThoseThatAreHidden) {
  const Machine& server = serve();
  const Machine& client = join(bad_link);
  spawn(server, "Unseen", R"({"Networked": {"to": "nobody"}})");
  spawn(server, "Pump", R"({"Networked": {"to": "nobody"}})");
  spawn(server, "Car", R"({"Fuel": {"from": "Pump", "list": ["Crate", "Pump"]}})");
  pass(200);
  EXPECT_TRUE(client.component("Car", "Fuel")["from"].is_null());
  for (int round = 0; round < 2; ++round) {
    change(server, "Pump", R"({"Networked": {"to": "everyone"}})");
    pass(60);
    const Entity pump = must(find_entity(client.world(), "Pump"));
    EXPECT_NE(pump, must(find_entity(server.world(), "Pump")));
    EXPECT_EQ(client.component("Car", "Fuel")["from"], Value(pump));
    EXPECT_EQ(client.component("Car", "Fuel")["list"],
              Value::array({must(find_entity(client.world(), "Crate")), pump}));
    change(server, "Pump", R"({"Networked": {"to": "nobody"}})");
    pass(60);
    EXPECT_FALSE(client.has("Pump"));
  }
}

std::string outline(const World& world, Entity entity) {
  std::string text = format_text("{}@{}(", world.get<Identity>(entity)->name.view(),
                                 world_position(world, entity).x);
  for (const Entity child : children_of(world, entity)) {
    text += outline(world, child);
  }
  return text + ')';
}

TEST_F(Replication, TreesThatAreMadeMovedAndEndedAtRandomArriveWhole) {
  configure(R"("budget": 4,)");
  const Machine& server = serve();
  const Machine& client = join({.delay = 150, .jitter = 40, .loss = 25, .reordering = 10});
  spawn(server, "Root", R"({"Transform": {}})");
  const Entity root = must(find_entity(server.world(), "Root"));
  int made = 0;
  pass(900, [&] {
    const std::vector<Entity> all = subtree_of(server.world(), root);
    const Entity one = all[random.below(all.size())];
    const Entity other = all[random.below(all.size())];
    const Value place =
        json(format_text(R"({{"Transform": {{"position": [{}, 0, 0]}}}})", random.below(9)));
    if (const std::uint64_t deed = one == root ? 0 : random.below(8); deed < 4) {
      must(server.session->call("entity.spawn", Value::object({{"name", std::to_string(++made)},
                                                               {"parent", one},
                                                               {"components", place}})));
    } else if (deed < 7) {
      std::ignore = server.session->call(
          "entity.set", Value::object({{"entity", one}, {"parent", other}, {"components", place}}));
    } else {
      must(server.session->call("entity.despawn", Value::object({{"entity", one}})));
    }
  });
  pass(600);
  EXPECT_GT(subtree_of(server.world(), root).size(), 10U);
  EXPECT_EQ(outline(client.world(), must(find_entity(client.world(), "Root"))),
            outline(server.world(), root));
  EXPECT_EQ(client.world().entity_count(), server.world().entity_count());
  EXPECT_EQ(client.status()["dropped"]["malformed"], Value(0));
}

TEST_F(Replication, WhatIsTooFarOrAnotherTeamsOrInTheFogIsNeverSent) {
  configure(R"("range": 30,)");
  lay_out(R"({"name": "Fog", "components": {"FogOfWar": {}}})");
  const Machine& server = serve();
  const Machine& blue = join();
  pass(30);
  change(server, "Player 2", R"({"Vision": {"range": 10}})");
  pass(30);
  const auto bytes_in = [&](int ticks, const std::function<void()>& each) {
    const double before = blue.status()["host"]["bytes_received"].as_number();
    pass(ticks, each);
    return blue.status()["host"]["bytes_received"].as_number() - before;
  };
  const double idle = bytes_in(120, {});
  launch(server, "Far", {-64, 5, 0}, 10);
  launch(server, "Reds", {4, 5, 3}, 0.1F,
         R"(, "Team": {"name": "red"}, "Networked": {"to": "team"})");
  launch(server, "Lurker", {25, 5, 0}, -2, R"(, "Team": {"name": "red"})");
  spawn(server, "Lurker's hat", R"({"Transform": {}})", "Lurker");
  must(server.call("audio.play", R"({"sound": "a.wav", "position": [24, 0, 0]})"));
  const double busy = bytes_in(120, [&] {
    EXPECT_FALSE(blue.has("Far") || blue.has("Reds") || blue.has("Lurker") ||
                 blue.has("Lurker's hat"));
    EXPECT_TRUE(blue.shown().events<SoundCue>().empty());
  });
  EXPECT_NEAR(busy, idle, 100) << "not a byte is spent on them";
  launch(server, "Blues", {4, 9, 3}, 0,
         R"(, "Team": {"name": "blue"}, "Networked": {"to": "team"})");
  launch(server, "Beacon", {400, 9, 3}, 0, R"(, "Networked": {"everywhere": true})");
  pass(300);
  EXPECT_TRUE(blue.has("Far") && blue.has("Lurker's hat") && blue.has("Blues") &&
              blue.has("Beacon"));
  EXPECT_FALSE(blue.has("Reds"));
  pass(300);
  EXPECT_FALSE(blue.has("Far"));
}

TEST_F(Replication, AShortBudgetIsKeptAndSharedByPriority) {
  configure(R"("budget": 6,)");
  const Machine& server = serve();
  const Machine& client = join();
  for (int i = 0; i < 200; ++i) {
    launch(server, std::to_string(i), {0, 5, static_cast<float>(i)}, 3,
           i == 7 ? R"(, "Networked": {"priority": 5})" : "");
  }
  pass(420);
  std::map<std::string, std::pair<float, int>> updates{{"7", {}}, {"8", {}}, {"199", {}}};
  const double before = client.status()["host"]["bytes_received"].as_number();
  pass(300, [&] {
    for (auto& [name, seen] : updates) {
      const float x = place_of(client.world(), name).x;
      seen.second += std::exchange(seen.first, x) != x ? 1 : 0;
    }
  });
  const double rate = (client.status()["host"]["bytes_received"].as_number() - before) / 5;
  EXPECT_LT(rate, 6300);
  EXPECT_GT(rate, 5000);
  EXPECT_GT(updates["199"].second, 8);
  EXPECT_GT(updates["7"].second, 2 * updates["8"].second);
}

TEST_F(Replication, AnEntityTooLongForADatagramArrivesAndThenCostsOnlyItsChanges) {
  const Machine& server = serve();
  const Machine& client = join(bad_link);
  std::string note(100'000, 'a');
  spawn(server, "Book", format_text(R"({{"Fuel": {{"note": "{}"}}}})", note));
  pass(600);
  EXPECT_EQ(client.component("Book", "Fuel")["note"].as_string().size(), note.size());
  const double before = client.status()["host"]["bytes_received"].as_number();
  note[50'000] = 'b';
  change(server, "Book", format_text(R"({{"Fuel": {{"note": "{}"}}}})", note));
  pass(60);
  EXPECT_TRUE(client.component("Book", "Fuel")["note"].as_string() == note);
  EXPECT_LT(client.status()["host"]["bytes_received"].as_number() - before, 5000);
}

TEST_F(Replication, AClientThatLacksTheScenesStartIsSentAllOfIt) {
  last_tick = 120;
  Machine& server = machines.emplace_back();
  server.session = must(
      Session::open(must(open_project(folder.path())), {.modules = {register_netplay_commands}}));
  must(server.call("entity.despawn", R"({"entity": "Crate"})"));
  server.hold([&](SessionCall& call) {
    server.net =
        must(Netplay::open(call, {.role = NetRole::host, .mode = net::Mode::server},
                           {last_tick, false, ether.socket(1), [this] { return ether.now; }}));
  });
  const Machine& client = join();
  pass(180);
  EXPECT_EQ(client.status()["converged"], Value(true));
  EXPECT_TRUE(client.has("Ground") && !client.has("Crate"));
}

TEST_F(Replication, ASlowClientDoesNotSlowAnother) {
  const Machine& server = serve();
  const Machine& quick = join();
  const Machine& narrow = join({.delay = 300, .bandwidth = 10});
  Machine& hung = join();
  for (int i = 0; i < 300; ++i) {
    launch(server, std::to_string(i), {0, 5, static_cast<float>(i)}, 3);
  }
  pass(120);
  hung.speed = 0;
  pass(240);
  pass(600, [&] {
    ASSERT_NEAR(place_of(quick.world(), "299").x, place_of(server.world(), "299").x, 0.2);
  });
  EXPECT_NEAR(place_of(narrow.world(), "299").x, place_of(server.world(), "299").x, 6);
  EXPECT_LT(server.status()["peers"].items()[1]["bytes_waiting"].as_number(), 10'000);
}

TEST_F(Replication, OwnInputShowsAtOnceAndNeedsNoCorrection) {
  serve(2);
  const Machine& client = join({.delay = 150});
  pass(240);
  const double before = client.status()["prediction"]["corrections"].as_number();
  client.steer(0, 1);
  pass(2);
  EXPECT_GT(place_of(client.shown(), "Player 2").z, 0.05F);
  EXPECT_EQ(place_of(client.world(), "Player 2").z, 0);
  pass(200, [&] { client.steer(0, random.range(0, 1)); });
  EXPECT_EQ(client.status()["prediction"]["corrections"].as_number(), before);
}

TEST_F(Replication, ACorrectionIsSpreadOverSomeTicks) {
  const Machine& server = serve(2);
  const Machine& client = join({.delay = 150});
  pass(240);
  server.hold([&](SessionCall& call) {
    call.timeline().world().edit<Transform>(*find_entity(server.world(), "Player 2"))->position.z =
        2;
  });
  float last = 0;
  pass(90, [&] {
    const float now = place_of(client.shown(), "Player 2").z;
    EXPECT_LT(math::abs(now - std::exchange(last, now)), 0.4F);
  });
  EXPECT_NEAR(last, 2, 0.01);
  EXPECT_NEAR(client.status()["prediction"]["last_error"].as_number(), 0, 0.01);
}

TEST_F(Replication, OthersMoveEvenlyThoughUpdatesAreFewAndSomeAreLost) {
  const Machine& server = serve(2);
  const Machine& client = join(bad_link);
  launch(server, "Train", {0, 5, 0}, 6);
  pass(300);
  int uneven = 0;
  Vec3 last = place_of(client.shown(), "Train");
  std::uint64_t tick = client.shown().tick();
  pass(600, [&] {
    const Vec3 now = place_of(client.shown(), "Train");
    const auto ticks =
        static_cast<float>(client.shown().tick() - std::exchange(tick, client.shown().tick()));
    uneven += math::abs(now.x - std::exchange(last, now).x - 0.1F * ticks) > 0.005F ? 1 : 0;
  });
  EXPECT_LT(uneven, 30) << "of 600";
}

TEST_F(Replication, AShotHitsWhatThePlayerSawAndAReplayAgrees) {
  records = true;
  const Machine& server = serve(2);
  records = false;
  const Machine& client = join({.delay = 150});
  launch(server, "Marked", {0, 5, 9}, 6, R"(, "Networked": {"rewound": true})");
  launch(server, "Plain", {0, 5, 19}, 6);
  pass(240);
  const auto shoot_at = [&](std::string_view name) {
    const Vec3 aim = place_of(client.shown(), name);
    must(client.call(
        "net.call",
        format_text(
            R"({{"name": "shoot", "entity": "Player 2", "arguments": {{"from": [{}, 9, {}]}}}})",
            aim.x, aim.z)));
    pass(40);
    return server.component("Player 2", "Script")["state"]["hit"];
  };
  EXPECT_EQ(shoot_at("Marked"), Value("Marked"));
  EXPECT_EQ(shoot_at("Plain"), Value("Ground"));
  const ReplayOutcome again =
      must(replay(server.session->project(), {}, must(server.net->recording()), "a"));
  EXPECT_EQ(again.hash, server.world().hash());
}

TEST_F(Replication, SoundsAndEffectsComeOnce) {
  folder.write("puff.particles", R"({"kind": "particles", "version": 1})");
  const Machine& server = serve(2);
  const Machine& client = join({.delay = 100, .duplication = 50});
  pass(120);
  must(client.call("input.set", R"({"action": "fire", "value": 1})"));
  must(server.call("particles.emit", R"({"source": "puff.particles", "position": [1, 2, 3]})"));
  std::vector<SoundCue> heard;
  pass(40, [&] { heard.append_range(client.shown().events<SoundCue>()); });
  ASSERT_EQ(heard.size(), 1U);
  EXPECT_EQ(heard[0].entity, must(find_entity(client.world(), "Player 2")));
  ASSERT_EQ(client.shown().resource<ParticleCues>().cues.size(), 1U);
  EXPECT_EQ(client.shown().resource<ParticleCues>().cues[0].place.position, (Vec3{1, 2, 3}));
}

TEST_F(Replication, AnUpdateOfRandomBitsCannotBreakAClient) {
  const Machine& machine = serve();
  pass(5);
  World world(machine.world().snapshot());
  const net::NetworkSettings settings;
  const netplay::Layout layout(world.schema(), settings);
  netplay::Mirror mirror(layout, world);
  mirror.begin(world, true);
  int accepted = 0;
  for (std::uint64_t update = 1; update < 20'000; ++update) {
    netplay::BitWriter bits;
    bits.write(0, 1);
    bits.write_small(netplay::first_entity_id - 3 + random.below(20), netplay::gap_order);
    bits.write_small(random.below(3), netplay::kind_order);
    for (std::uint64_t left = random.below(24); left > 0; --left) {
      bits.write_small(random.below(random.below(4) == 0 ? 80 : 3));
    }
    bits.write(UINT64_MAX, 64);
    netplay::BitReader reader(bits.bytes());
    accepted += mirror.apply(world, update, reader) ? 1 : 0;
  }
  EXPECT_GT(accepted, 100);
  EXPECT_LT(accepted, 19'000);
}

}  // namespace
}  // namespace orrery::test
