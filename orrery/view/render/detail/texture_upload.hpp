#pragma once

#include <orrery/view/rhi/device.hpp>

#include <limits>

namespace orrery::detail {

/// How many texels across a texture is wanted, where there is no telling.
inline constexpr float full_detail = std::numeric_limits<float>::max();

/// The coarsest of a texture's levels that has `texels` along its shorter side. Small ones are not
/// worth leaving out, so it is never less than 64 along the longer.
std::uint32_t level_for(rhi::Size size, std::uint32_t last_level, float texels);

/// A level is gained as soon as it is needed, but lost only along with the next, so that a camera
/// at the border between two does not load one over and over.
constexpr bool should_change_level(std::uint32_t held, std::uint32_t needed) {
  return needed < held || needed >= held + 2;
}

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
