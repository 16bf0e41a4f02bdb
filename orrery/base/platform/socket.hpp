#pragma once

#include <orrery/base/platform/deadline.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace orrery {

/// A stream of bytes between two processes of one user on one machine. Once the other end has
/// gone, calls fail with `disconnected`; none raises a signal.
class LocalSocket {
 public:
  static Result<LocalSocket> connect(std::string_view address);

  LocalSocket(LocalSocket&& other) noexcept;
  LocalSocket& operator=(LocalSocket other) noexcept;
  ~LocalSocket();

  Result<> send(std::string_view bytes, const Deadline& deadline);
  /// Exactly `count` bytes.
  Result<std::string> receive(std::size_t count, const Deadline& deadline);
  /// Stays awake until something has come, for at most `longest`. Being woken takes longer than a
  /// quick answer does. Other threads that want the core get it.
  void linger(std::chrono::microseconds longest);

 private:
  friend class LocalListener;
  explicit LocalSocket(std::intptr_t handle) : handle_(handle) {}

  std::intptr_t handle_;
  std::string ahead_;  ///< Read and not yet asked for, so that a small frame takes one read.
};

/// Waits for connections at a new address, which leaves nothing behind on the disk.
class LocalListener {
 public:
  static Result<LocalListener> open();

  [[nodiscard]] const std::string& address() const { return address_; }
  /// Other users' processes are turned away.
  Result<LocalSocket> accept(const Deadline& deadline);

 private:
  LocalListener(LocalSocket socket, std::string address)
      : socket_(std::move(socket)), address_(std::move(address)) {}

  LocalSocket socket_;
  std::string address_;
};

}  // namespace orrery
