// From its lowest bit, a block has: the mode, in 7 bits; red of both ends, then green, blue and
// alpha, in 7 bits each; the lowest bit of each end; and the steps in 4 bits each, of which the
// first leaves out its top bit.

#include <orrery/world/assets/blocks.hpp>

#include <algorithm>
#include <bit>

namespace orrery {
namespace {

using Words = std::array<std::uint64_t, 2>;

constexpr std::uint64_t mode_6 = 1 << 6;

constexpr int channel_shift(int channel, int end) {
  return 7 + 14 * channel + 7 * end;
}

Block block_at(std::span<const std::uint8_t> blocks, std::uint32_t width, std::uint32_t x,
               std::uint32_t y) {
  const std::size_t index = std::size_t{y / block_side} * blocks_across(width) + x / block_side;
  return Block::unpack(blocks.subspan(index * block_bytes).first<block_bytes>());
}

}  // namespace

Block Block::unpack(std::span<const std::uint8_t, block_bytes> bytes) {
  std::array<std::uint8_t, block_bytes> copy{};
  std::ranges::copy(bytes, copy.begin());
  const auto [low, high] = std::bit_cast<Words>(copy);
  Block block;
  for (int channel = 0; channel < 4; ++channel) {
    for (int end = 0; end < 2; ++end) {
      const std::uint64_t lowest = end == 0 ? low >> 63 : high & 1;
      block.ends[end][channel] =
          static_cast<std::uint8_t>((low >> channel_shift(channel, end) & 127) << 1 | lowest);
    }
  }
  block.steps[0] = high >> 1 & 7;
  for (int pixel = 1; pixel < 16; ++pixel) {
    block.steps[pixel] = high >> 4 * pixel & 15;
  }
  return block;
}

std::array<std::uint8_t, block_bytes> Block::pack() const {
  // Swapping the ends, and turning the steps round, clears the bit that is not stored.
  const int first = steps[0] >> 3;
  const std::uint64_t turn = first * 15;
  Words words{mode_6 | std::uint64_t{ends[first][0]} << 63,
              (ends[1 - first][0] & 1) | (steps[0] ^ turn) << 1};
  for (int channel = 0; channel < 4; ++channel) {
    for (int end = 0; end < 2; ++end) {
      words[0] |= std::uint64_t{ends[end ^ first][channel]} >> 1 << channel_shift(channel, end);
    }
  }
  for (int pixel = 1; pixel < 16; ++pixel) {
    words[1] |= (steps[pixel] ^ turn) << 4 * pixel;
  }
  return std::bit_cast<std::array<std::uint8_t, block_bytes>>(words);
}

Rgba Block::color_at(std::uint8_t step) const {
  const int weight = block_weights[step];
  Rgba color{};
  for (int channel = 0; channel < 4; ++channel) {
    color[channel] = static_cast<std::uint8_t>(
        (ends[0][channel] * (64 - weight) + ends[1][channel] * weight + 32) >> 6);
  }
  return color;
}

Rgba compressed_pixel(std::span<const std::uint8_t> blocks, std::uint32_t width, std::uint32_t x,
                      std::uint32_t y) {
  const Block block = block_at(blocks, width, x, y);
  return block.color_at(block.steps[y % block_side * block_side + x % block_side]);
}

std::vector<std::uint8_t> decompress(std::span<const std::uint8_t> blocks, std::uint32_t width,
                                     std::uint32_t height) {
  std::vector<std::uint8_t> pixels(std::size_t{width} * height * sizeof(Rgba));
  for (std::uint32_t top = 0; top < height; top += block_side) {
    for (std::uint32_t left = 0; left < width; left += block_side) {
      const Block block = block_at(blocks, width, left, top);
      for (std::uint32_t pixel = 0; pixel < block.steps.size(); ++pixel) {
        const std::size_t x = left + pixel % block_side;
        const std::size_t y = top + pixel / block_side;
        if (x < width && y < height) {
          std::ranges::copy(block.color_at(block.steps[pixel]),
                            &pixels[(y * width + x) * sizeof(Rgba)]);
        }
      }
    }
  }
  return pixels;
}

}  // namespace orrery
