// Radiance's .hdr: lines of text, and then rows of pixels with a shared exponent.

#include <orrery/base/core/bytes.hpp>
#include <orrery/tools/import/detail/float_images.hpp>
#include <orrery/tools/import/detail/images.hpp>

#include <array>
#include <cmath>

namespace orrery::detail {
namespace {

using Pixel = std::array<std::uint8_t, 4>;

std::string_view pop_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// Each channel comes on its own, as runs of one byte and stretches of different ones.
bool read_runs(ByteReader& input, std::span<Pixel> row) {
  for (std::size_t channel = 0; channel < 4; ++channel) {
    for (std::size_t x = 0; x < row.size();) {
      const auto code = input.read<std::uint8_t>();
      const bool is_run = code > 128;
      const std::size_t count = is_run ? code - 128 : code;
      const std::string_view bytes = input.read_raw(is_run ? 1 : count);
      if (input.failed() || count == 0 || count > row.size() - x) {
        return false;
      }
      for (std::size_t i = 0; i < count; ++i) {
        row[x++][channel] = bytes[is_run ? 0 : i];
      }
    }
  }
  return true;
}

bool read_row(ByteReader& input, std::span<Pixel> row) {
  const std::array<char, 4> mark{2, 2, static_cast<char>(row.size() >> 8),
                                 static_cast<char>(row.size())};
  if (row.size() >= 8 && input.rest().starts_with(std::string_view(mark))) {
    input.read_raw(mark.size());
    return read_runs(input, row);
  }
  input.read_raw(row.size_bytes()).copy(reinterpret_cast<char*>(row.data()), row.size_bytes());
  return !input.failed();
}

}  // namespace

Result<FloatImage> decode_radiance(std::string_view bytes) {
  for (std::string_view line; !(line = pop_until(bytes, '\n')).empty();) {
    if (line.starts_with("FORMAT=") && !line.contains("32-bit_rle_rgbe")) {
      return fail("unsupported_format", "this HDR image does not hold red, green and blue")
          .hint("Save it as RGBE, or as EXR.");
    }
  }
  std::string_view size = pop_until(bytes, '\n');
  const std::string_view vertical = pop_until(size, ' ');
  const std::uint64_t height = parse_unsigned(pop_until(size, ' ')).value_or(0);
  const std::string_view horizontal = pop_until(size, ' ');
  const std::uint64_t width = parse_unsigned(size).value_or(0);
  if ((vertical != "-Y" && vertical != "+Y") || horizontal != "+X" || width == 0 || height == 0) {
    return damaged_image("HDR image", "its size is not given as '-Y height +X width'");
  }
  ORRERY_TRY_ASSIGN(FloatImage image, blank_float_image(width, height));
  ByteReader input(bytes);
  std::vector<Pixel> row(width);
  for (std::size_t y = 0; y < height; ++y) {
    if (!read_row(input, row)) {
      return damaged_image("HDR image", format_text("row {} is cut short or damaged", y));
    }
    float* out = &image.pixels[(vertical == "-Y" ? y : height - 1 - y) * width * 4];
    for (const Pixel& pixel : row) {
      const float unit = pixel[3] == 0 ? 0 : std::ldexp(1.0F, pixel[3] - 136);
      for (std::size_t channel = 0; channel < 3; ++channel) {
        out[channel] = static_cast<float>(pixel[channel]) * unit;
      }
      out += 4;
    }
  }
  return image;
}

}  // namespace orrery::detail
