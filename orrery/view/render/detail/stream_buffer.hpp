#pragma once

#include <orrery/view/rhi/device.hpp>

#include <algorithm>
#include <bit>
#include <span>

namespace orrery::detail {

/// A buffer that is filled afresh, and grows to fit.
class StreamBuffer {
 public:
  StreamBuffer(std::string label, rhi::BufferUsage usage) : descriptor_{std::move(label), usage} {}

  /// Makes room, for the caller to write to. The handle lasts until the next call of either.
  Result<rhi::Buffer> reserve(rhi::Device& device, std::size_t bytes) {
    const std::uint64_t needed = std::max<std::size_t>(bytes, 64);
    if (!buffer_ || needed > descriptor_.size) {
      buffer_ = {};
      descriptor_.size = std::bit_ceil(needed);
      ORRERY_TRY_ASSIGN(buffer_, device.create_buffer(descriptor_));
    }
    return *buffer_;
  }

  template <class T>
  Result<rhi::Buffer> upload(rhi::Device& device, std::span<const T> items) {
    ORRERY_TRY(reserve(device, items.size_bytes()));
    ORRERY_TRY(device.write(*buffer_, 0, std::as_bytes(items)));
    return *buffer_;
  }

 private:
  rhi::BufferDescriptor descriptor_;
  rhi::Owned<rhi::Buffer> buffer_;
};

}  // namespace orrery::detail
