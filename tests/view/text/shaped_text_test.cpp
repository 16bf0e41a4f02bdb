#include <orrery/view/text/shaped_text.hpp>
#include <tests/support/results.hpp>

#include <set>

namespace orrery::test {
namespace {

std::vector<std::string_view> broken(std::string_view text, float width) {
  const ShapedText shaped(text);
  std::vector<std::string_view> lines;
  const auto place = [&](std::uint32_t glyph) {
    return glyph < shaped.glyphs().size() ? shaped.glyphs()[glyph].cluster : text.size();
  };
  for (const ShapedText::Line& line : shaped.lines(width)) {
    lines.push_back(text.substr(place(line.first), place(line.end) - place(line.first)));
  }
  return lines;
}

/// The first byte of each glyph, from the left.
std::vector<std::uint32_t> seen_order(std::string_view text) {
  const ShapedText shaped(text);
  std::vector<std::uint32_t> places;
  shaped.each_glyph(shaped.lines().front(), [&](const ShapedText::Glyph& glyph, float) {
    places.push_back(glyph.cluster);
  });
  return places;
}

using Lines = std::vector<std::string_view>;
using Places = std::vector<std::uint32_t>;

TEST(ShapedText, BreaksAtSpacesHyphensAndLineFeeds) {
  const float width = ShapedText("one two").natural_width();
  EXPECT_EQ(broken("one two one", width), (Lines{"one two", "one"}));
  EXPECT_EQ(broken("one two one", width - 0.1F), (Lines{"one", "two", "one"}));
  EXPECT_EQ(broken("one-twotwo", width), (Lines{"one-", "twotwo"}));
  EXPECT_EQ(broken("a\n\nb\n", 100), (Lines{"a", "", "b", ""}));
  EXPECT_EQ(broken("", 100), (Lines{""}));
}

TEST(ShapedText, BreaksALongWordAnywhereButKeepsItsAccents) {
  EXPECT_EQ(broken("ax\u0301c", 0), (Lines{"a", "x\u0301", "c"}));
  EXPECT_FLOAT_EQ(ShapedText("a longest one").longest_word(),
                  ShapedText("longest").natural_width());
}

TEST(ShapedText, BreaksBetweenIdeographsAndNotBeforeAFullStop) {
  const float two = ShapedText("日本").natural_width();
  EXPECT_EQ(broken("日本語", two), (Lines{"日本", "語"}));
  EXPECT_EQ(broken("日本。", two), (Lines{"日", "本。"}));
}

TEST(ShapedText, MakesLigaturesOnlyForReading) {
  EXPECT_LT(ShapedText("office").glyphs().size(), 6);
  EXPECT_EQ(ShapedText("office", {}, ShapedText::Use::editing).glyphs().size(), 6);
}

TEST(ShapedText, RunsLeftwardsWithNumbersTheRightWayRound) {
  EXPECT_EQ(seen_order("אב 12"), (Places{5, 6, 4, 2, 0}));
  EXPECT_EQ(seen_order("a אב c"), (Places{0, 1, 4, 2, 6, 7}));
  EXPECT_TRUE(ShapedText("אב c").lines().front().leftward);
  EXPECT_FALSE(ShapedText("c אב").lines().front().leftward);
  EXPECT_EQ(broken("אב גד", 1.5F), (Lines{"אב", "גד"}));
}

TEST(ShapedText, JoinsArabicLettersFromTheFallbackFont) {
  const ShapedText word("ببب");
  ASSERT_EQ(word.glyphs().size(), 3);
  const std::set<std::uint32_t> forms{word.glyphs()[0].id, word.glyphs()[1].id, word.glyphs()[2].id,
                                      ShapedText("ب").glyphs()[0].id};
  EXPECT_EQ(forms.size(), 4);
  EXPECT_EQ(word.glyphs()[0].face, Typeface::built_in()[1].get());
}

TEST(ShapedText, PrefersTheFontsThatItIsGiven) {
  const auto own = must(Typeface::load(std::string(Typeface::built_in()[1]->bytes())));
  EXPECT_EQ(ShapedText("a", {own}).glyphs()[0].face, own.get());
  EXPECT_EQ(ShapedText("a").glyphs()[0].face, Typeface::built_in()[0].get());
}

TEST(ShapedText, NamesWhatNoFontHasAndShowsAStandIn) {
  const ShapedText text("a語");
  EXPECT_EQ(text.missing(), U'語');
  EXPECT_EQ(text.glyphs()[1].id, ShapedText("\uFFFD").glyphs()[0].id);
  EXPECT_EQ(ShapedText("\xff").glyphs()[0].id, text.glyphs()[1].id);
  EXPECT_FALSE(ShapedText("a\u200Db\tc").missing());
}

TEST(ShapedText, PutsTheCaretBetweenClusters) {
  const ShapedText latin("ax\u0301c", {}, ShapedText::Use::editing);
  EXPECT_EQ(latin.caret_stops(), (Places{0, 1, 4, 5}));
  const ShapedText hebrew("אבג", {}, ShapedText::Use::editing);
  EXPECT_FLOAT_EQ(hebrew.caret_x(0), hebrew.natural_width());
  EXPECT_FLOAT_EQ(hebrew.caret_x(6), 0);
  for (const ShapedText* text : {&latin, &hebrew}) {
    for (const std::uint32_t stop : text->caret_stops()) {
      EXPECT_EQ(text->place_at(text->caret_x(stop) + 0.01F), stop);
    }
  }
}

TEST(Typeface, RefusesWhatIsNoFont) {
  const std::string_view whole = Typeface::built_in()[0]->bytes();
  for (const std::string_view bytes :
       {std::string_view(), whole.substr(100), whole.substr(0, 300)}) {
    EXPECT_TRUE(fails(Typeface::load(std::string(bytes)), "font_error"));
  }
}

}  // namespace
}  // namespace orrery::test
