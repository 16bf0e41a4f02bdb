#pragma once

#include <orrery/base/core/result.hpp>

#include <span>

namespace orrery {

/// Memory that processes of one user have in common. It starts as zeros, costs only the pages that
/// are touched, and leaves nothing behind. Nobody can shrink it, so a peer can spoil what is in it
/// but never make an access fail.
class SharedMemory {
 public:
  static Result<SharedMemory> create(std::size_t size);
  /// While the one that made it lives.
  static Result<SharedMemory> open(const std::string& address);

  SharedMemory(SharedMemory&& other) noexcept;
  SharedMemory& operator=(SharedMemory other) noexcept;
  ~SharedMemory();

  [[nodiscard]] std::string address() const;
  [[nodiscard]] std::span<std::byte> bytes() const { return bytes_; }

 private:
  explicit SharedMemory(std::intptr_t handle) : handle_(handle) {}
  static Result<SharedMemory> map(SharedMemory memory);

  std::intptr_t handle_;
  std::span<std::byte> bytes_;
};

}  // namespace orrery
