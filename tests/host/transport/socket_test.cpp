#include <orrery/base/time/fixed_step.hpp>
#include <tests/host/transport/pair.hpp>

namespace orrery::test {
namespace {

TEST(Addresses, AreReadInEachFormAndWrittenInOne) {
  for (const auto& [text, written] : {std::pair("", "127.0.0.1:7777"),
                                      {"9000", "127.0.0.1:9000"},
                                      {"localhost:1", "127.0.0.1:1"},
                                      {"127.0.0.9", "127.0.0.9:7777"},
                                      {"::1", "[::1]:7777"},
                                      {"[::1]", "[::1]:7777"},
                                      {"[::1]:80", "[::1]:80"},
                                      {"*:5", "[::]:5"}}) {
    EXPECT_EQ(to_string(must(resolve(text))), written);
  }
  for (const char* text :
       {"127.0.0.1:65536", "127.0.0.1:", "127.0.0.1:x", "1.2.3.4.5", "udp://a:1", "[::1"}) {
    EXPECT_TRUE(fails(resolve(text), "invalid_address", {text}));
  }
}

void expect_a_message_through(const char* loopback) {
  Result<std::unique_ptr<Socket>> socket = open_udp(must(resolve(loopback)));
  if (!socket) {
    GTEST_SKIP() << socket.error().message;
  }
  Endpoint host = Endpoint::listen(*std::move(socket), {});
  const Address address = host.address();
  EXPECT_TRUE(fails(open_udp(address), "cannot_listen", {to_string(address)}));
  Endpoint guest = Endpoint::call(must(open_udp_towards(address)), address, {});
  const std::string message(50'000, 'x');
  std::string heard;
  for (const double end = wall_seconds() + 60; heard.empty() && wall_seconds() < end;
       sleep_seconds(0.002)) {
    host.update(wall_seconds());
    guest.update(wall_seconds());
    for (const Arrival& arrival : guest.take()) {
      guest.send(arrival.peer, Channel::reliable, message);
    }
    for (const Arrival& arrival : host.take()) {
      heard += arrival.bytes;
    }
  }
  EXPECT_TRUE(heard == message);
}

TEST(Udp, CarriesAConnectionOverIpv4) {
  expect_a_message_through("127.0.0.1:0");
}

TEST(Udp, CarriesAConnectionOverIpv6) {
  expect_a_message_through("[::1]:0");
}

}  // namespace
}  // namespace orrery::test
