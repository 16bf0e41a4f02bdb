#pragma once

#include <orrery/view/text/shaped_text.hpp>

namespace orrery {

/// Cuts text into runs of one direction, script and font, and has HarfBuzz shape each.
class Shaper {
 public:
  Shaper(const Typefaces& fonts, ShapedText::Use use) : fonts_(fonts), use_(use) {}

  std::vector<ShapedText::Glyph> shape(std::string_view text);

  std::optional<char32_t> missing;

 private:
  struct Traits {
    const Typeface* face = nullptr;
    std::uint32_t script = 0;
    std::int8_t level = 0;

    bool operator==(const Traits&) const = default;
  };

  void add_paragraph();
  void choose_directions();
  void choose_fonts();
  [[nodiscard]] const Typeface* font_with(char32_t character) const;
  void add_run(std::size_t first, std::size_t end);

  const Typefaces& fonts_;
  ShapedText::Use use_;
  std::vector<ShapedText::Glyph> glyphs_;

  // Of the paragraph in hand.
  std::vector<std::uint32_t> characters_;
  std::vector<std::uint32_t> places_;
  std::vector<Traits> traits_;
  bool leftward_ = false;
  float pen_ = 0;
};

}  // namespace orrery
