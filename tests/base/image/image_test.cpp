#include <orrery/base/image/image.hpp>
#include <tests/support/results.hpp>

#include <png.h>

namespace orrery {
namespace {

TEST(Image, APngHoldsTheSamePixels) {
  const Image image{1, 2, {255, 0, 10, 255, 1, 2, 3, 4}};
  const std::string bytes = test::must(encode_png(image));

  png_image png{.version = PNG_IMAGE_VERSION};
  ASSERT_NE(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()), 0);
  ASSERT_EQ(png.width, 1U);
  ASSERT_EQ(png.height, 2U);
  png.format = PNG_FORMAT_RGBA;
  std::vector<std::uint8_t> pixels(8);
  ASSERT_NE(png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr), 0);
  EXPECT_EQ(pixels, image.pixels);
}

TEST(Image, PixelsMustMatchTheSize) {
  EXPECT_TRUE(test::fails(encode_png({}), "invalid_image"));
  EXPECT_TRUE(test::fails(encode_png({2, 2, {1, 2, 3, 4}}), "invalid_image", {"2 by 2"}));
}

}  // namespace
}  // namespace orrery
