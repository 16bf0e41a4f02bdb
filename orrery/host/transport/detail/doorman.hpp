#pragma once

#include <orrery/host/transport/detail/connection.hpp>
#include <orrery/host/transport/detail/handshake.hpp>
#include <orrery/host/transport/socket.hpp>

namespace orrery::transport {

/// The listener's half of the handshake. Its memory and its work are bounded, whatever comes.
class Doorman {
 public:
  /// One who has keys, and has yet to show that by using them.
  struct Guest {
    Claims claims;
    std::uint64_t attempt = 0;
    std::string acceptance;
    double since = 0;
    std::unique_ptr<Connection> connection;
  };

  /// With a key, only its tokens are admitted.
  Doorman(const Terms& terms, const std::optional<Key>& key) : terms_(terms), key_(key) {}

  /// What to send back, which may be nothing. `has_room` is asked about a caller's id.
  std::string answer(const Datagram& datagram, double now, Drops& drops,
                     FunctionRef<bool(std::uint64_t id)> has_room);

  /// Null if nobody there is being let in.
  Guest* guest_at(const Address& address);
  Guest let_in(const Address& address);

 private:
  bool has_time_for(const Address& address, double now);
  [[nodiscard]] Cookie cookie_for(const Address& address, const Hello& hello,
                                  std::uint64_t second) const;
  [[nodiscard]] std::optional<RefusalCause> check_token(const Hello& hello) const;
  std::string accept(const Address& address, const Hello& hello, const Claims& claims, double now,
                     Drops& drops);

  Terms terms_;
  std::optional<Key> key_;
  Key cookie_key_ = random_key();
  std::uint64_t salt_ = random_number();
  std::array<Allowance, 256> by_machine_;
  Allowance agreements_;
  std::map<Address, Guest> guests_;
};

}  // namespace orrery::transport
