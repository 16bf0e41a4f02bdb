#include <tests/view/ui/menu.hpp>

namespace orrery::test {
namespace {

using Pointer = Menu;

TEST_F(Pointer, AButtonFiresOnceOnTheRelease) {
  move(point_in("Play"));
  EXPECT_FALSE(send("mouse:left", 1));
  EXPECT_EQ(deeds(), "");
  EXPECT_FALSE(send("mouse:left", 0));
  send("mouse:left", 0);
  EXPECT_EQ(deeds(), "click Play");
  EXPECT_EQ(focused(), "");
}

TEST_F(Pointer, AReleaseElsewhereFiresNothingAndIsStillNotTheGames) {
  move(point_in("Play"));
  send("mouse:left", 1);
  EXPECT_FALSE(move(point_in("Music")));
  EXPECT_FALSE(move(outside));
  EXPECT_FALSE(send("mouse:left", 0));
  EXPECT_EQ(deeds(), "");
}

TEST_F(Pointer, APressInTheGameStaysTheGames) {
  move(outside);
  EXPECT_TRUE(send("mouse:left", 1));
  EXPECT_TRUE(move(point_in("Play")));
  EXPECT_FALSE(interface.wants().pointer);
  EXPECT_TRUE(send("mouse:left", 0));
  EXPECT_TRUE(interface.wants().pointer);
  EXPECT_EQ(deeds(), "");
}

TEST_F(Pointer, PanelsStopItAndLabelsDoNot) {
  add("Score", "", R"({"UiLabel": {"text": "Score"}, "UiWidget": {"anchor": [1, 0, 1, 0]}})");
  frame();
  EXPECT_TRUE(click(point_in("Score")));
  EXPECT_TRUE(send("mouse:wheel", 1));
  EXPECT_FALSE(click({3, 3}));
  EXPECT_FALSE(send("mouse:wheel", 1));
}

TEST_F(Pointer, CancellingDropsAPress) {
  const Vec2 play = point_in("Play");
  const std::function<void()> ways[] = {[&] { interface.cancel(); }, [&] { tap("key:escape"); },
                                        [&] {
                                          show("Play", false);
                                          show("Play", true);
                                        }};
  for (const auto& cancel : ways) {
    move(play);
    send("mouse:left", 1);
    cancel();
    send("mouse:left", 0);
    EXPECT_EQ(deeds(), "");
  }
  touch(7, 1, play);
  EXPECT_FALSE(touch(7, 0, play, true));
  EXPECT_EQ(deeds(), "");
}

TEST_F(Pointer, EachFingerKeepsItsOwnControl) {
  EXPECT_FALSE(touch(1, 1, point_in("Play")));
  EXPECT_FALSE(touch(2, 1, point_in("Volume")));
  EXPECT_TRUE(touch(3, 1, outside));
  touch(4, 1, point_in("Play"));
  touch(4, 0, point_in("Play"));
  EXPECT_TRUE(touch(3, 0, point_in("Play")));
  EXPECT_EQ(deeds(), "change Volume 5.0");
  EXPECT_FALSE(touch(2, 0, outside));
  EXPECT_FALSE(touch(1, 0, point_in("Play")));
  EXPECT_EQ(deeds(), "change Volume 10.0, click Play");
}

TEST_F(Pointer, ADisabledControlTakesTheClickAndDoesNothing) {
  must(set(find("Menu"), R"({"UiWidget": {"enabled": false}})"));
  frame();
  EXPECT_FALSE(click(point_in("Play")));
  EXPECT_EQ(deeds(), "");
}

TEST_F(Pointer, ADropDownOpensOverWhatIsBelowIt) {
  const Vec2 second_row = point_in("Size", {0.5F, 1}) + Vec2{0, 64};
  click(point_in("Size"));
  click(second_row);
  EXPECT_EQ(deeds(), "change Size 1");
  click(point_in("Size"));
  EXPECT_FALSE(click(outside));
  EXPECT_TRUE(click(outside));
  EXPECT_EQ(deeds(), "");
}

TEST_F(Pointer, TheRightButtonOpensAContextMenu) {
  EXPECT_FALSE(click(point_in("Play"), "mouse:right"));
  click(point_in("Play") + Vec2{20, 60});
  EXPECT_EQ(deeds(), R"(menu Play "Hide")");
}

TEST_F(Pointer, AListScrollsByWheelBarAndFinger) {
  const Vec2 top = point_in("Slots", {0.5F, 0.05F});
  move(top);
  send("mouse:wheel", -1);
  frame();
  click(top);
  EXPECT_EQ(deeds(), "change Slots 1, click Slots 1");
  click(point_in("Slots", {0.99F, 0.97F}));
  click(top);
  EXPECT_EQ(deeds(), "change Slots 3, click Slots 3");
  touch(1, 1, top);
  touch(1, 0, top + Vec2{0, 150});
  EXPECT_EQ(deeds(), "");
  click(top);
  EXPECT_EQ(deeds(), "change Slots 0, click Slots 0");
}

TEST_F(Pointer, AListScrollsToTheValueThatTheGameSets) {
  must(set(find("Slots"), R"({"UiList": {"value": 8}})"));
  frame();
  click(point_in("Slots", {0.5F, 0.95F}));
  EXPECT_EQ(deeds(), "click Slots 8");
}

TEST_F(Pointer, ACanvasInTheWorldFollowsItsParentAndIsNotMirrored) {
  add("Enemy", "", R"({"Transform": {"position": [2, 0, -5], "scale": [-1, 1, 1]}})");
  add("Sign", "Enemy", R"({"UiCanvas": {"space": "world", "size": [400, 200]}})");
  add("Open", "Sign", R"({"UiButton": {}, "UiWidget": {"anchor": [0.5, 0, 1, 1]}})");
  viewing.camera.fov = 2 * math::atan2(3.6F, 5.0F);
  frame();
  EXPECT_TRUE(click({830, 360}));
  EXPECT_FALSE(click({850, 360}));
}

TEST_F(Pointer, WhatIsClippedCannotBeClicked) {
  const Vec2 below = point_in("Size");
  must(set(find("Menu"), R"({"UiWidget": {"size": [400, 70], "clip": true}})"));
  frame();
  EXPECT_TRUE(click(below));
}

TEST_F(Pointer, AModalBlocksAllBehindIt) {
  show("Dialog", true);
  EXPECT_FALSE(click(point_in("Play")));
  EXPECT_FALSE(click(outside));
  click(point_in("No"));
  EXPECT_EQ(deeds(), "click No");
}

TEST_F(Pointer, ATooltipComesAfterARest) {
  move(point_in("Music"));
  frame(0.3);
  EXPECT_EQ(interface.drawing()->sheets.size(), 1);
  frame(0.3);
  EXPECT_EQ(interface.drawing()->sheets.size(), 2);
  move(outside);
  frame();
  EXPECT_EQ(interface.drawing()->sheets.size(), 1);
}

TEST_F(Pointer, ReachesACanvasInTheWorldFromItsFront) {
  add("Sign", "",
      R"({"UiCanvas": {"space": "world", "size": [400, 200]}, "Transform": {"position": [2, 0, -5]}})");
  add("Open", "Sign", R"({"UiButton": {}, "UiWidget": {"anchor": [0.5, 0, 1, 1]}})");
  viewing.camera.fov = 2 * math::atan2(3.6F, 5.0F);  // There, a metre is 100 pixels.
  frame();
  EXPECT_TRUE(click({830, 360}));
  EXPECT_TRUE(click({850, 415}));
  EXPECT_FALSE(click({850, 405}));
  EXPECT_EQ(deeds(), "click Open");
  must(set(find("Sign"), R"({"Transform": {"rotation": [0, 1, 0, 0]}})"));
  frame();
  EXPECT_TRUE(click({830, 360}));
}

}  // namespace
}  // namespace orrery::test
