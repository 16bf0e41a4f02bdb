#pragma once

#include <orrery/base/core/function_ref.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/view/text/typeface.hpp>

#include <limits>

namespace orrery {

/// Text as glyphs, ready to be broken into lines of any width. All lengths are in ems, so one
/// serves every size.
class ShapedText {
 public:
  /// From the top of a line to its baseline, and to the next line, whatever the font.
  static constexpr float ascent = 1;
  static constexpr float line_height = 1.3F;

  struct Glyph {
    const Typeface* face = nullptr;  ///< Null for what leaves no mark, such as a line feed.
    std::uint32_t id = 0;
    std::uint32_t cluster = 0;  ///< The first byte of the characters that it is a part of.
    float advance = 0;
    Vec2 offset;             ///< With y downwards.
    std::uint8_t level = 0;  ///< Of Unicode's bidirectional algorithm: odd ones run leftwards.
    bool in_leftward_paragraph = false;
    bool is_space = false;
    bool may_start_line = false;
    bool ends_line = false;
  };

  struct Line {
    std::uint32_t first = 0;  ///< Of its glyphs.
    std::uint32_t end = 0;
    float width = 0;
    bool leftward = false;
  };

  enum class Use : std::uint8_t {
    reading,
    editing,  ///< No ligature hides a place for the caret, and spaces at the end count.
  };

  /// Each character comes from the first of `fonts` that has it, and then from the built-in ones.
  /// One that none has, or a byte that is not UTF-8, shows as U+FFFD.
  explicit ShapedText(std::string_view text, Typefaces fonts = {}, Use use = Use::reading);

  /// In the order of the text.
  [[nodiscard]] std::span<const Glyph> glyphs() const { return glyphs_; }
  /// The first character that no font has.
  [[nodiscard]] std::optional<char32_t> missing() const { return missing_; }

  /// At least one. Lines break at spaces, after hyphens and between ideographs; a word that is too
  /// long by itself breaks anywhere.
  [[nodiscard]] std::vector<Line> lines(float width = std::numeric_limits<float>::infinity()) const;
  /// If only line feeds break it.
  [[nodiscard]] float natural_width() const { return natural_width_; }
  [[nodiscard]] float longest_word() const { return longest_word_; }

  /// From left to right, each with the place of the pen.
  void each_glyph(const Line& line, FunctionRef<void(const Glyph&, float x)> visit) const;

  // For a text of one line. Places in it are counted in bytes.

  /// Where a caret may stand, from 0 to the text's size.
  [[nodiscard]] std::vector<std::uint32_t> caret_stops() const;
  [[nodiscard]] float caret_x(std::uint32_t place) const;
  [[nodiscard]] std::uint32_t place_at(float x) const;

 private:
  [[nodiscard]] Line line_of(std::uint32_t first, std::uint32_t end) const;
  /// Each cluster's edges: where it starts, where it ends, and the places that those stand for.
  void each_edge(FunctionRef<void(std::uint32_t place, float x, bool leading)> visit) const;

  Typefaces fonts_;
  Use use_;
  std::uint32_t size_;
  std::vector<Glyph> glyphs_;
  std::optional<char32_t> missing_;
  float natural_width_ = 0;
  float longest_word_ = 0;
};

}  // namespace orrery
