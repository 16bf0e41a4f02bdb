#include <orrery/base/core/embedded.hpp>
#include <orrery/view/render/detail/font.hpp>

#include <freetype/freetype.h>

#include <algorithm>

namespace orrery::detail {

std::span<const EmbeddedFile> embedded_fonts();

namespace {

/// A box blur along each row of `values`, which comes out transposed.
std::vector<float> blur_and_transpose(const std::vector<float>& values, int width, int height,
                                      int radius) {
  std::vector<float> result(values.size());
  for (int y = 0; y < height; ++y) {
    const auto at = [&](int x) -> double {
      return x >= 0 && x < width ? values[y * width + x] : 0;
    };
    double sum = 0;
    for (int x = -radius; x < width; ++x) {
      sum += at(x + radius) - at(x - radius - 1);
      if (x >= 0) {
        result[x * height + y] = static_cast<float>(std::max(sum, 0.0) / (2 * radius + 1));
      }
    }
  }
  return result;
}

/// Fills the second byte of each pixel from the first. It spreads by twice `radius`.
void add_shadow(GlyphImage& image, int radius) {
  std::vector<float> values(image.pixels.size() / 2);
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = image.pixels[2 * index];
  }
  for (int round = 0; round < 2; ++round) {
    values = blur_and_transpose(values, image.width, image.height, radius);
    values = blur_and_transpose(values, image.height, image.width, radius);
  }
  for (std::size_t index = 0; index < values.size(); ++index) {
    image.pixels[2 * index + 1] = static_cast<std::uint8_t>(std::min(values[index] * 2, 255.0F));
  }
}

}  // namespace

struct Font::State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { FT_Done_FreeType(library); }

  FT_Library library = nullptr;
  FT_Face face = nullptr;  ///< The library owns it.
};

Result<Font> Font::open() {
  auto state = std::make_unique<State>();
  const std::string_view file = embedded_fonts().front().bytes;
  FT_Error error = FT_Init_FreeType(&state->library);
  if (error == 0) {
    error = FT_New_Memory_Face(state->library, reinterpret_cast<const FT_Byte*>(file.data()),
                               static_cast<FT_Long>(file.size()), 0, &state->face);
  }
  if (error != 0) {
    return fail("font_error", "FreeType cannot open the built-in font (error {})", error)
        .hint("Check that the FreeType library in use can read TrueType files.");
  }
  return Font(std::move(state));
}

Font::Font(std::unique_ptr<State> state) : state_(std::move(state)) {}
Font::Font(Font&& other) noexcept = default;
Font& Font::operator=(Font&& other) noexcept = default;
Font::~Font() = default;

std::uint32_t Font::glyph_for(char32_t character) const {
  const std::uint32_t glyph = FT_Get_Char_Index(state_->face, character);
  return glyph != 0 ? glyph : FT_Get_Char_Index(state_->face, U'\uFFFD');
}

GlyphImage Font::draw(std::uint32_t glyph, int size) {
  if (FT_Set_Pixel_Sizes(state_->face, 0, size) != 0 ||
      FT_Load_Glyph(state_->face, glyph, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) != 0) {
    return {};
  }
  const FT_GlyphSlotRec& slot = *state_->face->glyph;
  GlyphImage image{.advance = static_cast<float>(slot.advance.x) / 64};
  const auto width = static_cast<int>(slot.bitmap.width);
  const auto height = static_cast<int>(slot.bitmap.rows);
  if (width == 0 || height == 0) {
    return image;
  }
  const int radius = std::max(size / 20, 1);
  const int margin = 2 * radius;
  image.left = slot.bitmap_left - margin;
  image.top = -slot.bitmap_top - margin;
  image.width = width + 2 * margin;
  image.height = height + 2 * margin;
  image.pixels.resize(std::size_t{2} * image.width * image.height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      image.pixels[2 * ((y + margin) * image.width + x + margin)] =
          slot.bitmap.buffer[y * slot.bitmap.pitch + x];
    }
  }
  add_shadow(image, radius);
  return image;
}

}  // namespace orrery::detail
