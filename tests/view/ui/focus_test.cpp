#include <tests/view/ui/menu.hpp>

namespace orrery::test {
namespace {

using Focus = Menu;

TEST_F(Focus, WithoutItTheKeysAreTheGames) {
  for (const char* control : {"key:space", "key:down", "key:escape", "pad:south", "pad:dpad_up"}) {
    EXPECT_TRUE(tap(control)) << control;
  }
  EXPECT_TRUE(send("pad:left_y", -1));
  EXPECT_FALSE(interface.wants().keyboard);
}

TEST_F(Focus, TabGoesRoundAndSkipsWhatCannotBeUsed) {
  show("Volume", false);
  std::string visited;
  for (int count = 0; count < 6; ++count) {
    EXPECT_FALSE(tap("key:tab"));
    visited += focused() + " ";
  }
  EXPECT_EQ(visited, "Play Music Size Name Slots Play ");
  send("key:left_shift", 1);
  tap("key:tab");
  EXPECT_EQ(focused(), "Slots");
}

TEST_F(Focus, AGamepadWorksEveryControl) {
  focus_on("Play");
  for (const char* control : {"pad:south", "pad:dpad_down", "pad:south", "pad:dpad_down",
                              "pad:dpad_right", "pad:dpad_down", "pad:south", "pad:dpad_down",
                              "pad:south", "pad:dpad_down", "pad:dpad_down", "pad:dpad_down"}) {
    EXPECT_FALSE(tap(control)) << control;
  }
  EXPECT_EQ(deeds(),
            "click Play, change Music true, change Volume 1.0, change Size 1, change Slots 0");
  EXPECT_TRUE(tap("key:w"));
}

TEST_F(Focus, AStickMovesItOnceAndThenRepeats) {
  focus_on("Play");
  EXPECT_FALSE(send("pad:left_y", -0.9F));
  send("pad:left_y", -1);
  frame(0.2);
  EXPECT_EQ(focused(), "Music");
  frame(0.3);
  EXPECT_EQ(focused(), "Volume");
  send("pad:left_y", 0);
  frame(1);
  EXPECT_EQ(focused(), "Volume");
}

TEST_F(Focus, OnlyTheKeyThatArmedAControlFiresIt) {
  focus_on("Play");
  send("key:enter", 1);
  tap("key:space");
  EXPECT_EQ(deeds(), "");
  send("key:enter", 0);
  EXPECT_EQ(deeds(), "click Play");

  send("key:enter", 1);
  tap("key:down");
  EXPECT_FALSE(send("key:enter", 0));
  send("pad:south", 1, 4);
  send(gamepad_plug, 0, 4);
  send("pad:south", 0, 4);
  EXPECT_EQ(deeds(), "");
}

TEST_F(Focus, TabLeavesADropDownWithoutChoosing) {
  focus_on("Size");
  tap("key:enter");
  tap("key:down");
  EXPECT_EQ(focused(), "Size");
  tap("key:tab");
  EXPECT_EQ(focused(), "Name");
  EXPECT_EQ(interface.drawing()->sheets.size(), 1);
  EXPECT_EQ(deeds(), "");
}

TEST_F(Focus, AModalTrapsItAndGivesItBack) {
  focus_on("Music");
  EXPECT_TRUE(send("key:w", 1));
  show("Dialog", true);
  EXPECT_EQ(focused(), "Yes");
  for (const char* key : {"key:tab", "key:tab", "key:up", "key:left", "key:up"}) {
    tap(key);
    EXPECT_TRUE(focused() == "Yes" || focused() == "No");
  }
  EXPECT_TRUE(send("key:w", 0));
  EXPECT_FALSE(tap("key:w"));
  EXPECT_FALSE(tap("key:escape"));
  EXPECT_EQ(deeds(), "cancel Dialog");
  show("Dialog", false);
  EXPECT_EQ(focused(), "Music");
}

TEST_F(Focus, AutofocusTakesItWhenItAppearsAndNotOnEachReturn) {
  must(set(find("Volume"), R"({"UiWidget": {"autofocus": true}})"));
  must(set(find("No"), R"({"UiWidget": {"autofocus": true}})"));
  frame();
  EXPECT_EQ(focused(), "Volume");
  tap("key:up");
  show("Dialog", true);
  EXPECT_EQ(focused(), "No");
  show("Dialog", false);
  EXPECT_EQ(focused(), "Music");
  EXPECT_TRUE(tap("key:escape"));
  EXPECT_EQ(focused(), "Music");
  show("Menu", false);
  EXPECT_FALSE(interface.wants().keyboard);
}

TEST_F(Focus, ItScrollsItsWidgetIntoView) {
  must(set(find("Menu"), R"({"UiScroll": {}, "UiWidget": {"size": [400, 100]}})"));
  focus_on("Name");
  EXPECT_GE(point_in("Name", {}).y, 0);
  EXPECT_LE(point_in("Name", {1, 1}).y, 100);
  EXPECT_LT(point_in("Play").y, 0);
}

TEST_F(Focus, AKeyOpensTheContextMenu) {
  focus_on("Play");
  tap("pad:west");
  tap("pad:south");
  EXPECT_EQ(deeds(), R"(menu Play "Pin")");
}

}  // namespace
}  // namespace orrery::test
