#include <orrery/host/transport/detail/connection.hpp>
#include <orrery/host/transport/detail/handshake.hpp>
#include <tests/host/transport/pair.hpp>

namespace orrery::test {
namespace {

class Strangers : public Stations {
 public:
  Strangers() {
    ether.lets_through = [this](const Ether::Crossing& crossing) {
      seen.push_back(crossing);
      return true;
    };
  }

  /// The bytes that the host has sent there since this was last asked.
  std::size_t answered(const Address& address) {
    std::size_t bytes = 0;
    for (const Ether::Crossing& crossing : std::exchange(seen, {})) {
      bytes += crossing.to == address ? crossing.bytes.size() : 0;
    }
    return bytes;
  }

  std::vector<Ether::Crossing> seen;
  const Address host_address = Ether::address(1);
  const Address stranger = Ether::address(200);
  const std::unique_ptr<Socket> strangers_socket = ether.socket(200);
  const Key key = random_key();
  const std::uint64_t tomorrow = seconds_since_1970() + 86'400;
};

TEST_F(Strangers, AnotherProtocolOrContentIsRefusedWithTheReason) {
  const Station& host = listen();
  const Station& older = dial({{6, 99}});
  const Station& modded = dial({{7, 0xabc}});
  pass(1);
  EXPECT_TRUE(fails(older.ending(), "protocol_mismatch", {"protocol 7", "program 6"}));
  EXPECT_TRUE(fails(modded.ending(), "content_mismatch", {"0063", "0abc"}));
  EXPECT_TRUE(host.arrivals.empty());
  EXPECT_EQ(host.endpoint.drops().refused, 2U);
}

TEST_F(Strangers, AHostWithAKeyAdmitsOnlyItsOwnTokens) {
  const Station& host = listen({.terms = terms, .key = key});
  const Token good = must(parse_token(to_string(issue_token(key, 3, tomorrow))));
  Token promoted = good;
  promoted.claims.seat = 1;
  const Station& bare = dial();
  const Station& foreign = dial({.terms = terms, .token = issue_token(random_key(), 3, tomorrow)});
  const Station& altered = dial({.terms = terms, .token = promoted});
  const Station& stale = dial({.terms = terms, .token = issue_token(key, 3, 1000)});
  const Station& invited = dial({.terms = terms, .token = good});
  pass(1);
  EXPECT_TRUE(fails(bare.ending(), "invalid_token", {"--token"}));
  EXPECT_TRUE(fails(foreign.ending(), "invalid_token", {"key"}));
  EXPECT_TRUE(fails(altered.ending(), "invalid_token", {"key"}));
  EXPECT_TRUE(fails(stale.ending(), "invalid_token", {"expired"}));
  ASSERT_EQ(host.arrivals.size(), 1U);
  EXPECT_EQ(host.arrivals[0].claims, good.claims);
  dial({.terms = terms, .token = good});
  pass(1);
  EXPECT_TRUE(fails(invited.ending(), "replaced"));
  EXPECT_EQ(host.of(Arrival::Kind::joined).size(), 2U);
  EXPECT_TRUE(fails(parse_token(to_string(good).substr(0, 40)), "invalid_token"));
}

TEST_F(Strangers, AnImpostorWithoutTheKeyCannotPoseAsTheHost) {
  const std::unique_ptr<Socket> impostor = ether.socket(1);
  const Station& guest = dial({.terms = terms, .token = issue_token(key, 0, tomorrow)});
  pass(0.01);
  const Hello hello = decode_hello(seen.at(0).bytes).value_or(Hello());
  ASSERT_NE(hello.attempt, 0U);
  const KeyPair own = KeyPair::make();
  const SessionKeys keys = agree(own, hello.caller, true, {}).value_or(SessionKeys());
  impostor->send(Ether::address(2),
                 encode(Answer{.kind = PacketKind::acceptance,
                               .attempt = hello.attempt,
                               .listener = own.shown,
                               .proof = acceptance_proof(keys.sending, hello.attempt)}));
  pass(0.1);
  EXPECT_TRUE(guest.arrivals.empty());
  EXPECT_EQ(guest.endpoint.drops().forged, 1U);
}

TEST_F(Strangers, AFullHostSaysSo) {
  listen({.terms = terms, .most_peers = 1});
  const Station& first = dial();
  const Station& second = dial();
  pass(1);
  EXPECT_TRUE(first.ending());
  EXPECT_TRUE(fails(second.ending(), "game_full"));
}

TEST_F(Strangers, NothingOnTheWireCanBeReadChangedOrPlayedAgain) {
  Station& host = listen();
  Station& guest = dial();
  pass(0.1);
  guest.endpoint.send(guest.peer, Channel::unreliable, "attack at dawn");
  pass(0.1);
  const std::vector<Ether::Crossing> tape = seen;
  std::uint64_t sealed = 0;
  for (Ether::Crossing crossing : tape) {
    EXPECT_FALSE(crossing.bytes.contains("dawn"));
    if (crossing.to != host_address) {
      continue;
    }
    ether.carry(crossing);
    if (!decode_hello(crossing.bytes)) {
      ++sealed;
      crossing.bytes[crossing.bytes.size() / 2] ^= 1;
      ether.carry(crossing);
    }
  }
  pass(6);
  EXPECT_EQ(host.messages(Channel::unreliable).size(), 1U);
  EXPECT_EQ(host.arrivals.size(), 2U) << "the replayed handshake neither joins nor evicts";
  EXPECT_EQ(host.endpoint.drops().replayed, sealed);
  EXPECT_EQ(host.endpoint.drops().forged, sealed);
}

TEST_F(Strangers, NoReplyIsLargerThanItsRequest) {
  const Station& host = listen();
  dial();
  pass(0.1);
  const std::vector<Ether::Crossing> tape = std::exchange(seen, {});
  Random random{3};
  int replies = 0;
  for (int round = 0; round < 600; ++round) {
    std::string bytes =
        round % 4 == 0 ? noise(random, random.below(1300)) : tape[random.below(tape.size())].bytes;
    if (round % 4 == 1) {
      bytes[random.below(bytes.size())] = static_cast<char>(random.next());
    } else if (round % 4 == 2) {
      bytes.resize(random.below(bytes.size()));
    }
    strangers_socket->send(host_address, bytes);
    pass(0.01);
    const std::size_t reply = answered(stranger);
    EXPECT_LE(reply, bytes.size());
    replies += reply > 0 ? 1 : 0;
  }
  pass(10);
  EXPECT_EQ(answered(stranger), 0U);
  EXPECT_GT(replies, 20);
  EXPECT_EQ(host.arrivals.size(), 1U);
  const Drops drops = host.endpoint.drops();
  EXPECT_GT(std::min({drops.malformed, drops.stray, drops.oversized}), 0U);
}

TEST_F(Strangers, AFloodOfHellosIsCountedAndAGuestStillGetsIn) {
  const Station& host = listen();
  const Station& guest = dial();
  for (int round = 0; round < 25; ++round) {
    for (int i = 0; i < 1000; ++i) {
      strangers_socket->send(host_address, encode(Hello{terms, static_cast<std::uint64_t>(i)}));
    }
    pass(0.01);
  }
  EXPECT_GT(host.endpoint.drops().flooding, 24'000U);
  EXPECT_NE(guest.peer, 0U);
}

TEST_F(Strangers, AGuestCannotFillAHostThatIsNotReading) {
  Station& host = listen();
  Station& guest = dial();
  pass(0.1);
  host.reads = false;
  for (int i = 0; i < 12'000; ++i) {
    guest.endpoint.send(guest.peer, Channel::reliable, std::to_string(i));
  }
  pass(2);
  EXPECT_GT(host.endpoint.drops().flooding, 0U);
  EXPECT_GT(guest.endpoint.statistics(guest.peer).bytes_waiting, 10'000U);
  host.reads = true;
  pass(10);
  EXPECT_EQ(host.messages(Channel::reliable).size(), 12'000U);
  guest.endpoint.send(guest.peer, Channel::reliable, std::string(largest_unreliable + 1, 'x'));
  pass(10);
  EXPECT_TRUE(fails(guest.ending(), "too_large", {"64000"}));
  EXPECT_EQ(host.messages(Channel::reliable).size(), 12'000U);
}

TEST_F(Strangers, NonsenseFromOneWhoHasTheKeysIsCounted) {
  const SessionKeys keys{random_key(), random_key()};
  Connection connection(keys, 0);
  Random random{4};
  Drops drops;
  for (std::uint32_t number = 1; number <= 20'000; ++number) {
    ByteWriter writer;
    writer.write(std::to_underlying(PacketKind::sealed));
    writer.write(number);
    writer.write_raw(noise(random, random.below(8) == 0 ? random.below(13) : 13));
    for (std::uint64_t left = random.below(12); left > 0; --left) {
      writer.write(
          static_cast<std::uint8_t>(random.below(2) == 0 ? random.below(4) : random.next()));
    }
    std::string packet = std::move(writer).take();
    seal(packet, 5, keys.receiving, number);
    if (const Connection::Fault fault = connection.receive(packet, number * 0.01)) {
      ++(drops.*fault);
    }
    connection.take_received();
    connection.transmit(number * 0.01, [](std::string_view) {});
  }
  EXPECT_GT(drops.malformed, 10'000U);
  EXPECT_GT(drops.oversized, 0U);
  EXPECT_EQ(drops.forged, 0U);
}

}  // namespace
}  // namespace orrery::test
