#pragma once

#include <orrery/view/text/typeface.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace orrery::detail {

/// A picture of one character, in whole pixels.
struct GlyphImage {
  int left = 0;  ///< From the pen to the picture's top left corner, with y growing downwards.
  int top = 0;
  int width = 0;
  int height = 0;
  float advance = 0;
  /// Two bytes a pixel: the glyph's coverage, and that of its halo.
  std::vector<std::uint8_t> pixels;
};

/// Draws a typeface's glyphs with FreeType. Sizes are the height of its em in pixels.
class Font {
 public:
  /// If FreeType cannot read it, each glyph is an empty box.
  explicit Font(std::shared_ptr<const Typeface> typeface = Typeface::built_in().front());
  Font(Font&& other) noexcept;
  Font& operator=(Font&& other) noexcept;
  ~Font();

  /// That of U+FFFD, a question mark in a diamond, for a character that the font lacks.
  [[nodiscard]] std::uint32_t glyph_for(char32_t character) const;
  /// `shift` moves it to the right by a part of a pixel. It has a clear border.
  [[nodiscard]] GlyphImage draw(std::uint32_t glyph, float size, float shift = 0,
                                bool halo = false);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace orrery::detail
