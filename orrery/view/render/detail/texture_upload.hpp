#pragma once

#include <orrery/view/rhi/device.hpp>

namespace orrery::detail {

/// The mipmaps of a cooked texture of either kind.
struct Mipmaps {
  rhi::Size size;
  rhi::Format format = rhi::Format::rgba8;  ///< Of its pixels, once they are decompressed.
  bool compressed = false;
  std::span<const std::vector<std::uint8_t>> levels;

  /// What it takes on that GPU without its levels before `first`.
  [[nodiscard]] std::size_t bytes_from(std::uint32_t first, const rhi::AdapterInfo& adapter) const;
  /// The largest level from which it fits the GPU and `room` bytes, or else the last.
  [[nodiscard]] std::uint32_t first_to_fit(const rhi::AdapterInfo& adapter,
                                           std::size_t room = SIZE_MAX) const;
  /// For a GPU that cannot take it compressed, it is decompressed.
  Result<rhi::Owned<rhi::Texture>> upload(rhi::Device& device, std::string label,
                                          std::uint32_t first) const;
};

}  // namespace orrery::detail
