#pragma once

#include <orrery/view/text/shaped_text.hpp>

#include <string>

namespace orrery::ui {

/// A line of text with a caret and a selection. Places are counted in bytes. It moves and deletes
/// by whole clusters, so a letter keeps its accents.
class LineEditor {
 public:
  /// With the caret at the end.
  void reset(std::string text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::uint32_t caret() const { return caret_; }
  [[nodiscard]] std::uint32_t selection_start() const { return std::min(caret_, anchor_); }
  [[nodiscard]] std::uint32_t selection_end() const { return std::max(caret_, anchor_); }
  [[nodiscard]] std::string_view selected() const;

  void move_to(std::uint32_t place, bool selects);
  /// Backwards if `way` is negative. Without `selects`, a selection collapses to that end.
  void move(int way, bool by_word, bool selects);
  void select_all();
  void select_word();

  /// In place of the selection. Control characters become spaces, and what would make it longer
  /// than `most` code points is left out. Text that is not UTF-8 is refused whole.
  Result<> insert(std::string_view typed, std::size_t most);
  /// The selection, or else what a move would pass.
  void erase(int way, bool by_word);

  /// What an input method shows at the caret. It is no part of the text.
  std::string composing;

 private:
  [[nodiscard]] std::uint32_t next_place(int way, bool by_word) const;

  std::string text_;
  std::uint32_t caret_ = 0;
  std::uint32_t anchor_ = 0;
};

}  // namespace orrery::ui
