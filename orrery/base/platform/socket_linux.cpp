#include <orrery/base/platform/file.hpp>
#include <orrery/base/platform/socket.hpp>

#include <poll.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <system_error>

namespace orrery {
namespace {

using namespace std::chrono_literals;

constexpr std::intptr_t no_socket = -1;
constexpr int socket_flags = SOCK_CLOEXEC | SOCK_NONBLOCK;

Failure disconnected() {
  return fail("disconnected", "the other process has closed the connection")
      .hint("Look for its last words on standard error.");
}

Failure system_failure(std::string_view action) {
  if (errno == EPIPE || errno == ECONNRESET || errno == ECONNREFUSED) {
    return disconnected();
  }
  const std::string reason = std::generic_category().message(errno);
  return fail("socket_failed", "cannot {} a local socket: {}", action, reason)
      .hint("Check the limit on open files, and that no sandbox forbids local sockets.");
}

bool should_retry() {
  return errno == EAGAIN || errno == EINTR;
}

/// A name in Linux's abstract namespace, which starts with a null byte and is no file.
struct Address {
  sockaddr_un name{.sun_family = AF_UNIX};
  socklen_t size;

  explicit Address(std::string_view text)
      : size(static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + 1 +
                                    text.copy(name.sun_path + 1, sizeof name.sun_path - 1))) {}

  [[nodiscard]] const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&name); }
};

Result<> wait_until_ready(int descriptor, short event, const Deadline& deadline) {
  // Cancelling does not wake poll, so a wait that can be cancelled looks up now and then.
  const std::chrono::milliseconds longest = deadline.cancel.stop_possible() ? 20ms : 1h;
  pollfd watched{.fd = descriptor, .events = event};
  while (true) {
    ORRERY_TRY(deadline.check());
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline.time - Deadline::Clock::now());
    const int ready = ::poll(&watched, 1, static_cast<int>(std::clamp(left, 0ms, longest).count()));
    if (ready > 0) {
      return {};
    }
    if (ready < 0 && !should_retry()) {
      return system_failure("wait for");
    }
  }
}

bool is_same_user(int descriptor) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return ::getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
         peer.uid == ::geteuid();
}

}  // namespace

Result<LocalSocket> LocalSocket::connect(std::string_view address) {
  const int descriptor = ::socket(AF_UNIX, SOCK_STREAM | socket_flags, 0);
  LocalSocket socket(descriptor);
  const Address target(address);
  if (descriptor < 0 || ::connect(descriptor, target.get(), target.size) != 0) {
    return system_failure("connect to");
  }
  return socket;
}

LocalSocket::LocalSocket(LocalSocket&& other) noexcept
    : handle_(std::exchange(other.handle_, no_socket)), ahead_(std::move(other.ahead_)) {}

LocalSocket& LocalSocket::operator=(LocalSocket other) noexcept {
  std::swap(handle_, other.handle_);
  std::swap(ahead_, other.ahead_);
  return *this;
}

LocalSocket::~LocalSocket() {
  if (handle_ != no_socket) {
    ::close(static_cast<int>(handle_));
  }
}

Result<> LocalSocket::send(std::string_view bytes, const Deadline& deadline) {
  const auto descriptor = static_cast<int>(handle_);
  ORRERY_TRY(deadline.check());
  while (!bytes.empty()) {
    const ssize_t sent = ::send(descriptor, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (!should_retry()) {
      return system_failure("write to");
    }
    ORRERY_TRY(bytes.empty() ? Result<>() : wait_until_ready(descriptor, POLLOUT, deadline));
  }
  return {};
}

Result<std::string> LocalSocket::receive(std::size_t count, const Deadline& deadline) {
  constexpr std::size_t first_size = 1 << 16;
  const auto descriptor = static_cast<int>(handle_);
  if (ahead_.empty() && count > 0) {
    ORRERY_TRY(wait_until_ready(descriptor, POLLIN, deadline));
    // If it fails, the loop below finds out why.
    std::array<char, 4096> room;
    const ssize_t got = ::recv(descriptor, room.data(), room.size(), 0);
    ahead_.assign(room.data(), std::max<ssize_t>(got, 0));
  }
  std::string bytes = ahead_.substr(0, count);
  ahead_.erase(0, count);
  for (std::size_t done = bytes.size(); done < count;) {
    // Memory grows with what arrives, not with what was announced.
    if (done == bytes.size()) {
      bytes.resize(std::min(count, std::max(first_size, done * 2)));
    }
    ORRERY_TRY(wait_until_ready(descriptor, POLLIN, deadline));
    const ssize_t got = ::recv(descriptor, &bytes[done], bytes.size() - done, 0);
    if (got > 0) {
      done += got;
    } else if (got == 0) {
      return disconnected();
    } else if (!should_retry()) {
      return system_failure("read from");
    }
  }
  return bytes;
}

void LocalSocket::linger(std::chrono::microseconds longest) {
  const auto end = Deadline::Clock::now() + longest;
  pollfd watched{.fd = static_cast<int>(handle_), .events = POLLIN};
  while (ahead_.empty() && Deadline::Clock::now() < end && ::poll(&watched, 1, 0) == 0) {
    ::sched_yield();
  }
}

Result<LocalListener> LocalListener::open() {
  constexpr int backlog = 8;
  std::string name = "orrery-" + to_hex(system_entropy());
  const int descriptor = ::socket(AF_UNIX, SOCK_STREAM | socket_flags, 0);
  LocalSocket socket(descriptor);
  const Address address(name);
  if (descriptor < 0 || ::bind(descriptor, address.get(), address.size) != 0 ||
      ::listen(descriptor, backlog) != 0) {
    return system_failure("open");
  }
  return LocalListener(std::move(socket), std::move(name));
}

Result<LocalSocket> LocalListener::accept(const Deadline& deadline) {
  const auto listening = static_cast<int>(socket_.handle_);
  while (true) {
    ORRERY_TRY(wait_until_ready(listening, POLLIN, deadline));
    const int descriptor = ::accept4(listening, nullptr, nullptr, socket_flags);
    LocalSocket socket(descriptor);
    if (descriptor < 0 && !should_retry() && errno != ECONNABORTED) {
      return system_failure("accept on");
    }
    if (descriptor >= 0 && is_same_user(descriptor)) {
      return socket;
    }
  }
}

}  // namespace orrery
