#include <orrery/base/core/value.hpp>
#include <orrery/base/log/log.hpp>
#include <orrery/tools/workbench/log_book.hpp>
#include <tests/support/results.hpp>

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace orrery::editor {
namespace {

using test::json;

const char* const script_fault = R"({"severity": "error", "subsystem": "script", "process": "game",
  "message": "scripts/my door.lua:3: Stuck", "hint": "Oil it. Called from scripts/a.lua:7, from scripts/b.lua:9"})";

TEST(LogBooks, FindFramesAndCountRepeats) {
  LogBook book;
  book.add(json(script_fault), 1);
  EXPECT_TRUE(book.add(json(R"({"severity": "info", "message": "It is done. Time:12"})"), 2)
                  .frames.empty());
  const LogBook::Entry& entry = book.add(json(script_fault), 3);
  EXPECT_EQ(book.entries().size(), 2U);
  EXPECT_EQ(entry.count, 2U);
  EXPECT_EQ(entry.frames,
            (std::vector<LogBook::Frame>{
                {"scripts/my door.lua", 3}, {"scripts/a.lua", 7}, {"scripts/b.lua", 9}}));
}

TEST(LogBooks, KeepTheLatestFieldsOfARepeat) {
  LogBook book;
  book.add(json(R"({"message": "importing", "path": "a.glb", "fraction": 0.25})"), 1);
  book.add(json(R"({"message": "importing", "path": "a.glb", "fraction": 0.5})"), 2);
  ASSERT_EQ(book.entries().size(), 1U);
  EXPECT_EQ(book.entries().front().details, "path: a.glb, fraction: 0.5");
}

TEST(LogBooks, FilterByEachThing) {
  LogBook book;
  const LogBook::Entry& entry = book.add(json(script_fault), 5);
  EXPECT_TRUE((LogFilter{Severity::error, "script", "lua", "game", 5, "stuCK"}.passes(entry)));
  for (const LogFilter& filter :
       {LogFilter{.subsystem = "render"}, LogFilter{.language = "py"},
        LogFilter{.process = "editor"}, LogFilter{.since = 6}, LogFilter{.text = "window"}}) {
    EXPECT_FALSE(filter.passes(entry));
  }
  EXPECT_FALSE(LogFilter{Severity::warning}.passes(book.add(json(R"({"severity": "info"})"), 5)));
}

TEST(LogBooks, DropTheOldest) {
  LogBook book;
  for (std::size_t line = 0; line <= LogBook::most_entries; ++line) {
    book.add(Value::object({{"message", std::to_string(line)}}), 0);
  }
  EXPECT_EQ(book.entries().size(), LogBook::most_entries);
  EXPECT_EQ(book.entries().front().message, "1");
}

}  // namespace
}  // namespace orrery::editor
