#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

// Compressed textures are BC7, at a byte for each pixel, and use its mode 6 alone: a block of 4 by
// 4 pixels is two RGBA colours, and for each pixel one of 16 steps between them. Blocks run in rows
// from the top, and may reach past the picture's edges.

namespace orrery {

using Rgba = std::array<std::uint8_t, 4>;

inline constexpr std::uint32_t block_side = 4;
inline constexpr std::size_t block_bytes = 16;

struct Block {
  std::array<Rgba, 2> ends{};  ///< The four channels of an end have the same lowest bit.
  std::array<std::uint8_t, 16> steps{};

  static Block unpack(std::span<const std::uint8_t, block_bytes> bytes);
  [[nodiscard]] std::array<std::uint8_t, block_bytes> pack() const;
  [[nodiscard]] Rgba color_at(std::uint8_t step) const;
};

/// How far each step is from the first end to the second, out of 64.
inline constexpr std::array<int, 16> block_weights{0,  4,  9,  13, 17, 21, 26, 30,
                                                   34, 38, 43, 47, 51, 55, 60, 64};

constexpr std::uint32_t blocks_across(std::uint32_t pixels) {
  return (pixels + block_side - 1) / block_side;
}

Rgba compressed_pixel(std::span<const std::uint8_t> blocks, std::uint32_t width, std::uint32_t x,
                      std::uint32_t y);
std::vector<std::uint8_t> decompress(std::span<const std::uint8_t> blocks, std::uint32_t width,
                                     std::uint32_t height);

}  // namespace orrery
