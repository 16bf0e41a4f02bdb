#include <orrery/host/transport/detail/dialler.hpp>
#include <orrery/host/transport/detail/doorman.hpp>
#include <orrery/host/transport/endpoint.hpp>

namespace orrery::transport {
namespace {

/// So that a flood cannot keep an update from ending.
constexpr int most_datagrams_at_once = 4096;
constexpr double callers_packets_per_second = 1000;
constexpr double seconds_to_close = 2;
constexpr int farewells = 5;
constexpr std::size_t most_arrivals = 4096;

}  // namespace

class Endpoint::State {
 public:
  struct Peer {
    Address address;
    std::uint64_t caller = 0;
    std::unique_ptr<Connection> connection;
    std::optional<Error> closing;
    double close_by = 0;
  };

  State(std::unique_ptr<Socket> own, const EndpointOptions& given)
      : socket(std::move(own)), options(given) {}

  [[nodiscard]] Connection* connection_of(PeerId id) const {
    const auto found = peers.find(id);
    return found != peers.end() && !found->second.closing ? found->second.connection.get()
                                                          : nullptr;
  }

  void update(double time) {
    const double away = time - std::exchange(now, time);
    if (dialler && !std::exchange(has_called_, true)) {
      dialler->begin(now);
    } else if (dialler && !peers.empty() && away > options.timeout) {
      // This process was stopped. What waits for it is from before the listener gave up.
      lose(peers.begin()->first);
    }
    receive_all();
    if (dialler) {
      dial();
    }
    for (auto at = peers.begin(); at != peers.end();) {
      const PeerId id = (at++)->first;
      tend(id, peers.at(id));
    }
    while (const std::optional<Datagram> late = outwards.take(now)) {
      socket->send(late->address, late->bytes);
    }
  }

  void take_messages(PeerId id, Peer& peer) {
    for (Connection::Received& received : peer.connection->take_received()) {
      if (!peer.closing) {
        arrivals.push_back(
            {Arrival::Kind::message, id, received.channel, std::move(received.bytes)});
      }
    }
  }

  /// Not through the conditioner, which may never be asked again.
  void say_farewell(const Peer& peer, const Error& why) const {
    for (int i = 0; i < farewells; ++i) {
      socket->send(peer.address, peer.connection->farewell(why, now));
    }
  }

  std::unique_ptr<Socket> socket;
  EndpointOptions options;
  std::optional<Doorman> doorman;
  std::optional<Dialler> dialler;
  Address listener;
  Conditioner inwards;
  Conditioner outwards;
  std::map<PeerId, Peer> peers;
  std::vector<Arrival> arrivals;
  Drops drops;
  Error parting{"peer_left", "it has closed"};
  double now = 0;

 private:
  void output(const Address& to, std::string_view bytes) {
    if (bytes.empty()) {
      return;
    }
    if (outwards.idle()) {
      socket->send(to, bytes);
    } else {
      outwards.add({to, std::string(bytes)}, now);
    }
  }

  void receive_all() {
    for (int i = 0; i < most_datagrams_at_once; ++i) {
      std::optional<Datagram> datagram = socket->receive();
      if (!datagram) {
        break;
      }
      if (inwards.idle()) {
        receive(*datagram);
      } else {
        inwards.add(*std::move(datagram), now);
      }
    }
    while (const std::optional<Datagram> late = inwards.take(now)) {
      receive(*late);
    }
  }

  void receive(const Datagram& datagram) {
    if (datagram.bytes.empty() || datagram.bytes.size() > largest_datagram) {
      ++(datagram.bytes.empty() ? drops.malformed : drops.oversized);
    } else if (PacketKind{static_cast<std::uint8_t>(datagram.bytes[0])} == PacketKind::sealed) {
      receive_sealed(datagram);
    } else if (doorman) {
      output(datagram.address,
             doorman->answer(datagram, now, drops, [&](std::uint64_t id) { return has_room(id); }));
    } else if (datagram.address != listener) {
      ++drops.forged;
    } else if (auto heard = dialler->hear(datagram.bytes, now, drops); !heard) {
      arrivals.push_back({.kind = Arrival::Kind::gave_up, .why = heard.error()});
    } else if (*heard != nullptr) {
      (*heard)->largest_incoming = largest_reliable;
      add_peer(listener, {}, *std::move(heard));
    }
  }

  void receive_sealed(const Datagram& datagram) {
    Connection::Fault fault = &Drops::stray;
    if (const auto known = by_address_.find(datagram.address); known != by_address_.end()) {
      fault = peers.at(known->second).connection->receive(datagram.bytes, now);
    }
    const Doorman::Guest* guest = doorman ? doorman->guest_at(datagram.address) : nullptr;
    if ((fault == &Drops::forged || fault == &Drops::stray) && guest != nullptr) {
      fault = guest->connection->receive(datagram.bytes, now);
      if (fault == nullptr) {
        admit(datagram.address, doorman->let_in(datagram.address));
      }
    }
    if (fault != nullptr) {
      ++(drops.*fault);
    }
  }

  [[nodiscard]] bool has_room(std::uint64_t caller) const {
    return arrivals.size() < most_arrivals &&
           (peers.size() < options.most_peers ||
            std::ranges::any_of(peers, [&](const auto& at) { return at.second.caller == caller; }));
  }

  void admit(const Address& address, Doorman::Guest guest) {
    const Error replaced{"replaced", "the same player has joined again", "Use a token only once."};
    for (auto at = peers.begin(); at != peers.end();) {
      auto& [id, peer] = *at++;
      if (peer.address == address || peer.caller == guest.claims.id) {
        say_farewell(peer, replaced);
        remove(id, replaced);
      }
    }
    if (!has_room(guest.claims.id)) {
      ++drops.refused;
      say_farewell({.address = address, .connection = std::move(guest.connection)},
                   explain_refusal({.cause = RefusalCause::full}, {}));
      return;
    }
    guest.connection->packets_per_second = callers_packets_per_second;
    add_peer(address, guest.claims, std::move(guest.connection));
  }

  void add_peer(const Address& address, const Claims& claims, std::unique_ptr<Connection> made) {
    peers[++last_peer_] = {address, claims.id, std::move(made)};
    by_address_[address] = last_peer_;
    arrivals.push_back({.kind = Arrival::Kind::joined, .peer = last_peer_, .claims = claims});
  }

  void remove(PeerId id, const Error& why) {
    Peer& peer = peers.at(id);
    take_messages(id, peer);
    if (!peer.closing) {
      arrivals.push_back({.kind = Arrival::Kind::left, .peer = id, .why = why});
    }
    by_address_.erase(peer.address);
    peers.erase(id);
  }

  void lose(PeerId id) {
    remove(id, {"connection_lost", format_text("nothing has come for {} s", options.timeout),
                "Check the network."});
    if (dialler) {
      dialler->begin(now);
    }
  }

  void dial() {
    if (const std::optional<double> since = dialler->since();
        !since || now <= *since + options.patience) {
      output(listener, dialler->due(now));
    } else if (!std::exchange(has_given_up_, true)) {
      arrivals.push_back(
          {.kind = Arrival::Kind::gave_up,
           .why = {"no_answer", format_text("{} does not answer", to_string(listener)),
                   "Check that a game is hosted there, that it listens on an address "
                   "which this machine can reach, and that UDP gets through."}});
    }
  }

  void tend(PeerId id, Peer& peer) {
    Connection& connection = *peer.connection;
    connection.transmit(now, [&](std::string_view packet) { output(peer.address, packet); });
    const LinkStatistics link = connection.statistics(now);
    if (const std::optional<Error> ending = connection.ending()) {
      if (ending->code == "too_large") {
        say_farewell(peer, *ending);
      }
      remove(id, *ending);
      if (dialler) {
        arrivals.push_back({.kind = Arrival::Kind::gave_up, .why = *ending});
      }
    } else if (peer.closing && (connection.all_delivered() || now > peer.close_by)) {
      say_farewell(peer, *peer.closing);
      remove(id, {});
    } else if (link.bytes_waiting > 2 * largest_reliable) {
      const Error why{"too_slow", "more is waiting than the link can carry", "Use a faster link."};
      say_farewell(peer, why);
      remove(id, why);
    } else if (link.silence > options.timeout) {
      lose(id);
    }
  }

  std::map<Address, PeerId> by_address_;
  PeerId last_peer_ = 0;
  bool has_called_ = false;
  bool has_given_up_ = false;
};

Endpoint::Endpoint(std::unique_ptr<State> state) : state_(std::move(state)) {}
Endpoint::Endpoint(Endpoint&&) noexcept = default;
Endpoint& Endpoint::operator=(Endpoint&&) noexcept = default;

Endpoint::~Endpoint() {
  if (state_ == nullptr) {
    return;
  }
  for (const auto& [id, peer] : state_->peers) {
    state_->say_farewell(peer, peer.closing.value_or(state_->parting));
  }
}

Endpoint Endpoint::listen(std::unique_ptr<Socket> socket, const EndpointOptions& options) {
  auto state = std::make_unique<State>(std::move(socket), options);
  state->doorman.emplace(options.terms, options.key);
  return Endpoint(std::move(state));
}

Endpoint Endpoint::call(std::unique_ptr<Socket> socket, const Address& listener,
                        const EndpointOptions& options) {
  auto state = std::make_unique<State>(std::move(socket), options);
  state->dialler.emplace(options.terms, options.token);
  state->listener = listener;
  return Endpoint(std::move(state));
}

void Endpoint::update(double now) {
  state_->update(now);
}

std::vector<Arrival> Endpoint::take() {
  for (auto& [id, peer] : state_->peers) {
    state_->take_messages(id, peer);
  }
  return std::exchange(state_->arrivals, {});
}

bool Endpoint::send(PeerId peer, Channel channel, std::string_view message) {
  Connection* connection = state_->connection_of(peer);
  return connection != nullptr && connection->send(channel, message, state_->now);
}

void Endpoint::close(PeerId peer, Error why) {
  if (state_->connection_of(peer) != nullptr) {
    state_->peers.at(peer).closing = std::move(why);
    state_->peers.at(peer).close_by = state_->now + seconds_to_close;
  }
}

void Endpoint::call_again() {
  if (auto& dialler = state_->dialler; dialler && state_->peers.empty()) {
    constexpr double pause = 0.25;
    dialler->begin(state_->now + pause);
  }
}

bool Endpoint::closing() const {
  return std::ranges::any_of(state_->peers,
                             [](const auto& at) { return at.second.closing.has_value(); });
}

void Endpoint::part_with(Error why) {
  state_->parting = std::move(why);
}

void Endpoint::want_more(PeerId peer) {
  if (Connection* connection = state_->connection_of(peer)) {
    connection->want_more();
  }
}

void Endpoint::trust_with_long_messages(PeerId peer) {
  if (Connection* connection = state_->connection_of(peer)) {
    connection->largest_incoming = largest_reliable;
  }
}

void Endpoint::set_conditions(const LinkConditions& conditions) {
  state_->inwards.set(conditions, "inwards");
  state_->outwards.set(conditions, "outwards");
}

Address Endpoint::address() const {
  return state_->socket->address();
}

Address Endpoint::address_of(PeerId peer) const {
  const auto found = state_->peers.find(peer);
  return found != state_->peers.end() ? found->second.address : Address();
}

LinkStatistics Endpoint::statistics(PeerId peer) const {
  const Connection* connection = state_->connection_of(peer);
  return connection != nullptr ? connection->statistics(state_->now) : LinkStatistics();
}

const Drops& Endpoint::drops() const {
  return state_->drops;
}

}  // namespace orrery::transport
