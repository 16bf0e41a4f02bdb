#include <orrery/base/time/fixed_step.hpp>
#include <orrery/host/control/agents.hpp>
#include <orrery/host/control/client.hpp>
#include <orrery/host/control/detail/gate.hpp>
#include <tests/host/session/fixture.hpp>

#include <sodium.h>

#include <thread>

namespace orrery::test {
namespace {

using namespace std::chrono_literals;

class SignIn : public Falling {
 public:
  SignIn() {
    session = must(Session::open(session->project(), {.modules = {register_agents}}));
    EXPECT_GE(sodium_init(), 0);
    std::array<unsigned char, crypto_sign_PUBLICKEYBYTES> key{};
    crypto_sign_keypair(key.data(), secret_.data());
    must(session->call("agent.add", Value::object({{"name", "ada"}, {"key", hex_of(key)}})));
  }

  Result<Value> sign_in(detail::Gate& gate) {
    const Value challenge = must(gate.challenge(json(R"({"agent": "ada"})")))["challenge"];
    const std::vector<unsigned char> text(challenge.as_string().begin(),
                                          challenge.as_string().end());
    std::array<unsigned char, crypto_sign_BYTES> signature{};
    crypto_sign_detached(signature.data(), nullptr, text.data(), text.size(), secret_.data());
    return gate.sign_in(
        Value::object({{"challenge", challenge}, {"signature", hex_of(signature)}}));
  }

 private:
  static std::string hex_of(std::span<const unsigned char> bytes) {
    std::string text;
    for (const unsigned char byte : bytes) {
      text += format_text("{:02x}", byte);
    }
    return text;
  }

  std::array<unsigned char, crypto_sign_SECRETKEYBYTES> secret_{};
};

TEST_F(SignIn, ChallengesAndTokensExpire) {
  detail::Gate lasting(session->project(), {});
  EXPECT_EQ(must(lasting.identify(must(sign_in(lasting))["token"].as_string())).name, "ada");

  detail::Gate short_challenges(session->project(), {.challenge_life = 0ms});
  EXPECT_FALSE(sign_in(short_challenges));

  detail::Gate short_tokens(session->project(), {.token_life = 0ms});
  EXPECT_FALSE(short_tokens.identify(must(sign_in(short_tokens))["token"].as_string()));
  EXPECT_TRUE(short_tokens.identify(short_tokens.token()));
}

using Server = Falling;

TEST_F(Server, ClientsOnManyThreadsEachGetTheirOwnReply) {
  const auto server = must(ControlServer::start(*session));
  std::vector<std::jthread> threads;
  threads.reserve(8);
  for (int i = 0; i < 8; ++i) {
    threads.emplace_back([&, i] {
      ControlClient client = must(ControlClient::join(session->project().folder));
      for (int turn = 0; turn < 20; ++turn) {
        const Value name = format_text("{}-{}", i, turn);
        EXPECT_EQ(must(client.call("entity.spawn", Value::object({{"name", name}})))["name"], name);
        must(client.call("sim.step"));
      }
    });
  }
  threads.clear();
  EXPECT_EQ(count(), Value(160));
}

TEST_F(Server, AClientThatStopsCancelsItsCommand) {
  const auto server = must(ControlServer::start(*session));
  const Value before = moment();
  std::jthread stepper([&](const std::stop_token& stop) {
    ControlClient client = must(ControlClient::to(server->url(), server->token()));
    EXPECT_FALSE(client.call("sim.step", json(R"({"ticks": 4000000000})"), stop));
  });
  while (!call("world.list")["worlds"].items()[0]["busy"].as_boolean()) {
    sleep_seconds(0.001);
  }
  stepper = {};
  EXPECT_EQ(moment(), before);
}

TEST_F(Server, APortThatIsTakenIsRefused) {
  const auto server = must(ControlServer::start(*session));
  const TemporaryFolder other;
  const auto second = must(Session::open(must(create_project(other.path(), "empty-3d"))));
  const int port = std::stoi(server->url().substr(server->url().rfind(':') + 1));
  const auto refused = ControlServer::start(*second, {.port = port});
  ASSERT_FALSE(refused);
  EXPECT_EQ(refused.error().code, "socket_failed");
}

}  // namespace
}  // namespace orrery::test
