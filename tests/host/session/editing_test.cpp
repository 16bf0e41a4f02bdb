#include <orrery/base/json/json.hpp>
#include <tests/host/session/fixture.hpp>

namespace orrery::test {
namespace {

using Transaction = Falling;
using Undo = Falling;
using Editing = Falling;
using Replies = Falling;

TEST_F(Transaction, LaterCommandsNameWhatEarlierOnesMade) {
  const Value reply = call("transaction", R"({"commands": [
    {"method": "entity.spawn", "params": {"name": "Cart"}},
    {"method": "entity.set", "params": {"entity": "Crate", "components": {"RigidBody": null,
      "Script": {"state": {"cart": {"$entity": "Cart"}}}}}}]})");
  const Value& crate = reply["results"].items()[1]["components"];
  EXPECT_TRUE(crate["RigidBody"].is_null());
  EXPECT_EQ(crate["Script"]["state"]["cart"]["$entity"], reply["results"].items()[0]["entity"]);
}

TEST_F(Transaction, AFailureTakesBackEditsStepsAndOtherWorlds) {
  call("world.fork", R"({"name": "other"})");
  const Value before = moment();
  const Result<Value> result = attempt("transaction", R"({"commands": [
    {"method": "entity.spawn", "params": {"name": "Cart"}},
    {"method": "sim.step", "params": {"ticks": 70}},
    {"method": "entity.despawn", "params": {"world": "other", "entity": "Crate"}},
    {"method": "sim.stop", "params": {"seed": 4}},
    {"method": "entity.set", "params": {"entity": "Cart", "components": {"Transfrom": {}}}}]})");
  ASSERT_FALSE(result);
  EXPECT_TRUE(result.error().message.starts_with("commands[4] (entity.set)"));
  EXPECT_EQ(result.error().hint, "Did you mean 'Transform'?");
  EXPECT_EQ(moment(), before);
  EXPECT_EQ(call("sim.hash", R"({"world": "other"})"), before);
  EXPECT_EQ(call("sim.stop"), before);
  EXPECT_EQ(refusal("undo"), "nothing_to_do");
  EXPECT_FALSE(session->unsaved());
}

TEST_F(Transaction, AFailureKeepsTheFutureOfARewoundWorld) {
  call("sim.step", R"({"ticks": 10})");
  call("entity.spawn");
  const Value end = call("sim.step", R"({"ticks": 70})");
  call("sim.rewind", R"({"tick": 5})");
  EXPECT_EQ(refusal("transaction",
                    R"({"commands": [{"method": "entity.spawn"}, {"method": "entity.get"}]})"),
            "missing_field");
  EXPECT_EQ(call("sim.step", R"({"ticks": 75})"), end);
}

TEST_F(Transaction, RefusesWhatItCouldNotTakeBackBeforeAnythingRuns) {
  EXPECT_EQ(refusal("transaction",
                    R"({"commands": [{"method": "entity.spawn"}, {"method": "scene.save"}]})"),
            "not_transactional");
  EXPECT_EQ(session->main().world().entity_count(), 2U);
}

TEST_F(Undo, GoesBackAndForthByWholeRequests) {
  const Value start = moment();
  call("entity.despawn", R"({"entity": "Crate"})");
  const Value one = moment();
  call("transaction", R"({"commands": [{"method": "entity.spawn"}, {"method": "entity.spawn"}]})");
  const Value two = moment();
  EXPECT_EQ(call("undo")["undid"], Value("transaction"));
  EXPECT_EQ(moment(), one);
  call("undo");
  EXPECT_EQ(moment(), start);
  EXPECT_FALSE(session->unsaved());
  EXPECT_EQ(refusal("undo"), "nothing_to_do");
  call("redo");
  call("redo");
  EXPECT_EQ(call("sim.stop"), two);
  EXPECT_TRUE(session->unsaved());
  call("undo");
  call("entity.spawn");
  EXPECT_EQ(refusal("redo"), "nothing_to_do");
}

TEST_F(Undo, LeavesPlayAloneAndOutlastsIt) {
  const Value start = moment();
  call("entity.spawn");
  call("sim.step");
  call("entity.spawn");
  EXPECT_EQ(refusal("undo"), "still_playing");
  call("sim.stop");
  call("undo");
  EXPECT_EQ(moment(), start);
}

TEST_F(Undo, BringsBackTheEditsThatALoadDropped) {
  call("entity.spawn", R"({"name": "Precious"})");
  call("scene.load");
  call("undo");
  EXPECT_EQ(refusal("entity.get", R"({"entity": "Precious"})"), "");
}

TEST_F(Editing, TheFirstStepRunsAChangedScriptAndKeepsHandlesAndInput) {
  call("entity.despawn", R"({"entity": "Ground"})");
  const Value crate = call("entity.get", R"({"entity": "Crate"})")["entity"];
  call("input.set", R"({"action": "jump", "value": true})");
  folder.write("scripts/count.lua", R"(return { state = { count = 0 },
    fixed_update = function(self) if input.pressed("jump") then self.state.count = 50 end end })");
  call("sim.step");
  EXPECT_EQ(count(), Value(50));
  EXPECT_EQ(call("entity.get", R"({"entity": "Crate"})")["entity"], crate);
}

TEST_F(Replies, ALongOneIsCutAndSaysWhere) {
  const Value items = Value::array(std::vector<Value>(20'000, "é\"\n"));
  const Value state = Value::object({{"items", items}, {"text", std::string(40'000, '\1')}});
  Value params = json(R"({"entity": "Crate"})");
  params.set("components", Value::object({{"Script", Value::object({{"state", state}})}}));
  const Value reply =
      session->reply_to(Value::object({{"method", "entity.set"}, {"params", params}}));
  EXPECT_LT(write_json(reply).size(), 16'000U);
  EXPECT_GT(write_json(reply).size(), 12'000U);
  EXPECT_TRUE(reply["result"]["truncated"].as_boolean());
  EXPECT_EQ(reply["result"]["name"], Value("Crate"));
  EXPECT_TRUE(write_json(reply["result"]["cut"]).contains("components.Script.state.items: "));

  const Value whole = session->reply_to(
      json(R"({"method": "entity.get", "params": {"entity": "Crate", "whole": true}})"));
  EXPECT_EQ(whole["result"]["components"]["Script"]["state"], state);
}

TEST_F(Replies, ALongTransactionStillHasAResultForEachCommand) {
  const Value commands = Value::array(std::vector(500, json(R"({"method": "entity.spawn"})")));
  const Value reply = session->reply_to(Value::object(
      {{"method", "transaction"}, {"params", Value::object({{"commands", commands}})}}));
  EXPECT_LT(write_json(reply).size(), 16'000U);
  ASSERT_EQ(reply["result"]["results"].items().size(), 500U);
  EXPECT_TRUE(reply["result"]["results"].items().back()["entity"].is_entity());
  EXPECT_TRUE(reply["result"]["truncated"].as_boolean());
}

TEST_F(Replies, TheLogComesInPagesWithNoLineTwiceOrMissing) {
  for (int i = 0; i < 1000; ++i) {
    session->options().log.write(i % 2 == 0 ? Severity::warning : Severity::debug, "test",
                                 std::to_string(i));
  }
  Value params = Value::object();
  int next = 0;
  for (bool more = true; more;) {
    const Value page = must(session->call("log.read", params));
    for (const Value& line : page["lines"].items()) {
      EXPECT_EQ(line["message"], Value(std::to_string(std::exchange(next, next + 2))));
    }
    params.set("cursor", page["cursor"]);
    more = page["truncated"].as_boolean();
  }
  EXPECT_EQ(next, 1000);
  EXPECT_EQ(must(session->call("log.read", params))["total"], Value(0));
}

}  // namespace
}  // namespace orrery::test
