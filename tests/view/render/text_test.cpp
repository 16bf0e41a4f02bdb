#include <tests/view/render/studio.hpp>

namespace orrery::test {
namespace {

class Texts : public RealStudio {
 protected:
  Texts() { size = {160, 90}; }

  /// At a size of 20 pixels on this picture.
  Image show(Text text) {
    text.size = 160;
    world.add(label, std::move(text));
    return shoot();
  }

  Entity label = world.spawn(Text{});
};

TEST_F(Texts, AreAlignedAtTheirAnchor) {
  const Ink start = ink_of(show({.text = "HIH", .anchor = {0.5F, 0.5F}}));
  EXPECT_NEAR(start.left, 82, 2);
  EXPECT_NEAR(start.top, 50, 2);
  EXPECT_NEAR(start.bottom - start.top, 15, 1);
  const Ink middle = ink_of(show({.text = "HIH",
                                  .anchor = {0.5F, 0.5F},
                                  .align = Align::center,
                                  .vertical_align = VerticalAlign::middle}));
  EXPECT_NEAR(middle.left + middle.right, 160, 2);
  EXPECT_NEAR(middle.top + middle.bottom, 90, 2);
  const Ink end = ink_of(show({.text = "HIH",
                               .anchor = {1, 1},
                               .offset = {-80, 0},
                               .align = Align::right,
                               .vertical_align = VerticalAlign::bottom}));
  EXPECT_NEAR(end.right, 148, 2);
  EXPECT_NEAR(end.bottom, 84, 2);
}

TEST_F(Texts, HaveLinesAndAColour) {
  const Ink one = ink_of(show({.text = "H"}));
  const Image image = show({.text = "H\r\nH", .color = {0, 1, 0}});
  EXPECT_EQ(ink_of(image).right, one.right);
  EXPECT_EQ(ink_of(image).bottom, one.bottom + 26);
  EXPECT_EQ(pixel_at(image, one.left + 1, one.top + 3), (Pixel{0, 255, 0}));
}

TEST_F(Texts, ShowAStandInForWhatTheFontLacks) {
  const Image mark = show({.text = "\u8a9e"});
  EXPECT_GT(ink_of(mark).pixels, 20);
  EXPECT_EQ(difference(show({.text = "\U0001F9ED"}), mark), 0);
  EXPECT_GT(difference(show({.text = "\u0416"}), mark), 100);
  EXPECT_GT(ink_of(show({.text = "\xff"})).pixels, 20);
}

TEST_F(Texts, StayReadableOnTheirOwnColour) {
  options.background = Color{1, 1, 1};
  const Image blank = show({});
  EXPECT_LE(difference(show({.text = "Score", .shadow = false}), blank), 1);
  EXPECT_GT(difference(show({.text = "Score"}), blank), 100);
}

TEST_F(Texts, OfTheOverlayLookLikeComponents) {
  const Image component = show({.text = "fps", .anchor = {0.2F, 0.3F}});
  extract.overlay.texts = {{"fps", {0.2F, 0.3F}, 160}};
  EXPECT_EQ(difference(show({}), component), 0);
}

TEST_F(Texts, SurviveAFullAtlas) {
  const Image before = show({.text = "Again"});
  show({});
  for (int step = 0; step < 8; ++step) {
    extract.overlay.texts = {
        {"ABCDEFGHIJKLMNOPQRSTUVWXYZ", {}, static_cast<float>(1800 + 8 * step)}};
    EXPECT_GT(ink_of(draw()).pixels, 100);
  }
  extract.overlay.clear();
  EXPECT_EQ(difference(show({.text = "Again"}), before), 0);
}

}  // namespace
}  // namespace orrery::test
