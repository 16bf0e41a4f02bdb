#include <orrery/view/text/detail/shaper.hpp>
#include <orrery/view/text/shaped_text.hpp>

#include <algorithm>
#include <numeric>

namespace orrery {

ShapedText::ShapedText(std::string_view text, Typefaces fonts, Use use)
    : fonts_(std::move(fonts)), use_(use), size_(static_cast<std::uint32_t>(text.size())) {
  Shaper shaper(fonts_, use);
  glyphs_ = shaper.shape(text);
  missing_ = shaper.missing;
  for (const Line& line : lines()) {
    natural_width_ = std::max(natural_width_, line.width);
  }
  float word = 0;
  for (const Glyph& glyph : glyphs_) {
    word = (glyph.may_start_line || glyph.ends_line ? 0 : word) + glyph.advance;
    longest_word_ = glyph.is_space ? longest_word_ : std::max(longest_word_, word);
  }
}

ShapedText::Line ShapedText::line_of(std::uint32_t first, std::uint32_t end) const {
  while (use_ == Use::reading && end > first && glyphs_[end - 1].is_space) {
    --end;
  }
  Line line{first, end, 0, end > first && glyphs_[first].in_leftward_paragraph};
  for (std::uint32_t index = first; index < end; ++index) {
    line.width += glyphs_[index].advance;
  }
  return line;
}

std::vector<ShapedText::Line> ShapedText::lines(float width) const {
  // A text that was measured must fit the box that was made for it.
  constexpr float slack = 0.002F;
  std::vector<Line> made;
  const auto count = static_cast<std::uint32_t>(glyphs_.size());
  std::uint32_t first = 0;
  std::uint32_t word = 0;
  std::uint32_t cluster = 0;
  float pen = 0;
  for (std::uint32_t index = 0; index < count; ++index) {
    const Glyph& glyph = glyphs_[index];
    word = glyph.may_start_line ? index : word;
    cluster = index == 0 || glyphs_[index - 1].cluster != glyph.cluster ? index : cluster;
    pen += glyph.advance;
    const bool overflows = pen > width + slack && !glyph.is_space && cluster > first;
    if (glyph.ends_line || overflows) {
      const std::uint32_t next = glyph.ends_line ? index + 1 : word > first ? word : cluster;
      made.push_back(line_of(first, next));
      first = word = next;
      index = next - 1;
      pen = 0;
    }
  }
  made.push_back(line_of(first, count));
  return made;
}

void ShapedText::each_glyph(const Line& line,
                            FunctionRef<void(const Glyph&, float x)> visit) const {
  std::vector<const Glyph*> order;
  std::uint8_t deepest = 0;
  for (const Glyph& glyph : glyphs().subspan(line.first, line.end - line.first)) {
    order.push_back(&glyph);
    deepest = std::max(deepest, glyph.level);
  }
  // Rule L2 of the bidirectional algorithm.
  for (std::uint8_t level = deepest; level > 0; --level) {
    const auto turns = [&](const Glyph* glyph) { return glyph->level >= level; };
    for (auto from = order.begin(); from != order.end();) {
      from = std::find_if(from, order.end(), turns);
      const auto to = std::find_if_not(from, order.end(), turns);
      std::reverse(std::exchange(from, to), to);
    }
  }
  float x = 0;
  for (const Glyph* glyph : order) {
    visit(*glyph, x);
    x += glyph->advance;
  }
}

std::vector<std::uint32_t> ShapedText::caret_stops() const {
  std::vector<std::uint32_t> stops{0};
  for (const Glyph& glyph : glyphs_) {
    if (glyph.cluster > stops.back()) {
      stops.push_back(glyph.cluster);
    }
  }
  if (size_ > stops.back()) {
    stops.push_back(size_);
  }
  return stops;
}

void ShapedText::each_edge(FunctionRef<void(std::uint32_t, float, bool)> visit) const {
  const std::vector<std::uint32_t> stops = caret_stops();
  const Glyph* open = nullptr;
  float left = 0;
  float right = 0;
  const auto close = [&] {
    if (open != nullptr) {
      const bool leftward = open->level % 2 == 1;
      visit(open->cluster, leftward ? right : left, true);
      visit(*std::ranges::upper_bound(stops, open->cluster), leftward ? left : right, false);
    }
  };
  each_glyph(lines().front(), [&](const Glyph& glyph, float x) {
    if (open == nullptr || open->cluster != glyph.cluster) {
      close();
      open = &glyph;
      left = x;
    }
    right = x + glyph.advance;
  });
  close();
}

float ShapedText::caret_x(std::uint32_t place) const {
  float found = 0;
  // The caret follows what was typed before it.
  each_edge([&](std::uint32_t at, float x, bool leading) {
    found = at == place && leading == (place == 0) ? x : found;
  });
  return found;
}

std::uint32_t ShapedText::place_at(float x) const {
  std::uint32_t found = 0;
  float nearest = std::numeric_limits<float>::infinity();
  each_edge([&](std::uint32_t at, float edge, bool /*leading*/) {
    if (math::abs(edge - x) < nearest) {
      nearest = math::abs(edge - x);
      found = at;
    }
  });
  return found;
}

}  // namespace orrery
