#include <orrery/world/locale/translations.hpp>
#include <tests/view/ui/desk.hpp>

namespace orrery::test {
namespace {

class Layout : public Desk {
 protected:
  Layout() { add("Screen", "", R"({"UiCanvas": {}})"); }

  void add_box(std::string_view name, std::string_view parent, std::string_view fields) {
    add(name, parent, format_text(R"({{"UiWidget": {{{}}}}})", fields));
  }
  /// Three boxes of 100 by 20 in a line of 500 by 100.
  void add_line(std::string_view flex) {
    add("Line", "Screen",
        format_text(R"({{"UiWidget": {{"size": [500, 100]}}, "UiFlex": {{{}}}}})", flex));
    for (const char* name : {"A", "B", "C"}) {
      add_box(name, "Line", R"("min_size": [100, 20])");
    }
    frame();
  }
  void change(std::string_view name, std::string_view components) {
    must(set(find(name), components));
    frame();
  }
  std::vector<ui::Mark> marks() {
    std::vector<ui::Mark> all;
    for (const ui::Sheet& sheet : interface.drawing()->sheets) {
      all.append_range(sheet.marks);
    }
    return all;
  }
};

TEST_F(Layout, AnchorsPinAndStretch) {
  add_box("Corner", "Screen",
          R"("anchor": [1, 1, 1, 1], "size": [100, 50], "margin": [0, 0, 10, 20])");
  add_box("Middle", "Screen", R"("anchor": [0.5, 0.5, 0.5, 0.5], "size": [100, 50])");
  add_box("Bar", "Screen", R"("anchor": [0.25, 0, 1, 0], "size": [0, 30], "margin": [5, 5, 5, 0])");
  frame();
  EXPECT_EQ(box("Corner"), "1170 650 100 50");
  EXPECT_EQ(box("Middle"), "590 335 100 50");
  EXPECT_EQ(box("Bar"), "325 5 950 30");
}

TEST_F(Layout, ACanvasScalesWithThePicture) {
  add_box("Corner", "Screen", R"("anchor": [1, 1, 1, 1], "size": [100, 50])");
  viewing.size = {640, 720};
  frame();
  EXPECT_EQ(box("Corner"), "590 695 50 25");
  change("Screen", R"({"UiCanvas": {"scaling": "height"}})");
  EXPECT_EQ(box("Corner"), "540 670 100 50");
  viewing.size = {2560, 1440};
  frame();
  EXPECT_EQ(box("Corner"), "2360 1340 200 100");
  change("Screen", R"({"UiCanvas": {"scaling": "none"}})");
  EXPECT_EQ(box("Corner"), "2460 1390 100 50");
}

TEST_F(Layout, ARowJustifiesAndAligns) {
  add_line(R"("direction": "row")");
  EXPECT_EQ(box("B"), "110 0 100 100");
  change("Line", R"({"UiFlex": {"justify": "between", "align": "center"}})");
  EXPECT_EQ(box("B"), "200 40 100 20");
  EXPECT_EQ(box("C"), "400 40 100 20");
  change("Line", R"({"UiFlex": {"justify": "end", "align": "end"}})");
  EXPECT_EQ(box("A"), "180 80 100 20");
  change("Line", R"({"UiFlex": {"justify": "around"}})");
  EXPECT_EQ(box("A"), "30 80 100 20");
}

TEST_F(Layout, SpareRoomGoesByGrowUpToTheMost) {
  add_line(R"("direction": "row", "gap": 0)");
  change("A", R"({"UiWidget": {"grow": 1}})");
  change("B", R"({"UiWidget": {"grow": 3}})");
  EXPECT_EQ(box("B"), "150 0 250 100");
  change("B", R"({"UiWidget": {"max_size": [120, 0]}})");
  EXPECT_EQ(box("B"), "280 0 120 100");
}

TEST_F(Layout, ARowWrapsAndAHiddenChildTakesNoRoom) {
  add_line(R"("direction": "row", "wrap": true)");
  change("Line", R"({"UiWidget": {"size": [250, 0]}})");
  EXPECT_EQ(box("C"), "0 30 100 20");
  EXPECT_EQ(box("Line"), "0 0 250 50");
  change("A", R"({"UiWidget": {"visible": false}})");
  EXPECT_EQ(box("C"), "110 0 100 20");
  EXPECT_EQ(box("Line"), "0 0 250 20");
  EXPECT_TRUE(row("A").is_null());
}

TEST_F(Layout, TextWrapsToItsWidthAndPushesWhatFollows) {
  add("Column", "Screen", R"({"UiWidget": {"size": [400, 0]}, "UiFlex": {"gap": 0}})");
  add("Text", "Column", R"({"UiLabel": {"text": "several words follow", "size": 20}})");
  add_box("Below", "Column", R"("size": [0, 10])");
  frame();
  EXPECT_EQ(box("Below"), "0 26 400 10");
  change("Column", R"({"UiWidget": {"size": [90, 0]}})");
  EXPECT_EQ(box("Below"), "0 78 90 10");
  change("Text", R"({"UiLabel": {"wrap": false}})");
  EXPECT_EQ(box("Below"), "0 26 90 10");
}

TEST_F(Layout, FollowsSpawnsDespawnsAndRewinds) {
  add_line(R"("gap": 0)");
  const Snapshot before = world.snapshot();
  world.despawn(find("A"));
  add_box("D", "Line", R"("size": [0, 5])");
  frame();
  EXPECT_EQ(box("D"), "0 40 500 5");
  must(call("entity.set", R"({"entity": "B", "components": {"UiWidget": {"size": [0, 50]}}})"));
  frame();
  EXPECT_EQ(box("D"), "0 70 500 5");
  world.restore(before);
  frame();
  EXPECT_EQ(box("C"), "0 40 500 20");
  EXPECT_EQ(interface.tree().items().size(), 5);
}

TEST_F(Layout, AnUnchangedTreeKeepsItsDrawing) {
  add("Text", "Screen", R"({"UiLabel": {"text": "a"}})");
  frame();
  const auto first = interface.drawing();
  add("Bystander", "", R"({"Transform": {}})");
  frame();
  EXPECT_EQ(interface.drawing(), first);
  change("Text", R"({"UiLabel": {"text": "ab"}})");
  EXPECT_EQ(marks().size(), 2);
}

TEST_F(Layout, ARightToLeftLanguageMirrorsRows) {
  services->provide(std::make_shared<Translations>(must(Translations::parse(
      R"({"kind": "translations", "version": 1, "languages": [{"code": "en"}, {"code": "he"}]})",
      services->get<Assets>()))));
  add_line(R"("direction": "row")");
  must(call("settings.set", R"({"language": "he"})"));
  frame();
  EXPECT_EQ(box("A"), "400 0 100 100");
}

TEST_F(Layout, ATransitionKeepsItsRoomUntilItEnds) {
  add_line(R"("gap": 0)");
  change("A", R"({"UiWidget": {"transition": "fade"}, "UiPanel": {"color": [1, 0, 0, 1]}})");
  const std::string before = box("B");
  change("A", R"({"UiWidget": {"visible": false}})");
  frame(0.15);
  EXPECT_EQ(box("B"), before);
  EXPECT_GT(marks().at(0).color.a, 0.1F);
  EXPECT_LT(marks().at(0).color.a, 0.9F);
  EXPECT_TRUE(click({5, 5}));
  frame(0.2);
  EXPECT_EQ(box("B"), "0 0 500 20");
}

TEST_F(Layout, NearerThemesAndStatesWin) {
  change("Screen", R"({"UiTheme": {"styles": [
      {"select": "button", "background": [1, 0, 0, 1], "padding": [0, 0, 0, 0], "font_size": 10},
      {"select": "danger:hover", "background": [0, 0, 1, 1]}]}})");
  add("Go", "Screen", R"({"UiButton": {}, "UiWidget": {"style": "danger", "size": [50, 0]}})");
  frame();
  EXPECT_EQ(box("Go"), "0 0 50 13");
  EXPECT_EQ(marks().at(0).color, (Color{1, 0, 0, 1}));
  change("Go", R"({"UiTheme": {"styles": [{"background": [0, 1, 0, 1]}]}})");
  EXPECT_EQ(marks().at(0).color, (Color{0, 1, 0, 1}));
  move({5, 5});
  frame(0.07);
  EXPECT_NEAR(marks().at(0).color.b, 0.5F, 0.01F);
  frame(1);
  EXPECT_EQ(marks().at(0).color, (Color{0, 0, 1, 1}));
  EXPECT_TRUE(fails(set(find("Go"), R"({"UiTheme": {"styles": [{"select": "button:hovr"}]}})"),
                    "unknown_value", {"'hover'"}));
}

TEST_F(Layout, ALongListPaintsOnlyTheRowsInView) {
  Value items = Value::array();
  for (int count = 0; count < 10'000; ++count) {
    items.push("x");
  }
  add("List", "Screen",
      format_text(R"({{"UiList": {{"items": {}}}}})", ::testing::PrintToString(items)));
  frame();
  EXPECT_GE(marks().size(), 6);
  EXPECT_LE(marks().size(), 12);
}

TEST_F(Layout, ALabelOnAPanelHasItsBoxAndADialogKeepsOffTheEdges) {
  add("Text", "Screen", R"({"UiLabel": {"size": 20}, "UiPanel": {}})");
  add("Dialog", "Screen", R"({"UiModal": {}, "UiScroll": {}})");
  add_box("Large", "Dialog", R"("size": [5000, 5000])");
  frame();
  EXPECT_EQ(box("Text"), "0 0 32 54");
  EXPECT_EQ(box("Dialog"), "24 24 1232 672");
}

TEST_F(Layout, WhatIsMissingHasAStandInAndIsReportedOnce) {
  folder.write("bad.ttf", "not a font");
  change("Screen", R"({"UiTheme": {"styles": [{"fonts": ["bad.ttf", "gone.ttf"]}]}})");
  add("Text", "Screen", R"({"UiLabel": {"text": "a語"}})");
  add("Picture", "Screen", R"({"UiImage": {"image": "gone.png"}})");
  frame();
  change("Text", R"({"UiLabel": {"text": "b語"}})");
  EXPECT_EQ(marks().size(), 5);
  EXPECT_EQ(marks().back().color, (Color{1, 0, 1, 1}));
  ASSERT_EQ(warnings.size(), 4);
  EXPECT_TRUE(warnings[0].contains("bad.ttf") && warnings[0].contains("font_error"));
  EXPECT_TRUE(warnings[1].contains("gone.ttf"));
  EXPECT_TRUE(warnings[2].contains("U+8A9E"));
  EXPECT_TRUE(warnings[3].contains("gone.png"));
}

}  // namespace
}  // namespace orrery::test
