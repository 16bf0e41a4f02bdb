#pragma once

#include <orrery/base/image/image.hpp>
#include <orrery/base/platform/shared_memory.hpp>

#include <optional>

namespace orrery::detail {

/// Carries frames from one process to another through three slots. The writer has one and the
/// reader another, and each swaps its own for the third, so neither ever waits or sees half a
/// frame.
class FrameRing {
 public:
  static constexpr std::uint32_t longest_side = 4096;

  /// For the reader.
  static Result<FrameRing> create();
  /// For the writer.
  static Result<FrameRing> open(const std::string& address);
  [[nodiscard]] std::string address() const { return memory_.address(); }

  /// It replaces a frame that was not taken. One that is too large is dropped.
  void write(const Image& frame);
  /// The newest, if there is one that has not been taken. It trusts nothing that the writer wrote.
  std::optional<Image> take();

 private:
  FrameRing(SharedMemory memory, std::uint32_t slot) : memory_(std::move(memory)), slot_(slot) {}

  SharedMemory memory_;
  std::uint32_t slot_;
};

}  // namespace orrery::detail
