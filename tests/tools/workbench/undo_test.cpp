#include <orrery/base/core/entity.hpp>
#include <orrery/base/core/text.hpp>
#include <orrery/base/core/value.hpp>
#include <orrery/base/math/vector.hpp>
#include <orrery/host/session/session_call.hpp>
#include <orrery/tools/workbench/requests.hpp>
#include <orrery/tools/workbench/workbench.hpp>
#include <orrery/world/ecs/identity.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <orrery/world/reflect/convert.hpp>
#include <orrery/world/reflect/describe.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <tests/tools/workbench/fixture.hpp>

#include <chrono>
#include <cstdint>
#include <random>
#include <string>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

namespace orrery::editor {
namespace {

Value random_edit(Workbench& bench, std::mt19937& dice) {
  const std::vector<Entity> entities = bench.world().entities();
  const auto some = [&] {
    return entities.empty() ? Entity() : entities[dice() % entities.size()];
  };
  const auto number = [&] { return static_cast<float>(dice() % 100) / 7 + 0.5F; };
  switch (entities.empty() ? 0 : dice() % 11) {
    case 0:
      return spawn_request(bench.world(), recipes()[dice() % recipes().size()],
                           {some(), {number(), 0, 0}});
    case 1:
      return request("entity.despawn", {{"entity", some()}});
    case 2:
      return request("entity.duplicate", {{"entities", Value::array({some()})}});
    case 3:
      return request("entity.reparent",
                     {{"entity", some()}, {"parent", some()}, {"keep_place", true}});
    case 4:
      return request("entity.set",
                     {{"entity", some()}, {"name", format_text("Thing {}", dice() % 9)}});
    case 5:
      return set_request(some(), "Collider", dice() % 2 == 0 ? Value() : Value::object());
    case 6:
      return must(drop_request(bench.world(), "prefabs/lamp.prefab", {some()}));
    case 7:
      return request(dice() % 2 == 0 ? "prefab.unpack" : "prefab.revert", {{"entity", some()}});
    case 8: {
      const Value copied =
          must(bench.call("entity.copy", Value::object({{"entities", Value::array({some()})}})));
      return request("entity.paste", {{"scene", copied["scene"]}, {"parent", some()}});
    }
    default:
      return set_request(some(), "Transform",
                         Value::object({{"position", to_value(Vec3{number(), number(), 0})}}));
  }
}

TEST_F(Benched, AnySeededEditsUndoneGiveTheOriginalFileAndRedoneTheLast) {
  const std::string original = file();
  for (std::uint32_t seed = 1; seed <= 25; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 dice(seed);
    for (int step = 0; step < 40; ++step) {
      // Some are refused, as a user's are, and some are taken back on the way.
      if (dice() % 6 == 0) {
        std::ignore = bench->call(dice() % 2 == 0 || step == 0 ? "undo" : "redo");
      } else {
        bench->edit("Edit", {random_edit(*bench, dice)}, dice() % 4 == 0 ? "drag" : "");
      }
    }
    call("scene.save");
    const std::string edited = file();
    ASSERT_NE(edited, original);
    const std::int64_t steps = bench->history()["can_undo"].to_integer().value_or(0);
    for (const auto& [way, expected] :
         {std::pair{"undo", &original}, {"redo", &edited}, {"undo", &original}}) {
      for (std::int64_t step = 0; step < steps; ++step) {
        call(way);
      }
      call("scene.save");
      ASSERT_EQ(file(), *expected) << way;
    }
  }
}

TEST_F(Benched, AGestureIsOneStepAndTheSavedStepIsMarked) {
  const std::string gesture = bench->new_gesture();
  for (int x = 0; x < 5; ++x) {
    bench->edit("Move",
                {set_request(named("Arm"), "Transform",
                             Value::object({{"position", Value::array({x, 0, 0})}}))},
                gesture);
  }
  EXPECT_EQ(bench->history()["undo"], json(R"(["Move"])"));
  EXPECT_EQ(bench->history()["saved_at"], Value(-1));
  EXPECT_TRUE(bench->scenes()[0].unsaved);
  call("undo");
  EXPECT_FALSE(bench->scenes()[0].unsaved);
}

TEST_F(Benched, TheOldestStepsGoWhenUndoIsOverItsBudget) {
  bench->set_preferences({.undo_memory = 1});
  reopen();
  bench->set_preferences({});
  for (int step = 0; step < 300; ++step) {
    bench->edit("Create", {spawn_request(bench->world(), recipes()[1], {})});
  }
  EXPECT_LE(bench->history()["bytes"].as_number(), 1 << 20);
  EXPECT_LT(bench->history()["can_undo"].as_number(), 300);
  EXPECT_GT(bench->history()["can_undo"].as_number(), 1);
}

// The hierarchy panel relies on this to stay as it is.
TEST_F(Benched, AnEditOfAFieldLeavesNamesAndParentsInTheirPages) {
  const Snapshot before = bench->world();
  bench->edit("Move", {set_request(named("Arm"), "Transform", json(R"({"scale": [3, 3, 3]})"))});
  EXPECT_TRUE(bench->world().shares_pages(before, type_of<Identity>()));
  EXPECT_TRUE(bench->world().shares_pages(before, type_of<Hierarchy>()));
  call("entity.set", R"({"entity": "Arm", "name": "Leg"})");
  EXPECT_FALSE(bench->world().shares_pages(before, type_of<Identity>()));
}

TEST_F(Benched, EachOpenSceneHasItsOwnEditsAndSteps) {
  call("entity.spawn", R"({"name": "Mine"})");
  call("scene.open", R"({"path": "prefabs/lamp.prefab"})");
  EXPECT_EQ(bench->history()["can_undo"], Value(0));
  EXPECT_TRUE(fails(bench->call("scene.close", json(R"({"path": "scenes/main.scene"})")),
                    "unsaved_changes"));
  call("scene.open", R"({"path": "scenes/main.scene"})");
  EXPECT_TRUE(named("Mine"));
  call("undo");
  EXPECT_FALSE(find_entity(bench->world(), "Mine"));
}

TEST_F(Benched, AnEditShowsAtOnceWhileAnotherThreadUsesTheWorld) {
  const auto hold = [](SessionCall& held) {
    held.unlocked([] { std::this_thread::sleep_for(std::chrono::milliseconds(2)); });
    return Result<>();
  };
  const std::jthread other([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      EXPECT_TRUE(bench->session().with_world(main_world, std::chrono::minutes(1), hold));
    }
  });
  for (int round = 0; round < 50; ++round) {
    const std::string name = format_text("Box {}", round);
    bench->edit_and_select("Create", {request("entity.spawn", {{"name", name}})});
    ASSERT_EQ(bench->selection().primary(), named(name));
  }
}

TEST_F(Benched, ACopysReferencesLeadToItsOwnParts) {
  bench->edit_and_select(
      "Duplicate", {request("entity.duplicate", {{"entities", Value::array({named("Arm")})}})});
  const Entity copy = bench->selection().primary();
  EXPECT_EQ(copy, named("Arm 2"));
  const std::vector<Entity> parts = children_of(bench->world(), copy);
  ASSERT_EQ(parts.size(), 2U);
  const Value ring = must(bench->call("entity.get", Value::object({{"entity", parts[1]}})));
  EXPECT_EQ(must(find_entity(bench->world(), ring["components"]["Joint"]["other"])), parts[0]);
}

}  // namespace
}  // namespace orrery::editor
