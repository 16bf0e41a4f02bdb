#include <orrery/base/image/image.hpp>

#include <png.h>

namespace orrery {

Result<std::string> encode_png(const Image& image) {
  if (image.pixels.empty() || image.pixels.size() != std::size_t{4} * image.width * image.height) {
    return fail("invalid_image", "an image of {} by {} cannot have {} bytes", image.width,
                image.height, image.pixels.size())
        .hint("Give at least one pixel, and four bytes for each.");
  }
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = image.width,
                .height = image.height,
                .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) ==
      0) {
    return fail("invalid_image", "cannot make a PNG: {}", std::string_view(png.message))
        .hint("Make the image smaller.");
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace orrery
