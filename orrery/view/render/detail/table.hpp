#pragma once

#include <orrery/view/render/detail/frame.hpp>

namespace orrery::detail {

/// An array of 16-byte words for shaders to read: a storage buffer, or without compute, a texture.
class GpuTable {
 public:
  explicit GpuTable(std::string label) : label_(std::move(label)) {}

  /// True if it had to be made afresh, and so holds nothing.
  Result<bool> reserve(rhi::Device& device, std::uint64_t bytes, bool compute);
  /// `first` counts items.
  template <class T>
  Result<> write(rhi::Device& device, std::uint64_t first, std::span<const T> items) {
    static_assert(sizeof(T) % word_bytes == 0);
    return write_bytes(device, first * sizeof(T), std::as_bytes(items));
  }

  /// Both of those, for a table that holds just these.
  template <class T>
  Result<> fill(rhi::Device& device, std::span<const T> items, bool compute = true) {
    ORRERY_TRY(reserve(device, items.size_bytes(), compute));
    return write(device, 0, items);
  }

  [[nodiscard]] Input as(std::string_view name) const {
    return buffer_ ? Input{name, *buffer_} : Input{name, *texture_};
  }

 private:
  static constexpr std::uint32_t word_bytes = 16;

  Result<> write_bytes(rhi::Device& device, std::uint64_t offset, std::span<const std::byte> bytes);

  std::string label_;
  std::uint64_t capacity_ = 0;
  rhi::Owned<rhi::Buffer> buffer_;
  rhi::Owned<rhi::Texture> texture_;
};

}  // namespace orrery::detail
