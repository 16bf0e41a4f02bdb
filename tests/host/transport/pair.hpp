#pragma once

#include <orrery/host/transport/endpoint.hpp>
#include <tests/support/ether.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {

using namespace transport;

/// An endpoint, and all that has come to it.
struct Station {
  Endpoint endpoint;
  std::vector<Arrival> arrivals;
  PeerId peer = 0;  ///< The last to join.
  bool reads = true;

  [[nodiscard]] std::vector<Arrival> of(Arrival::Kind kind) const {
    std::vector<Arrival> found;
    std::ranges::copy_if(arrivals, std::back_inserter(found),
                         [&](const Arrival& one) { return one.kind == kind; });
    return found;
  }
  [[nodiscard]] std::vector<std::string> messages(Channel channel) const {
    std::vector<std::string> found;
    for (const Arrival& one : of(Arrival::Kind::message)) {
      if (one.channel == channel) {
        found.push_back(one.bytes);
      }
    }
    return found;
  }
  [[nodiscard]] Result<> ending() const {
    const std::vector<Arrival> endings = of(Arrival::Kind::gave_up);
    return endings.empty() ? Result<>() : fail(endings.back().why);
  }
};

class Stations : public ::testing::Test {
 public:
  static constexpr Terms terms{7, 99};

  /// What it refers to goes before the farewells are sent.
  void TearDown() override { ether.lets_through = {}; }

  Station& listen(const EndpointOptions& options = {terms}) {
    return stations.emplace_back(Endpoint::listen(ether.socket(1), options));
  }
  Station& dial(const EndpointOptions& options = {terms}, const LinkConditions& link = {}) {
    Station& station = stations.emplace_back(
        Endpoint::call(ether.socket(++last_number), Ether::address(1), options));
    station.endpoint.set_conditions(link);
    return station;
  }

  void pass(double seconds) {
    constexpr double step = 0.004;
    for (const double end = ether.now + seconds; ether.now < end; ether.now += step) {
      for (Station& station : stations) {
        station.endpoint.update(ether.now);
        for (Arrival& arrival : station.reads ? station.endpoint.take() : std::vector<Arrival>()) {
          station.peer = arrival.kind == Arrival::Kind::joined ? arrival.peer : station.peer;
          station.arrivals.push_back(std::move(arrival));
        }
      }
    }
  }

  static std::string noise(Random& random, std::size_t size) {
    std::string bytes(size, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random.next()); });
    return bytes;
  }

  Ether ether;
  std::uint16_t last_number = 1;
  std::deque<Station> stations;
};

}  // namespace orrery::test
