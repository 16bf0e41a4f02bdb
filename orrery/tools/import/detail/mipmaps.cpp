#include <orrery/tools/import/detail/mipmaps.hpp>

#include <algorithm>

namespace orrery::detail {
namespace {

/// Converts between stored bytes and quantities that can be averaged, by table.
class Encoding {
 public:
  explicit Encoding(bool srgb) : to_byte_(steps + 1, 255) {
    const auto linear = [srgb](double byte) {
      const double value = byte / 255;
      if (!srgb) {
        return value;
      }
      return value <= 0.04045 ? value / 12.92 : math::pow((value + 0.055) / 1.055, 2.4);
    };
    std::size_t step = 0;
    for (std::size_t byte = 0; byte < to_linear_.size(); ++byte) {
      to_linear_[byte] = static_cast<float>(linear(static_cast<double>(byte)));
      const auto end = static_cast<std::size_t>(linear(static_cast<double>(byte) + 0.5) * steps);
      for (; step < std::min(end, steps); ++step) {
        to_byte_[step] = static_cast<std::uint8_t>(byte);
      }
    }
  }

  [[nodiscard]] Vec3 decode(const std::uint8_t* pixel) const {
    return {to_linear_[pixel[0]], to_linear_[pixel[1]], to_linear_[pixel[2]]};
  }
  [[nodiscard]] std::uint8_t encode(float linear) const {
    return to_byte_[std::min(static_cast<std::size_t>(linear * steps), steps)];
  }

 private:
  static constexpr std::size_t steps = 1 << 16;

  std::array<float, 256> to_linear_{};
  std::vector<std::uint8_t> to_byte_;
};

/// The source pixels that one smaller pixel covers along an axis, and the share of each.
struct Footprint {
  std::size_t count;
  std::array<float, 3> shares;
};

Footprint footprint(std::uint32_t target, std::uint32_t source_size) {
  if (source_size == 1) {
    return {1, {1}};
  }
  if (source_size % 2 == 0) {
    return {2, {0.5F, 0.5F}};
  }
  const std::uint32_t target_size = source_size / 2;
  const auto share = [&](std::uint32_t parts) {
    return static_cast<float>(parts) / static_cast<float>(source_size);
  };
  return {3, {share(target_size - target), share(target_size), share(target + 1)}};
}

Image halve(const Image& source, const Encoding& encoding, bool weigh_by_alpha) {
  // Keeps the colour of an area that is wholly transparent.
  constexpr float least_weight = 1e-3F;
  Image target{std::max(source.width / 2, 1U), std::max(source.height / 2, 1U)};
  target.pixels.resize(std::size_t{4} * target.width * target.height);
  std::uint8_t* out = target.pixels.data();
  for (std::uint32_t y = 0; y < target.height; ++y) {
    const Footprint rows = footprint(y, source.height);
    for (std::uint32_t x = 0; x < target.width; ++x) {
      const Footprint columns = footprint(x, source.width);
      Vec3 color;
      float alpha = 0;
      float total = 0;
      for (std::size_t row = 0; row < rows.count; ++row) {
        const std::uint8_t* pixel = &source.pixels[((2 * y + row) * source.width + 2 * x) * 4];
        for (std::size_t column = 0; column < columns.count; ++column, pixel += 4) {
          const float share = rows.shares[row] * columns.shares[column];
          const auto opacity = static_cast<float>(pixel[3]);
          const float weight = weigh_by_alpha ? share * (opacity + least_weight) : share;
          color += encoding.decode(pixel) * weight;
          alpha += opacity * share;
          total += weight;
        }
      }
      color = color / total;
      *out++ = encoding.encode(color.x);
      *out++ = encoding.encode(color.y);
      *out++ = encoding.encode(color.z);
      *out++ = static_cast<std::uint8_t>(std::min(alpha + 0.5F, 255.0F));
    }
  }
  return target;
}

}  // namespace

FloatImage halve(const FloatImage& source) {
  FloatImage target{std::max(source.width / 2, 1U), std::max(source.height / 2, 1U)};
  target.pixels.resize(std::size_t{4} * target.width * target.height);
  float* out = target.pixels.data();
  for (std::uint32_t y = 0; y < target.height; ++y) {
    const Footprint rows = footprint(y, source.height);
    for (std::uint32_t x = 0; x < target.width; ++x, out += 4) {
      const Footprint columns = footprint(x, source.width);
      for (std::size_t row = 0; row < rows.count; ++row) {
        const float* in = &source.pixels[((2 * y + row) * source.width + 2 * x) * 4];
        for (std::size_t i = 0; i < columns.count * 4; ++i) {
          out[i % 4] += in[i] * rows.shares[row] * columns.shares[i / 4];
        }
      }
    }
  }
  return target;
}

Texture make_texture(Image image, TextureUse use) {
  Texture texture{.width = image.width, .height = image.height, .srgb = use != TextureUse::data};
  const Encoding encoding(texture.srgb);
  while (image.width > 1 || image.height > 1) {
    Image smaller = halve(image, encoding, use == TextureUse::transparent_color);
    texture.levels.push_back(std::move(image.pixels));
    image = std::move(smaller);
  }
  texture.levels.push_back(std::move(image.pixels));
  return texture;
}

}  // namespace orrery::detail
