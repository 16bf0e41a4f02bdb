#pragma once

#include <orrery/host/transport/conditioner.hpp>
#include <orrery/host/transport/terms.hpp>
#include <orrery/host/transport/token.hpp>

// Encrypted connections over datagrams. docs/multiplayer-protocol.md has the wire's format.

namespace orrery::transport {

/// One connection. No other is ever given its number, not even the same caller's next.
using PeerId = std::uint32_t;

struct EndpointOptions {
  Terms terms;
  double timeout = 5;  ///< A peer that is silent for so many seconds is gone.

  // For a listener.
  std::optional<Key> key;  ///< With one, only its tokens are admitted.
  std::size_t most_peers = 64;

  // For a caller.
  Token token;
  double patience = 15;  ///< For how long it calls, at first and after each timeout.
};

struct Arrival {
  enum class Kind : std::uint8_t {
    joined,
    message,
    left,
    gave_up,  ///< A caller's last: it was refused or sent away, or nobody answered.
  };

  Kind kind = Kind::message;
  PeerId peer = 0;
  Channel channel = Channel::reliable;
  std::string bytes;
  Claims claims;  ///< Of one who has joined. The id is the same when it comes back.
  Error why;
};

/// A listener with its callers, or a caller with its listener. It has no thread and no clock: it
/// does its work in update(), at the time that it is told.
class Endpoint {
 public:
  static Endpoint listen(std::unique_ptr<Socket> socket, const EndpointOptions& options);
  static Endpoint call(std::unique_ptr<Socket> socket, const Address& listener,
                       const EndpointOptions& options);

  Endpoint(Endpoint&&) noexcept;
  Endpoint& operator=(Endpoint&&) noexcept;
  /// It says goodbye to each peer, and does not wait for an answer.
  ~Endpoint();

  /// Receives what has come, and sends what is due. `now` is in seconds, and never goes back.
  void update(double now);
  /// What has happened since the last call. Each peer's are in order.
  std::vector<Arrival> take();

  /// It leaves with the next update. False if the peer has gone, or if the message is unreliable
  /// and the link has no room.
  bool send(PeerId peer, Channel channel, std::string_view message);
  /// The peer is told why, once it has had all that is reliable or two seconds have passed.
  void close(PeerId peer, Error why);
  /// Whether any such farewell is still on its way.
  [[nodiscard]] bool closing() const;
  /// For a caller that has been sent away.
  void call_again();
  /// What each peer is told when this is destroyed. By default, that it has closed.
  void part_with(Error why);
  /// For one who sends no more than LinkStatistics::allowed: says that it had more to send.
  void want_more(PeerId peer);
  /// Lets a caller send reliable messages as long as a listener's.
  void trust_with_long_messages(PeerId peer);

  void set_conditions(const LinkConditions& conditions);

  [[nodiscard]] Address address() const;
  /// Zeros for one that has gone.
  [[nodiscard]] Address address_of(PeerId peer) const;
  [[nodiscard]] LinkStatistics statistics(PeerId peer) const;
  [[nodiscard]] const Drops& drops() const;

 private:
  class State;
  explicit Endpoint(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// The longest reliable message that a listener may send. A caller's is largest_unreliable.
inline constexpr std::size_t largest_reliable = std::size_t{64} << 20;

}  // namespace orrery::transport
