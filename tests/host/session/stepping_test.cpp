#include <tests/host/session/fixture.hpp>

#include <thread>

namespace orrery::test {
namespace {

using Until = Falling;
using Act = Falling;
using Threads = Falling;

TEST_F(Until, StopsAtTheFirstTickThatMeetsIt) {
  const Value reply = call("sim.step", R"({"until":
    {"entity": "Crate", "field": "Script.state.count", "at_least": 17}})");
  EXPECT_EQ(reply["tick"], Value(17));
  EXPECT_TRUE(reply["met"].as_boolean());
}

TEST_F(Until, FailsAtItsBoundAndKeepsNothingUnlessAsked) {
  const Value start = moment();
  const std::string until =
      R"("ticks": 9, "until": {"entity": "Crate", "field": "Script.state.count", "equals": 10})";
  const Result<Value> result = attempt("sim.step", "{" + until + "}");
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error().code, "not_reached");
  EXPECT_TRUE(result.error().message.contains("count is 9"));
  EXPECT_EQ(moment(), start);
  const Value kept = call("sim.step", R"({"keep": true, )" + until + "}");
  EXPECT_EQ(kept["tick"], Value(9));
  EXPECT_EQ(kept["met"], Value(false));
}

TEST_F(Until, AMisspeltNameIsNeverASuccess) {
  EXPECT_EQ(refusal("sim.step", R"({"until": {"entity": "Crat", "exists": false}})"),
            "unknown_entity");
  EXPECT_EQ(moment()["tick"], Value(0));
}

TEST_F(Act, SetsInputStepsAndObservesOrDoesNothing) {
  const Value start = moment();
  EXPECT_EQ(refusal("act", R"({"actions": {"jump": true, "mvoe": [0, 1]}, "ticks": 5})"),
            "unknown_action");
  EXPECT_EQ(refusal("act", R"({"ticks": 5, "observe": {"with": ["Nothing"]}})"),
            "unknown_component");
  EXPECT_EQ(moment(), start);
  const Value turn = call("act", R"({"actions": {"jump": true}, "ticks": 90, "release": true,
                                     "observe": {"components": ["Script"]}})");
  EXPECT_EQ(turn["hash"], moment()["hash"]);
  EXPECT_EQ(turn["actions"]["jump"].as_number(), 0);
  EXPECT_EQ(turn["observation"]["total"], Value(1));
  ASSERT_FALSE(turn["events"].items().empty());
  EXPECT_EQ(turn["events"].items()[0]["names"].members().size(), 2U);
}

TEST_F(Threads, ACancelledStepChangesNothing) {
  const Value before = call("sim.step", R"({"ticks": 5})");
  int polls = 0;
  const Result<Value> result = session->call("sim.step", json(R"({"ticks": 500})"),
                                             {.cancelled = [&] { return ++polls > 100; }});
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error().code, "cancelled");
  EXPECT_EQ(moment(), before);
}

TEST_F(Threads, WorldsSteppedAtOnceEndAsOneSteppedAlone) {
  call("world.fork", R"({"name": "alone"})");
  const Value expected = call("sim.step", R"({"world": "alone", "ticks": 80})");
  std::vector<std::jthread> threads;
  threads.reserve(6);
  for (int i = 0; i < 6; ++i) {
    threads.emplace_back([&] {
      const std::string name(call("world.take")["name"].as_string());
      Value reached;
      for (int turn = 0; turn < 8; ++turn) {
        reached = call("sim.step", format_text(R"({{"world": "{}", "ticks": 10}})", name));
        call("world.diff", format_text(R"({{"a": "alone", "b": "{}", "limit": 1}})", name));
        call("world.list");
      }
      EXPECT_EQ(reached, expected);
      call("world.drop", format_text(R"({{"name": "{}"}})", name));
    });
  }
  threads.clear();
  EXPECT_EQ(call("world.list")["total"], Value(2));
}

TEST_F(Threads, NobodySeesHalfOfATransaction) {
  std::atomic<bool> done = false;
  const std::jthread editor([&] {
    for (int i = 0; i < 30; ++i) {
      call("transaction", R"({"commands": [{"method": "entity.spawn"}, {"method": "sim.step"},
        {"method": "sim.stop"}, {"method": "entity.spawn"}]})");
    }
    done = true;
  });
  do {
    const Value name = call("world.take")["name"];
    const Value query = Value::object({{"world", name}, {"limit", 0}});
    EXPECT_EQ(must(session->call("entity.query", query))["total"].to_integer().value_or(1) % 2, 0);
    must(session->call("world.drop", Value::object({{"name", name}})));
  } while (!done);
}

}  // namespace
}  // namespace orrery::test
