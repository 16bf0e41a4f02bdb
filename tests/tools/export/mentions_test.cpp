#include <orrery/tools/export/detail/mentions.hpp>
#include <tests/support/results.hpp>

namespace orrery::test {
namespace {

/// Each as LINE:TEXT, with "..." after one that is partial and "!" after one that must exist.
std::string shown(const std::vector<detail::Mention>& mentions) {
  std::string text;
  for (const detail::Mention& it : mentions) {
    text += format_text("{}:{}{}{} ", it.line, it.text, it.partial ? "..." : "",
                        it.surely_an_asset() ? "!" : "");
  }
  return text;
}

TEST(Mentions, CodeGivesItsStringsAndNotItsComments) {
  EXPECT_EQ(shown(detail::mentions_in_code("a.lua", R"(-- it's "a/no.wav"
play("a/s/" .. name .. ".wav") --[[ "a/no.wav"
]] spawn('a/b.glb#2', #list))")),
            "2:a/s/... 2:.wav 3:a/b.glb! ");
  EXPECT_EQ(shown(detail::mentions_in_code("a.py", R"("""Plays "a/no.wav"."""
play(f"a/step_{n}.wav")  # "a/no.wav")")),
            "2:a/step_... ");
  EXPECT_EQ(shown(detail::mentions_in_code("a.cpp", R"(#include "a/no.cpp"
/* "a/no.wav" */ f("say \"hi\"", "a/b.png"); // ")")),
            R"(2:say \"hi\"... 2:a/b.png! )");
  EXPECT_EQ(shown(detail::mentions_in_code("a.js", "f(`a/${n}.png`); /* open")), "1:a/... ");
  EXPECT_EQ(shown(detail::mentions_in_code("a.js", "\"open\\")), "");
}

TEST(Mentions, ProseAndAddressesAreNoAssets) {
  EXPECT_EQ(shown(detail::mentions_in_data(json(R"(["see a/b.png", "https://example.org/a.png",
    "package://p/a.png", "a/hero.sheet#run", "a/#1 hit.wav"])"))),
            "1:see a/b.png 1:https://example.org/a.png 2:package://p/a.png! 2:a/hero.sheet! "
            "2:a/#1 hit.wav! ");
}

}  // namespace
}  // namespace orrery::test
