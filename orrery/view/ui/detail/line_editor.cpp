#include <orrery/view/ui/detail/line_editor.hpp>

#include <algorithm>

namespace orrery::ui {
namespace {

std::size_t count_code_points(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

void LineEditor::reset(std::string text) {
  text_ = std::move(text);
  composing.clear();
  move_to(UINT32_MAX, false);
}

std::string_view LineEditor::selected() const {
  return std::string_view(text_).substr(selection_start(), selection_end() - selection_start());
}

void LineEditor::move_to(std::uint32_t place, bool selects) {
  caret_ = std::min(place, static_cast<std::uint32_t>(text_.size()));
  anchor_ = selects ? anchor_ : caret_;
}

std::uint32_t LineEditor::next_place(int way, bool by_word) const {
  const std::vector<std::uint32_t> stops =
      ShapedText(text_, {}, ShapedText::Use::editing).caret_stops();
  auto at = std::ranges::lower_bound(stops, caret_);
  const auto is_last = [&] { return way < 0 ? at == stops.begin() : at + 1 == stops.end(); };
  const auto meets_space = [&] { return text_[way < 0 ? at[-1] : *at] == ' '; };
  if (!by_word) {
    return is_last() ? *at : at[way];
  }
  for (const bool spaces : {true, false}) {
    while (!is_last() && meets_space() == spaces) {
      at += way;
    }
  }
  return *at;
}

void LineEditor::move(int way, bool by_word, bool selects) {
  if (!selects && caret_ != anchor_) {
    move_to(way < 0 ? selection_start() : selection_end(), false);
  } else {
    move_to(next_place(way, by_word), selects);
  }
}

void LineEditor::select_all() {
  move_to(0, false);
  move_to(UINT32_MAX, true);
}

void LineEditor::select_word() {
  const std::size_t before = caret_ > 0 ? text_.rfind(' ', caret_ - 1) : std::string::npos;
  const std::size_t after = std::min(text_.find(' ', caret_), text_.size());
  move_to(before == std::string::npos ? 0 : static_cast<std::uint32_t>(before + 1), false);
  move_to(static_cast<std::uint32_t>(after), true);
}

Result<> LineEditor::insert(std::string_view typed, std::size_t most) {
  if (!is_valid_utf8(typed)) {
    return fail("invalid_text", "what was typed or pasted is not UTF-8, so it is refused")
        .hint("Copy it again from a program that uses UTF-8.");
  }
  const std::size_t kept = count_code_points(text_) - count_code_points(selected());
  std::string added;
  for (std::size_t length = kept; !typed.empty() && length < most; ++length) {
    append_utf8(added, std::max(pop_code_point(typed).value_or(U' '), U' '));
  }
  const std::uint32_t start = selection_start();
  text_.replace(start, selection_end() - start, added);
  move_to(start + static_cast<std::uint32_t>(added.size()), false);
  composing.clear();
  return {};
}

void LineEditor::erase(int way, bool by_word) {
  if (caret_ == anchor_) {
    move_to(next_place(way, by_word), true);
  }
  const std::uint32_t start = selection_start();
  text_.erase(start, selection_end() - start);
  move_to(start, false);
}

}  // namespace orrery::ui
