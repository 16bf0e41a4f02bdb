#pragma once

#include <orrery/base/core/result.hpp>

#include <array>
#include <memory>
#include <optional>

namespace orrery::transport {

/// No datagram is longer, so none is split on its way.
inline constexpr std::size_t largest_datagram = 1200;
inline constexpr std::uint16_t default_port = 7777;

struct Address {
  std::array<std::uint8_t, 16> ip{};  ///< An IPv4 address is mapped into IPv6.
  std::uint16_t port = 0;

  auto operator<=>(const Address&) const = default;
};

struct Datagram {
  Address address;
  std::string bytes;
};

/// Sends and receives without ever waiting. What cannot be sent is lost, as it might be later.
class Socket {
 public:
  virtual ~Socket() = default;

  [[nodiscard]] virtual Address address() const = 0;
  virtual void send(const Address& to, std::string_view bytes) = 0;
  /// One that is too long is cut to largest_datagram + 1.
  virtual std::optional<Datagram> receive() = 0;
};

/// "127.0.0.1:7777" or "[::1]:7777".
std::string to_string(const Address& address);

/// Takes those forms, a machine's name, or "*" for every address of this one. Either the port or
/// the machine may be left out, and then it is 7777, or 127.0.0.1.
Result<Address> resolve(std::string_view text);

/// With the port 0, the system chooses one.
Result<std::unique_ptr<Socket>> open_udp(const Address& local);
/// One that can reach `remote`. If that is on the loopback, so is the socket.
Result<std::unique_ptr<Socket>> open_udp_towards(const Address& remote);

}  // namespace orrery::transport
