#include <tests/host/transport/pair.hpp>

#include <set>

namespace orrery::test {
namespace {

constexpr LinkConditions foul{
    .delay = 150, .jitter = 20, .loss = 10, .duplication = 5, .reordering = 5};

using Channels = Stations;

TEST_F(Channels, ReliableMessagesOfAnySizeComeOnceAndInOrderOverAFoulLink) {
  Station& host = listen();
  Station& guest = dial({terms}, foul);
  pass(3);
  Random random{1};
  std::vector<std::string> sent;
  for (const std::size_t size : {0, 1, 1139, 1140, 1141, 2280, 400'000}) {
    for (int i = 0; i < 20; ++i) {
      sent.push_back(noise(random, i == 0 ? size : random.below(200)));
      ASSERT_TRUE(host.endpoint.send(host.peer, Channel::reliable, sent.back()));
    }
  }
  pass(10);
  EXPECT_TRUE(guest.messages(Channel::reliable) == sent);
  const LinkStatistics link = host.endpoint.statistics(host.peer);
  EXPECT_EQ(link.bytes_waiting, 0U);
  // About a tenth of 360 pieces are lost. A timeout that was too short would send them all again.
  EXPECT_GT(link.resent, 15U);
  EXPECT_LT(link.resent, 150U);
  EXPECT_GT(guest.endpoint.drops().replayed, 0U);
}

TEST_F(Channels, UnreliableMessagesComeWholeOrNotAtAllAndNeverTwice) {
  Station& host = listen();
  Station& guest = dial({terms}, foul);
  pass(3);
  Random random{2};
  std::set<std::string> sent;
  for (int i = 0; i < 300; ++i) {
    guest.endpoint.send(guest.peer, Channel::unreliable,
                        *sent.insert(noise(random, i % 3 == 0 ? 3000 : 50)).first);
    pass(0.03);
  }
  pass(1);
  const std::vector<std::string> got = host.messages(Channel::unreliable);
  EXPECT_GT(got.size(), 220U);
  EXPECT_LT(got.size(), 290U);
  EXPECT_GT(std::ranges::count(got, 3000U, &std::string::size), 50);
  for (const std::string& message : got) {
    EXPECT_EQ(sent.erase(message), 1U);
  }
  EXPECT_FALSE(guest.endpoint.send(guest.peer, Channel::unreliable,
                                   std::string(largest_unreliable + 1, 'x')));
}

TEST_F(Channels, TheRoundTripAndTheLossAreMeasured) {
  Station& host = listen();
  Station& guest = dial({terms}, {.delay = 150, .loss = 10});
  for (int i = 0; i < 900; ++i) {
    host.endpoint.send(host.peer, Channel::unreliable, "state");
    pass(0.016);
  }
  for (const LinkStatistics& link :
       {host.endpoint.statistics(host.peer), guest.endpoint.statistics(guest.peer)}) {
    EXPECT_NEAR(link.round_trip, 0.156, 0.01);
  }
  EXPECT_NEAR(host.endpoint.statistics(host.peer).loss, 0.12, 0.07);
}

TEST_F(Channels, TheRateFindsANarrowLinkAndLeavesItsQueueShort) {
  Station& host = listen();
  Station& guest = dial({terms}, {.delay = 60, .bandwidth = 40});
  pass(1);
  for (int i = 0; i < 2000; ++i) {
    host.endpoint.send(host.peer, Channel::reliable, std::string(1000, 'x'));
  }
  pass(3);
  const std::size_t before = guest.messages(Channel::reliable).size();
  const std::uint64_t resent = host.endpoint.statistics(host.peer).resent;
  double round_trips = 0;
  for (int i = 0; i < 50; ++i) {
    pass(0.1);
    round_trips += host.endpoint.statistics(host.peer).round_trip;
  }
  EXPECT_GT(guest.messages(Channel::reliable).size() - before, 140U) << "of 190 that fit";
  EXPECT_LT(round_trips / 50, 0.24) << "a full queue would make it 0.33";
  EXPECT_LT(host.endpoint.statistics(host.peer).resent - resent, 15U);
}

TEST_F(Channels, RandomLossDoesNotKeepTheRateFromRising) {
  Station& host = listen();
  Station& guest = dial({terms}, {.delay = 150, .loss = 10});
  pass(3);
  host.endpoint.send(host.peer, Channel::reliable, std::string(3'000'000, 'x'));
  pass(9);
  EXPECT_EQ(guest.messages(Channel::reliable).size(), 1U);
}

TEST_F(Channels, AnIdleConnectionLivesAndALostOneIsMadeAgainForTheSameCaller) {
  Station& host = listen();
  Station& guest = dial();
  pass(30);
  EXPECT_TRUE(host.of(Arrival::Kind::left).empty());
  ether.lets_through = [](const Ether::Crossing&) { return false; };
  pass(6);
  EXPECT_EQ(host.of(Arrival::Kind::left).at(0).why.code, "connection_lost");
  EXPECT_EQ(guest.of(Arrival::Kind::left).at(0).why.code, "connection_lost");
  ether.lets_through = {};
  pass(1);
  const std::vector<Arrival> joins = host.of(Arrival::Kind::joined);
  ASSERT_EQ(joins.size(), 2U);
  EXPECT_EQ(joins[0].claims.id, joins[1].claims.id);
  EXPECT_NE(joins[0].peer, joins[1].peer);
  ether.lets_through = [](const Ether::Crossing&) { return false; };
  pass(21);
  EXPECT_TRUE(fails(guest.ending(), "no_answer", {"127.0.0.1:7777"}));
}

TEST_F(Channels, ACallerThatWasStoppedCallsAgainAtOnce) {
  Station& host = listen();
  Station& guest = dial();
  pass(1);
  for (const double end = ether.now + 8; ether.now < end; ether.now += 0.1) {
    host.endpoint.update(ether.now);
  }
  pass(0.1);
  EXPECT_EQ(guest.of(Arrival::Kind::joined).size(), 2U);
  EXPECT_EQ(host.endpoint.drops().forged, 0U);
}

TEST_F(Channels, AClosedPeerGetsWhatWasReliableAndThenTheReason) {
  Station& host = listen();
  Station& guest = dial({terms}, foul);
  pass(3);
  host.endpoint.send(host.peer, Channel::reliable, std::string(20'000, 'x'));
  host.endpoint.close(host.peer, {"kicked", "go \x1b[2Jaway", "Ask."});
  EXPECT_TRUE(host.endpoint.closing());
  pass(3);
  EXPECT_FALSE(host.endpoint.closing());
  EXPECT_EQ(guest.messages(Channel::reliable).size(), 1U);
  EXPECT_TRUE(fails(guest.ending(), "kicked", {"go ?[2Jaway"}));
}

TEST(Conditions, TheSameSeedTreatsTheSameDatagramsAlike) {
  const auto arrivals = [](std::uint64_t seed) {
    LinkConditions conditions = foul;
    conditions.seed = seed;
    Conditioner link;
    link.set(conditions, "outwards");
    std::vector<int> order;
    for (int i = 0; i < 2100; ++i) {
      if (i < 2000) {
        link.add({{}, std::to_string(i)}, i * 0.01);
      }
      while (const std::optional<Datagram> late = link.take(i * 0.01)) {
        order.push_back(std::stoi(late->bytes));
        EXPECT_GE(i - order.back(), 5);
      }
    }
    return order;
  };
  const std::vector<int> order = arrivals(4);
  EXPECT_EQ(order, arrivals(4));
  EXPECT_NE(order, arrivals(5));
  const std::size_t distinct = std::set(order.begin(), order.end()).size();
  EXPECT_NEAR(static_cast<double>(distinct), 1800, 50);
  EXPECT_NEAR(static_cast<double>(order.size() - distinct), 90, 35);
  EXPECT_FALSE(std::ranges::is_sorted(order));
}

TEST(Conditions, AreReadFromText) {
  EXPECT_EQ(must(parse_conditions("delay=150,loss=2.5,seed=3")),
            (LinkConditions{.delay = 150, .loss = 2.5F, .seed = 3}));
  EXPECT_TRUE(fails(parse_conditions("delay=150ms"), "wrong_type", {"delay=150ms", "no units"}));
  EXPECT_TRUE(fails(parse_conditions("los=1"), "unknown_field", {"loss"}));
  EXPECT_TRUE(fails(parse_conditions("loss=101"), "out_of_range"));
}

}  // namespace
}  // namespace orrery::test
