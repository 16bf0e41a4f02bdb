#include <tests/view/ui/menu.hpp>

namespace orrery::test {
namespace {

using enum TextEvent::Kind;

class Editing : public Menu {
 protected:
  Editing() { click(point_in("Name")); }

  void type(std::string text, TextEvent::Kind kind = insert) {
    interface.offer(TextEvent{kind, std::move(text)});
  }
  std::string text() {
    frame();
    return std::string(row("Name")["value"].as_string());
  }
  void chord(std::string_view held, std::string_view key) {
    send(held, 1);
    tap(key);
    send(held, 0);
  }
};

TEST_F(Editing, TakesEveryKeyUntilEscape) {
  EXPECT_TRUE(interface.wants().caret);
  EXPECT_FALSE(tap("key:w"));
  EXPECT_FALSE(tap("key:space"));
  type("w");
  type(" é");
  tap("key:enter");
  EXPECT_EQ(deeds(), R"(change Name "w é", submit Name "w é")");
  EXPECT_FALSE(tap("key:escape"));
  EXPECT_FALSE(interface.wants().caret);
  EXPECT_TRUE(tap("key:w"));
}

TEST_F(Editing, MovesAndDeletesByClusterAndByWord) {
  type("ab cx\u0301 d");
  chord("key:left_ctrl", "key:left");
  tap("key:left");
  tap("key:backspace");
  EXPECT_EQ(text(), "ab c d");
  tap("key:home");
  tap("key:backspace");
  chord("key:left_ctrl", "key:delete");
  EXPECT_EQ(text(), " c d");
}

TEST_F(Editing, SelectsCopiesAndCuts) {
  type("hello");
  chord("key:left_shift", "key:left");
  chord("key:left_shift", "key:left");
  type("", copy);
  EXPECT_EQ(interface.take_copied(), "lo");
  type("p");
  EXPECT_EQ(text(), "help");
  type("", select_all);
  type("", cut);
  EXPECT_EQ(interface.take_copied(), "help");
  EXPECT_EQ(text(), "");
}

TEST_F(Editing, TabSelectsAllOfTheFieldThatItComesTo) {
  type("old");
  chord("key:left_shift", "key:tab");
  tap("key:tab");
  type("new");
  EXPECT_EQ(text(), "new");
}

TEST_F(Editing, TheMouseSelects) {
  type("one two");
  frame(1);
  move(point_in("Name"));
  send("mouse:left", 1);
  move(point_in("Name", {0, 0.5F}));
  send("mouse:left", 0);
  type("", copy);
  EXPECT_EQ(interface.take_copied(), "one two");
  frame(1);
  click(point_in("Name", {0.06F, 0.5F}));
  click(point_in("Name", {0.06F, 0.5F}));
  type("", copy);
  EXPECT_EQ(interface.take_copied(), "one");
}

TEST_F(Editing, ACompositionIsShownAndReachesTheGameOnlyWhenCommitted) {
  type("a");
  const float before = interface.wants().caret->low.x;
  type("ni", compose);
  EXPECT_GT(interface.wants().caret->low.x, before);
  tap("key:enter");
  tap("key:backspace");
  EXPECT_EQ(deeds(), R"(change Name "a")");
  type("ñ");
  EXPECT_EQ(text(), "añ");
}

TEST_F(Editing, RefusesWhatIsNotUtf8AndKeepsToItsLength) {
  type("a");
  type("b\xff");
  EXPECT_EQ(text(), "a");
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_TRUE(warnings[0].contains("invalid_text"));
  type("\néééééééééééééé");
  EXPECT_EQ(text(), "a éééééééééé");
}

TEST_F(Editing, KeepsWhatWasTypedThroughAFrameWithNoTickAndObeysTheGame) {
  type("a");
  interface.update(extract, viewing, 0.001);
  type("b");
  EXPECT_EQ(text(), "ab");
  must(set(find("Name"), R"({"UiTextField": {"value": "X"}})"));
  frame();
  type("c");
  EXPECT_EQ(text(), "Xc");
}

TEST_F(Editing, ASecretIsNeitherListedNorCopied) {
  must(set(find("Name"), R"({"UiTextField": {"secret": true, "value": "pass"}})"));
  frame();
  type("", select_all);
  type("", copy);
  EXPECT_FALSE(interface.take_copied());
  EXPECT_EQ(row("Name").find("value"), nullptr);
}

TEST_F(Editing, TheCaretStaysInAFieldThatIsTooShort) {
  must(set(find("Name"), R"({"UiWidget": {"size": [80, 0]}})"));
  frame();
  for (const char* typed : {"WWWWWWWWWW", "אבגדהוזחטיכל"}) {
    type("", select_all);
    type(typed);
    for (const char* key : {"key:end", "key:home"}) {
      tap(key);
      EXPECT_GE(interface.wants().caret->low.x, point_in("Name", {}).x);
      EXPECT_LE(interface.wants().caret->low.x, point_in("Name", {1, 0}).x);
    }
  }
}

}  // namespace
}  // namespace orrery::test
