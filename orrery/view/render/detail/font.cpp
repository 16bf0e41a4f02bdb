#include <orrery/view/render/detail/font.hpp>

#include <freetype/freetype.h>

#include <algorithm>

namespace orrery::detail {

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

/// Stands in for a glyph that its font has damaged.
GlyphImage empty_box(float size) {
  const int width = std::max(static_cast<int>(size / 2), 3);
  const int height = std::max(static_cast<int>(size * 0.7F), 3);
  GlyphImage image{0, -height - 1, width + 2, height + 2, size / 2};
  image.pixels.resize(std::size_t{2} * image.width * image.height);
  for (int y = 1; y <= height; ++y) {
    for (int x = 1; x <= width; x += y == 1 || y == height ? 1 : width - 1) {
      image.pixels[2 * (y * image.width + x)] = 255;
    }
  }
  return image;
}

}  // namespace

struct Font::State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { FT_Done_FreeType(library); }

  std::shared_ptr<const Typeface> typeface;
  FT_Library library = nullptr;
  FT_Face face = nullptr;  ///< The library owns it.
};

Font::Font(std::shared_ptr<const Typeface> typeface) : state_(std::make_unique<State>()) {
  const std::string_view file = typeface->bytes();
  state_->typeface = std::move(typeface);
  if (FT_Init_FreeType(&state_->library) == 0) {
    FT_New_Memory_Face(state_->library, reinterpret_cast<const FT_Byte*>(file.data()),
                       static_cast<FT_Long>(file.size()), 0, &state_->face);
  }
}

Font::Font(Font&& other) noexcept = default;
Font& Font::operator=(Font&& other) noexcept = default;
Font::~Font() = default;

std::uint32_t Font::glyph_for(char32_t character) const {
  const std::uint32_t glyph = state_->typeface->glyph_for(character);
  return glyph != 0 ? glyph : state_->typeface->glyph_for(U'\uFFFD');
}

GlyphImage Font::draw(std::uint32_t glyph, float size, float shift, bool halo) {
  constexpr unsigned longest_side = 1024;
  FT_Vector offset{static_cast<FT_Pos>(shift * 64), 0};
  FT_Set_Transform(state_->face, nullptr, &offset);
  if (state_->face == nullptr ||
      FT_Set_Char_Size(state_->face, 0, static_cast<FT_F26Dot6>(size * 64), 72, 72) != 0 ||
      FT_Load_Glyph(state_->face, glyph,
                    FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0 ||
      std::max(state_->face->glyph->bitmap.width, state_->face->glyph->bitmap.rows) >
          longest_side) {
    return empty_box(size);
  }
  const FT_GlyphSlotRec& slot = *state_->face->glyph;
  GlyphImage image{.advance = static_cast<float>(slot.advance.x) / 64};
  const auto width = static_cast<int>(slot.bitmap.width);
  const auto height = static_cast<int>(slot.bitmap.rows);
  if (width == 0 || height == 0) {
    return image;
  }
  const int radius = std::max(static_cast<int>(size) / 20, 1);
  const int margin = halo ? 2 * radius + 1 : 1;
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
  if (halo) {
    add_shadow(image, radius);
  }
  return image;
}

}  // namespace orrery::detail
