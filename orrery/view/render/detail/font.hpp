#pragma once

#include <orrery/base/core/result.hpp>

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
  /// Two bytes a pixel: the glyph's coverage, and that of its soft shadow.
  std::vector<std::uint8_t> pixels;
};

/// The engine's font, Open Sans. Sizes are the height of its em in pixels.
class Font {
 public:
  static Result<Font> open();

  Font(Font&& other) noexcept;
  Font& operator=(Font&& other) noexcept;
  ~Font();

  /// That of U+FFFD, a question mark in a diamond, for a character that the font lacks.
  [[nodiscard]] std::uint32_t glyph_for(char32_t character) const;
  [[nodiscard]] GlyphImage draw(std::uint32_t glyph, int size);

  /// From the top of a line to its baseline, and to the next line, as multiples of the size.
  static constexpr float ascent = 1;
  static constexpr float line_height = 1.3F;

 private:
  struct State;
  explicit Font(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace orrery::detail
