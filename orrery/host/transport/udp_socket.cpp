#include <orrery/base/core/assert.hpp>
#include <orrery/host/transport/socket.hpp>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>

#include <charconv>

/// Each call below takes an error code, so this is for what asio takes to be impossible.
template <class Exception>
void asio::detail::throw_exception(const Exception& /*exception*/ ASIO_SOURCE_LOCATION_PARAM) {
  ORRERY_ASSERT(false, "asio has the resources that it needs");
}

namespace orrery::transport {
namespace {

namespace ip = asio::ip;

Address from_asio(const ip::udp::endpoint& endpoint) {
  const ip::address given = endpoint.address();
  const ip::address_v6 wide =
      given.is_v4() ? ip::make_address_v6(ip::v4_mapped, given.to_v4()) : given.to_v6();
  return {wide.to_bytes(), endpoint.port()};
}

ip::udp::endpoint to_asio(const Address& address, bool keep_mapped = false) {
  const ip::address_v6 wide(address.ip);
  if (wide.is_v4_mapped() && !keep_mapped) {
    return {ip::make_address_v4(ip::v4_mapped, wide), address.port};
  }
  return {wide, address.port};
}

class UdpSocket final : public Socket {
 public:
  // NOLINTBEGIN(bugprone-unused-return-value): each call also stores its error.
  asio::error_code open(const ip::udp::endpoint& local) {
    constexpr int buffer_bytes = 1 << 20;
    asio::error_code error;
    asio::error_code ignored;
    wide_ = local.address().is_v6();
    if (socket_.open(local.protocol(), error)) {
      return error;
    }
    if (wide_) {
      socket_.set_option(ip::v6_only(false), ignored);
    }
    socket_.set_option(asio::socket_base::receive_buffer_size(buffer_bytes), ignored);
    socket_.set_option(asio::socket_base::send_buffer_size(buffer_bytes), ignored);
    if (!socket_.non_blocking(true, error)) {
      socket_.bind(local, error);
    }
    return error;
  }
  // NOLINTEND(bugprone-unused-return-value)

  [[nodiscard]] Address address() const override {
    asio::error_code ignored;
    return from_asio(socket_.local_endpoint(ignored));
  }

  void send(const Address& to, std::string_view bytes) override {
    asio::error_code lost;
    socket_.send_to(asio::buffer(bytes), to_asio(to, wide_), 0, lost);
  }

  std::optional<Datagram> receive() override {
    std::array<char, largest_datagram + 1> bytes;
    ip::udp::endpoint from;
    asio::error_code error;
    const std::size_t size = socket_.receive_from(asio::buffer(bytes), from, 0, error);
    if (error) {
      return std::nullopt;
    }
    return Datagram{from_asio(from), std::string(bytes.data(), size)};
  }

 private:
  asio::io_context context_{1};
  ip::udp::socket socket_{context_};
  bool wide_ = false;
};

Failure bad_address(std::string_view text, std::string_view why) {
  return fail("invalid_address", "'{}' is no address: {}", text, why)
      .hint("Write it like 192.168.0.5:7777, [::1]:7777 or example.org:7777.");
}

/// The machine and the port. An IPv6 address has colons of its own, so with a port it needs [].
std::pair<std::string_view, std::optional<std::string_view>> split(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (text.starts_with('[') && text.ends_with(']')) {
    return {text.substr(1, text.size() - 2), std::nullopt};
  }
  if (text.starts_with('[') && colon != std::string_view::npos && text[colon - 1] == ']') {
    return {text.substr(1, colon - 2), text.substr(colon + 1)};
  }
  if (colon != std::string_view::npos && text.find(':') == colon) {
    return {text.substr(0, colon), text.substr(colon + 1)};
  }
  if (!text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos) {
    return {"", text};
  }
  return {text, std::nullopt};
}

}  // namespace

std::string to_string(const Address& address) {
  const ip::address plain = to_asio(address).address();
  return plain.is_v4() ? format_text("{}:{}", plain.to_string(), address.port)
                       : format_text("[{}]:{}", plain.to_string(), address.port);
}

Result<Address> resolve(std::string_view text) {
  const auto [machine, digits] = split(text);
  std::uint16_t port = default_port;
  if (digits) {
    const char* const end = std::to_address(digits->end());
    if (const auto read = std::from_chars(std::to_address(digits->begin()), end, port);
        read.ec != std::errc() || read.ptr != end) {
      return bad_address(text, "a port is a number up to 65535");
    }
  }
  if (machine == "*") {
    return Address{.port = port};
  }
  const std::string name(machine.empty() || machine == "localhost" ? "127.0.0.1" : machine);
  asio::error_code error;
  if (const ip::address number = ip::make_address(name, error); !error) {
    return from_asio({number, port});
  }
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  if (name.find_first_of(letters) == std::string::npos ||
      name.find_first_of(" /:[]@") != std::string::npos) {
    return bad_address(text, "it is neither a number nor a name");
  }
  asio::io_context context(1);
  const auto found = ip::udp::resolver(context).resolve(name, "", error);
  if (error || found.empty()) {
    return bad_address(text, "no machine has that name");
  }
  return from_asio({found.begin()->endpoint().address(), port});
}

Result<std::unique_ptr<Socket>> open_udp(const Address& local) {
  auto socket = std::make_unique<UdpSocket>();
  asio::error_code error = socket->open(to_asio(local));
  if (error == asio::error::address_family_not_supported && local.ip == Address().ip) {
    socket = std::make_unique<UdpSocket>();
    error = socket->open({ip::udp::v4(), local.port});
  }
  if (error) {
    return fail("cannot_listen", "{} cannot be used: {}", to_string(local), error.message())
        .hint("Give an address of this machine, and a free port. With the port 0, one is chosen.");
  }
  return socket;
}

Result<std::unique_ptr<Socket>> open_udp_towards(const Address& remote) {
  const ip::udp::endpoint far = to_asio(remote);
  return open_udp(from_asio(far.address().is_loopback() ? ip::udp::endpoint(far.address(), 0)
                                                        : ip::udp::endpoint(far.protocol(), 0)));
}

}  // namespace orrery::transport
