#include <orrery/base/core/assert.hpp>
#include <orrery/base/core/bytes.hpp>
#include <orrery/tools/import/detail/float_images.hpp>
#include <orrery/tools/import/detail/images.hpp>
#include <orrery/world/assets/model.hpp>

#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <csetjmp>
#include <memory>

namespace orrery::detail {
namespace {

constexpr std::string_view png_magic = "\x89PNG";
constexpr std::string_view jpeg_magic = "\xff\xd8";

bool is_webp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

Result<> check_sides(std::uint64_t width, std::uint64_t height) {
  if (width > max_texture_side || height > max_texture_side) {
    return fail("too_large", "this image is {} by {}, and the limit is {} a side", width, height,
                max_texture_side)
        .hint("Scale it down.");
  }
  return {};
}

Result<Image> blank_image(std::uint32_t width, std::uint32_t height) {
  ORRERY_TRY(check_sides(width, height));
  return Image{width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
}

/// libpng's simplified interface would apply gamma, and overlook a missing end. The full one
/// reports errors by longjmp, so no function that it can jump across holds a destructor.
class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : input_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {
    ORRERY_ASSERT(info_ != nullptr, "libpng starts");
    png_set_read_fn(png_, this, on_read);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Result<Image> read() {
    if (!attempt([&] { png_read_info(png_, info_); })) {
      return damaged_image("PNG", reason_);
    }
    ORRERY_TRY_ASSIGN(Image image, blank_image(png_get_image_width(png_, info_),
                                               png_get_image_height(png_, info_)));
    if (!attempt([&] { read_pixels(image); })) {
      return damaged_image("PNG", reason_);
    }
    return image;
  }

  std::vector<float> read_deep_greys() {
    if (!attempt([&] { png_read_info(png_, info_); }) || png_get_bit_depth(png_, info_) != 16) {
      return {};
    }
    const std::uint32_t width = png_get_image_width(png_, info_);
    const std::uint32_t height = png_get_image_height(png_, info_);
    if (std::uint64_t{width} * height > most_grey_pixels) {
      return {};
    }
    const std::size_t channels = png_get_channels(png_, info_);
    std::vector<std::uint8_t> bytes(2 * channels * width * height);
    if (!attempt([&] { read_rows(bytes, height); })) {
      return {};
    }
    std::vector<float> greys;
    for (std::size_t at = 0; at < bytes.size(); at += 2 * channels) {
      const auto channel = [&](std::size_t index) {
        return bytes[at + 2 * index] << 8 | bytes[at + 2 * index + 1];
      };
      if (channels >= 3 && (channel(1) != channel(0) || channel(2) != channel(0))) {
        return {};
      }
      greys.push_back(static_cast<float>(channel(0)) / 65535);
    }
    return greys;
  }

 private:
  [[gnu::noinline]] bool attempt(const auto& work) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      return false;
    }
    work();
    return true;
  }

  [[gnu::noinline]] void read_pixels(Image& image) {
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    read_rows(image.pixels, image.height);
  }

  [[gnu::noinline]] void read_rows(std::span<std::uint8_t> bytes, std::size_t height) {
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    const std::size_t row_size = bytes.size() / height;
    ORRERY_ASSERT(png_get_rowbytes(png_, info_) == row_size, "a PNG's rows fill their room");
    for (int pass = 0; pass < passes; ++pass) {
      for (std::size_t row = 0; row < height; ++row) {
        png_read_row(png_, &bytes[row * row_size], nullptr);
      }
    }
    png_read_end(png_, nullptr);
  }

  static void on_read(png_structp png, png_bytep target, std::size_t size) {
    ByteReader& input = static_cast<PngReader*>(png_get_io_ptr(png))->input_;
    input.read_raw(size).copy(reinterpret_cast<char*>(target), size);
    if (input.failed()) {
      png_error(png, "it is truncated");
    }
  }

  static void on_error(png_structp png, png_const_charp reason) {
    static_cast<PngReader*>(png_get_error_ptr(png))->reason_ = reason;
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, png_const_charp /*reason*/) {}

  ByteReader input_;
  std::string reason_;
  png_structp png_;
  png_infop info_;
};

Result<Image> decode_jpeg(std::string_view bytes) {
  // A small progressive file can otherwise ask for hours of work.
  constexpr int max_scans = 500;
  const std::unique_ptr<void, decltype(&tj3Destroy)> owner(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
  tjhandle jpeg = owner.get();
  ORRERY_ASSERT(jpeg != nullptr, "TurboJPEG starts");
  tj3Set(jpeg, TJPARAM_STOPONWARNING, 1);  // Truncation is only a warning.
  tj3Set(jpeg, TJPARAM_SCANLIMIT, max_scans);
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  if (tj3DecompressHeader(jpeg, data, bytes.size()) != 0) {
    return damaged_image("JPEG", tj3GetErrorStr(jpeg));
  }
  const int width = tj3Get(jpeg, TJPARAM_JPEGWIDTH);
  const int height = tj3Get(jpeg, TJPARAM_JPEGHEIGHT);
  if (width <= 0 || height <= 0) {
    return damaged_image("JPEG", "it has no pixels");
  }
  ORRERY_TRY_ASSIGN(Image image, blank_image(width, height));
  if (tj3Decompress8(jpeg, data, bytes.size(), image.pixels.data(), 0, TJPF_RGBA) != 0) {
    return damaged_image("JPEG", tj3GetErrorStr(jpeg));
  }
  return image;
}

Result<Image> decode_webp(std::string_view bytes) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK) {
    return damaged_image("WebP", "its header is damaged");
  }
  if (features.has_animation != 0) {
    return fail("unsupported_format", "this WebP is animated").hint("Save one frame of it.");
  }
  ORRERY_TRY_ASSIGN(Image image, blank_image(features.width, features.height));
  if (WebPDecodeRGBAInto(data, bytes.size(), image.pixels.data(), image.pixels.size(),
                         4 * features.width) == nullptr) {
    return damaged_image("WebP", "it is truncated or damaged");
  }
  return image;
}

}  // namespace

Failure damaged_image(std::string_view format, std::string_view reason) {
  return fail("invalid_image", "this {} cannot be read: {}", format, reason)
      .hint("Copy or export the image again.");
}

bool is_image(std::string_view bytes) {
  return bytes.starts_with(png_magic) || bytes.starts_with(jpeg_magic) || is_webp(bytes);
}

Result<Image> decode_image(std::string_view bytes) {
  if (!is_image(bytes)) {
    return fail("invalid_image", "this is not an image in a format that Orrery reads")
        .hint("Save it as PNG, JPEG or WebP.");
  }
  if (bytes.starts_with(png_magic)) {
    return PngReader(bytes).read();
  }
  return is_webp(bytes) ? decode_webp(bytes) : decode_jpeg(bytes);
}

std::vector<float> decode_deep_greys(std::string_view bytes) {
  return bytes.starts_with(png_magic) ? PngReader(bytes).read_deep_greys() : std::vector<float>();
}

Result<FloatImage> blank_float_image(std::uint64_t width, std::uint64_t height) {
  constexpr std::uint64_t max_pixels = std::uint64_t{1} << 26;
  ORRERY_TRY(check_sides(width, height));
  if (width * height > max_pixels) {
    return fail("too_large", "this image is {} by {}, and one of floats may have {} pixels", width,
                height, max_pixels)
        .hint("Scale it down.");
  }
  FloatImage image{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
                   std::vector<float>(width * height * 4)};
  for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) {
    image.pixels[alpha] = 1;
  }
  return image;
}

}  // namespace orrery::detail
