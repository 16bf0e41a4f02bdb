#include <orrery/host/netplay/detail/content.hpp>
#include <orrery/host/netplay/detail/inputs.hpp>
#include <orrery/host/netplay/detail/messages.hpp>
#include <orrery/host/transport/endpoint.hpp>
#include <tests/host/netplay/lan.hpp>

namespace orrery::test {
namespace {

using netplay::Topic;
using transport::Channel;

class EitherMode : public Lan, public ::testing::WithParamInterface<net::Mode> {
 public:
  /// A guest whose program has been changed, and sends whatever it likes.
  transport::Endpoint& cheat(const Machine& first) {
    const transport::Terms terms{netplay::protocol_version,
                                 netplay::content_hash(*first.session, first.world())};
    transport::Endpoint& endpoint =
        *(cheat_ = std::make_unique<transport::Endpoint>(
              transport::Endpoint::call(ether.socket(99), Ether::address(1), {terms})));
    pass_with_cheat(10);
    endpoint.send(1, Channel::reliable,
                  std::string{static_cast<char>(Topic::greeting), 0, 0, 0, 0});
    endpoint.send(1, Channel::reliable, static_cast<char>(Topic::ready) + std::string(8, '\0'));
    pass_with_cheat(30);
    return endpoint;
  }
  void pass_with_cheat(int ticks) {
    pass(ticks, [&] {
      cheat_->update(ether.now);
      cheat_->take();
    });
  }
  void send_orders(std::string_view orders) {
    must(outbox_.add(0, orders));
    ByteWriter writer = netplay::begin_message(Topic::inputs);
    outbox_.write(writer, outbox_.first() + outbox_.batches().size() - 1, 0);
    writer.write_raw(std::string(10, '\0'));
    cheat_->send(1, Channel::unreliable, writer.bytes());
  }

 private:
  std::unique_ptr<transport::Endpoint> cheat_;
  netplay::Outbox outbox_;
};

TEST_P(EitherMode, ATypedCallReachesTheOwnersScriptOnceAndItsAnswerComesBack) {
  const Machine& first = host(GetParam(), 2);
  const Machine& guest = join(bad_link);
  pass(240);
  for (int i = 0; i < 10; ++i) {
    must(guest.call(
        "net.call",
        R"({"name": "wave", "entity": "Player 2", "arguments": {"times": 2, "at": "Player 1"}})"));
    pass(3);
  }
  const auto call = [&](std::string_view members) {
    return guest.call("net.call", format_text("{{{}}}", members));
  };
  EXPECT_TRUE(fails(call(R"("name": "wav")"), "unknown_name", {"wave"}));
  EXPECT_TRUE(fails(call(R"("name": "wave", "entity": "Player 1")"), "not_owner"));
  EXPECT_TRUE(fails(call(R"("name": "wave", "entity": "Player 2", "arguments": {"times": 10})"),
                    "out_of_range"));
  EXPECT_TRUE(fails(call(R"("name": "news", "entity": "Player 2")"), "forbidden"));
  pass(150);
  const Value state = first.component("Player 2", "Script")["state"];
  EXPECT_EQ(state["waves"], Value(20));
  EXPECT_EQ(state["waver"], Value(2));
  EXPECT_TRUE(first.received.empty());
  ASSERT_EQ(guest.received.size(), 10U);
  const Value arguments = guest.received[0]["arguments"];
  EXPECT_EQ(arguments["text"], Value("waved"));
  EXPECT_TRUE(write_json(arguments["about"])
                  .contains(to_string(must(find_entity(guest.world(), "Player 1")))));
}

TEST_P(EitherMode, EachPlayerUsesItsOwnWidgetOfAName) {
  std::string huds;
  for (const int player : {1, 2}) {
    huds += format_text(R"({{"id": "hud{0}", "name": "Ready", "components": {{"UiToggle": {{}},
      "PlayerStart": {{"player": {0}}}, "Networked": {{"to": "owner"}}}}}},)",
                        player);
  }
  lay_out(huds + "{}");
  const Machine& first = host(GetParam(), 2);
  const Machine& guest = join();
  pass(60);
  must(guest.call("ui.click", R"({"widget": "Ready"})"));
  EXPECT_FALSE(guest.call("ui.click", R"({"widget": "hud1"})"));
  pass(30);
  EXPECT_EQ(first.component("hud2", "UiToggle")["value"], Value(true));
  EXPECT_EQ(first.component("hud1", "UiToggle")["value"], Value(false));
  must(first.call("ui.click", R"({"widget": "Ready"})"));
  pass(30);
  EXPECT_EQ(first.component("hud1", "UiToggle")["value"], Value(true));
}

TEST_P(EitherMode, ACheatCannotMoveWhatItDoesNotOwn) {
  configure(R"("orders": ["nav.go"],)");
  lay_out(R"({"name": "Dog", "components": {"Transform": {}, "NavAgent": {}}})");
  const Machine& first = host(GetParam());
  cheat(first);
  const std::pair<const char*, const char*> attempts[] = {
      {"entity.set",
       R"({"entity": "Player 1", "components": {"Transform": {"position": [9, 9, 9]}}})"},
      {"physics.impulse", R"({"entity": "Player 1", "impulse": [0, 0, 99]})"},
      {"nav.go", R"({"entity": "Dog", "to": [5, 0, 5]})"},
      {"net.call",
       R"({"name": "wave", "entity": "Player 1", "player": 1, "arguments": {"times": 1}})"},
      {"net.leave", R"({"player": 1})"},
      {"time.set", R"({"paused": true})"},
      {"sim.stop", "{}"}};
  for (const auto& [method, parameters] : attempts) {
    send_orders(netplay::encode_order({}, method, json(parameters)));
  }
  send_orders(netplay::encode_order({}, "input.set",
                                    json(R"({"action": "move", "value": [0, 1], "player": 1})")));
  send_orders(netplay::encode_order({}, "input.set", json(R"({"action": "lean", "value": 1e30})")));
  pass_with_cheat(90);
  EXPECT_EQ(must(first.call("input.get", R"({"player": 2})"))["actions"]["lean"].as_number(), 2);
  EXPECT_EQ(first.status()["dropped"]["commands"], Value(std::size(attempts)));
  EXPECT_NEAR(length(place_of(first.world(), "Player 1") - Vec3{0, 0.5F, 0}), 0, 0.05);
  EXPECT_GT(place_of(first.world(), "Player 2").z, 1) << "it has only steered itself";
  EXPECT_EQ(first.component("Player 1", "Script")["state"]["waves"], Value(0));
}

TEST_P(EitherMode, NonsenseAndFloodsFromAGuestAreCountedWhileTheOthersPlay) {
  const Machine& first = host(GetParam());
  const Machine& honest = join();
  pass(30);
  transport::Endpoint& endpoint = cheat(first);
  std::string many;
  while (many.size() < 2000) {
    many += netplay::encode_order({}, "input.set", json(R"({"action": "fire", "value": 1})"));
  }
  for (int tick = 0; tick < 30; ++tick) {
    send_orders(many);
    pass_with_cheat(1);
  }
  EXPECT_GT(first.status()["dropped"]["commands"].as_number(), 10);
  honest.steer(0, 1);
  for (int tick = 0; tick < 200; ++tick) {
    for (int i = 0; i < 10; ++i) {
      std::string bytes(
          1, static_cast<char>(i < 6 ? std::to_underlying(Topic::inputs) : random.below(16)));
      for (std::uint64_t left = random.below(40); left > 0; --left) {
        bytes += static_cast<char>(random.below(2) == 0 ? random.below(4) : random.next());
      }
      endpoint.send(1, Channel::unreliable, bytes);
    }
    pass_with_cheat(1);
  }
  EXPECT_TRUE(first.failure && honest.failure);
  EXPECT_GT(first.status()["dropped"]["malformed"].as_number(), 100);
  EXPECT_GT(place_of(honest.world(), "Player 2").z, 14);
}

TEST_P(EitherMode, AGuestWithAnotherFileOrComponentIsToldWhich) {
  const Machine& first = host(GetParam());
  pass(5);
  folder.write("pawn.lua", "return {}");
  const Machine& edited = join();
  pass(30);
  EXPECT_TRUE(fails(edited.failure, "content_mismatch", {"pawn.lua"}));
  folder.write("config/components.json",
               R"({"kind": "components", "version": 1, "components": {"Fuel": {}}})");
  const Machine& grown = join();
  pass(30);
  EXPECT_TRUE(fails(grown.failure, "content_mismatch", {"content hash"}));
  EXPECT_EQ(must(first.call("net.players"))["players"], json("[1]"));
}

TEST_P(EitherMode, SeatsAreGivenKeptAndTakenAway) {
  configure(R"("spectators": 0,)");
  const Machine& dedicated = start({.role = NetRole::host, .spectate = true, .mode = GetParam()});
  const Machine& third = start({.role = NetRole::guest, .seat = 3});
  pass(30);
  EXPECT_EQ(must(dedicated.call("net.players"))["players"], json("[3]"));
  EXPECT_FALSE(dedicated.has("Player 1"));
  const Machine& rival = start({.role = NetRole::guest, .seat = 3});
  const Machine& beyond = start({.role = NetRole::guest, .seat = 5});
  const Machine& watcher = start({.role = NetRole::guest, .spectate = true});
  for (int i = 0; i < 4; ++i) {
    join();
  }
  pass(240);
  EXPECT_TRUE(fails(rival.failure, "seat_taken"));
  EXPECT_TRUE(fails(beyond.failure, "unknown_player"));
  EXPECT_TRUE(fails(watcher.failure, "game_full", {"spectators"}));
  EXPECT_TRUE(fails(machines.back().failure, "game_full", {"4 seats"}));
  EXPECT_TRUE(fails(third.call("net.kick", R"({"player": 1})"), "networked"));
  must(dedicated.call("net.kick", R"({"player": 3})"));
  pass(30);
  EXPECT_TRUE(fails(third.failure, "kicked"));
  EXPECT_EQ(must(dedicated.call("net.players"))["players"], json("[1, 2, 4]"));
}

TEST_P(EitherMode, AKilledGuestGetsItsPawnBackWithItsToken) {
  const std::string key = folder.path() + "/key";
  must(load_net_key(key, true));
  const Machine& first = start({.role = NetRole::host, .mode = GetParam(), .key_file = key});
  const SharedString token =
      must(first.call("net.token", R"({"seat": 4})"))["token"].as_shared_string();
  Machine& killed = start({.role = NetRole::guest, .token = token});
  pass(60);
  killed.steer(0, 1);
  pass(60);
  killed.speed = 0;
  const Machine& again = start({.role = NetRole::guest, .token = token});
  pass(60);
  EXPECT_EQ(again.net->player(), 4U);
  EXPECT_GT(place_of(again.shown(), "Player 4").z, 4);
}

TEST_P(EitherMode, TheExamplesOfItsCommandsRunAndTheOverlayShowsTheLink) {
  const std::string key = folder.path() + "/key";
  const Value token = make_token(must(load_net_key(key, true)), {})["token"];
  const Machine& first = start({.role = NetRole::host, .mode = GetParam(), .key_file = key});
  start({.role = NetRole::guest, .token = token.as_shared_string()});
  pass(30);
  EXPECT_EQ(first.net->caption(false), "");
  const auto run_example = [&](std::string_view method) {
    must(first.call(method, must(first.session->registry().command(method))->info.example));
  };
  for (const char* method : {"net.status", "net.token", "net.overlay", "net.link"}) {
    run_example(method);
  }
  pass(240);
  const double round_trip = first.status()["peers"].items()[0]["round_trip_ms"].as_number();
  EXPECT_NEAR(round_trip, 175, 25);
  EXPECT_TRUE(first.net->caption(false).contains(format_text("player 2: {:.0f} ms", round_trip)));
  run_example("net.kick");
  EXPECT_TRUE(first.status()["peers"].items().empty());
}

INSTANTIATE_TEST_SUITE_P(Net, EitherMode, ::testing::Values(net::Mode::rollback, net::Mode::server),
                         [](const auto& given) {
                           return given.index == 0 ? "Rollback" : "Server";
                         });

}  // namespace
}  // namespace orrery::test
