#include <orrery/tools/import/detail/compress.hpp>
#include <orrery/world/assets/blocks.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace orrery::detail {
namespace {

constexpr std::uint32_t smallest_compressed_side = 256;
/// The most that the channels of the full picture may be off by, as a root mean square.
constexpr double most_loss = 3;

using Channels = std::array<float, 4>;
using Tile = std::array<Channels, 16>;

float inner(const Channels& a, const Channels& b) {
  return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

Channels plus(const Channels& a, const Channels& b, float factor) {
  return {a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor, a[3] + b[3] * factor};
}

Channels to_channels(const Rgba& color) {
  Channels channels{};
  std::ranges::copy(color, channels.begin());
  return channels;
}

/// The direction in which the colours spread most, by power iteration from the one furthest out.
Channels main_axis(const Tile& offsets) {
  Channels axis = std::ranges::max(offsets, {}, [](const Channels& c) { return inner(c, c); });
  for (int round = 0; round < 2; ++round) {
    Channels next{};
    for (const Channels& offset : offsets) {
      next = plus(next, offset, inner(offset, axis));
    }
    axis = plus({}, next, 1 / std::max(std::sqrt(inner(next, next)), 1e-6F));
  }
  return axis;
}

/// The nearest colour whose channels are all even or all odd. What is opaque stays so.
Rgba quantize(const Channels& color) {
  std::array<Rgba, 2> choices{};
  std::array<float, 2> errors{};
  for (int odd = 0; odd < 2; ++odd) {
    for (int channel = 0; channel < 4; ++channel) {
      const auto half = static_cast<int>(std::rint((color[channel] - static_cast<float>(odd)) / 2));
      choices[odd][channel] = static_cast<std::uint8_t>(std::clamp(half, 0, 127) * 2 + odd);
    }
    const Channels miss = plus(color, to_channels(choices[odd]), -1);
    errors[odd] = inner(miss, miss);
  }
  return choices[color[3] > 254.5F || errors[1] < errors[0] ? 1 : 0];
}

Block fit_block(const Tile& tile) {
  Channels mean{};
  for (const Channels& color : tile) {
    mean = plus(mean, color, 1.0F / 16);
  }
  Tile offsets{};
  std::ranges::transform(tile, offsets.begin(), [&](const auto& c) { return plus(c, mean, -1); });
  const Channels axis = main_axis(offsets);
  float low = 0;
  float high = 0;
  for (const Channels& offset : offsets) {
    low = std::min(low, inner(offset, axis));
    high = std::max(high, inner(offset, axis));
  }
  Block block{{quantize(plus(mean, axis, low)), quantize(plus(mean, axis, high))}};
  const Channels start = to_channels(block.ends[0]);
  const Channels line = plus(to_channels(block.ends[1]), start, -1);
  const float scale = 15 / std::max(inner(line, line), 1.0F);
  std::ranges::transform(tile, block.steps.begin(), [&](const Channels& color) {
    const float step = inner(plus(color, start, -1), line) * scale + 0.5F;
    return static_cast<std::uint8_t>(std::clamp(step, 0.0F, 15.0F));
  });
  return block;
}

struct Compressed {
  std::vector<std::uint8_t> blocks;
  double squared_error = 0;
};

Compressed compress_level(std::span<const std::uint8_t> pixels, std::uint32_t width,
                          std::uint32_t height) {
  Compressed result;
  for (std::uint32_t top = 0; top < height; top += block_side) {
    for (std::uint32_t left = 0; left < width; left += block_side) {
      Tile tile{};
      for (std::uint32_t pixel = 0; pixel < tile.size(); ++pixel) {
        const std::size_t x = std::min(left + pixel % block_side, width - 1);
        const std::size_t y = std::min(top + pixel / block_side, height - 1);
        std::ranges::copy(pixels.subspan((y * width + x) * 4, 4), tile[pixel].begin());
      }
      const Block block = fit_block(tile);
      for (std::size_t pixel = 0; pixel < tile.size(); ++pixel) {
        const Channels miss =
            plus(tile[pixel], to_channels(block.color_at(block.steps[pixel])), -1);
        result.squared_error += inner(miss, miss);
      }
      result.blocks.append_range(block.pack());
    }
  }
  return result;
}

}  // namespace

bool try_compress(std::vector<std::vector<std::uint8_t>>& levels, std::uint32_t width,
                  std::uint32_t height) {
  if (!std::has_single_bit(width) || !std::has_single_bit(height) ||
      std::min(width, height) < smallest_compressed_side) {
    return false;
  }
  for (std::uint32_t level = 0; level < levels.size(); ++level) {
    Compressed compressed =
        compress_level(levels[level], std::max(width >> level, 1U), std::max(height >> level, 1U));
    const auto channels = static_cast<double>(levels[level].size());
    if (level == 0 && compressed.squared_error / channels > most_loss * most_loss) {
      return false;
    }
    levels[level] = std::move(compressed.blocks);
  }
  return true;
}

void compress_textures(ModelAsset& model) {
  for (std::size_t index = 0; index < model.textures.size(); ++index) {
    const bool holds_normals = std::ranges::any_of(model.materials, [&](const Material& material) {
      return std::cmp_equal(material.normal_texture.texture, index) ||
             std::cmp_equal(material.clearcoat_normal_texture.texture, index);
    });
    Texture& texture = model.textures[index];
    texture.compressed =
        !holds_normals && try_compress(texture.levels, texture.width, texture.height);
  }
}

}  // namespace orrery::detail
