#include <orrery/host/guide/catalogue.hpp>
#include <orrery/host/guide/pages.hpp>
#include <orrery/sim/input/input_map.hpp>
#include <tests/support/sessions.hpp>

namespace orrery::test {
namespace {

using Guide = Workbench;

TEST_F(Guide, TheIndexNamesEverythingAndFitsTwiceOver) {
  const Value index = must(call("discover"));
  EXPECT_EQ(index["commands"].items().size(), session->registry().commands().size());
  EXPECT_TRUE(column(index["components"], "name").contains("RigidBody"));
  EXPECT_TRUE(column(index["events"], "name").contains("Collision"));
  EXPECT_TRUE(std::ranges::contains(index["script_api"].items(), Value("world.find")));
  EXPECT_EQ(column(index["actions"], "name"), "move look jump fire");
  EXPECT_LT(write_json(index).size(), 15'600U);

  std::vector<CatalogueEntry> doubled;
  for (const CatalogueEntry& entry : make_catalogue(session->registry(), InputMap())) {
    doubled.insert(doubled.end(), 2, entry);
  }
  const Value large = catalogue_index(doubled, 15'000);
  EXPECT_EQ(large["commands"].items().size(), 2 * index["commands"].items().size());
  EXPECT_LT(write_json(large).size(), 15'000U);
}

TEST_F(Guide, AGroupComesInPagesWithSchemasAndExamples) {
  std::size_t count = 0;
  int pages = 0;
  for (Value cursor = ""; !cursor.is_null(); ++pages) {
    const Value page = must(call("discover", {{"group", "commands"}, {"cursor", cursor}}));
    EXPECT_LT(write_json(page).size(), 15'600U);
    for (const Value& command : page["commands"].items()) {
      EXPECT_EQ(command["example"]["method"], command["name"]);
      EXPECT_EQ(command["parameters"]["additionalProperties"], Value(false));
      ++count;
    }
    cursor = page["cursor"];
  }
  EXPECT_GT(pages, 1);
  EXPECT_EQ(count, session->registry().commands().size());
  EXPECT_EQ(must(call("discover", R"({"name": "Sun"})"))["components"].items()[0]["brings"],
            json(R"(["Transform"])"));
  EXPECT_TRUE(fails(call("discover", R"({"name": "Colider"})"), "unknown_topic", {"'Collider'"}));
}

TEST_F(Guide, EveryPageComesWholeInRepliesThatFit) {
  ASSERT_GT(guide_pages().size(), 10U);
  for (const GuidePage& page : guide_pages()) {
    std::string text;
    for (Value cursor = ""; !cursor.is_null();) {
      const Value reply = must(call("explain", {{"topic", page.name}, {"cursor", cursor}}));
      EXPECT_LT(write_json(reply).size(), 15'600U);
      text += reply["text"].as_string();
      cursor = reply["cursor"];
    }
    EXPECT_TRUE(text == page.markdown) << page.name;
    EXPECT_TRUE(text.contains(format_text("# {}\n", page.title))) << page.name;
  }
}

}  // namespace
}  // namespace orrery::test
