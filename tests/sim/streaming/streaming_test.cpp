#include <orrery/base/log/log.hpp>
#include <orrery/sim/streaming/components.hpp>
#include <orrery/sim/streaming/module.hpp>
#include <orrery/world/ecs/query.hpp>
#include <orrery/world/scene/hierarchy.hpp>
#include <tests/support/game.hpp>

#include <thread>

namespace orrery::test {
namespace {

/// A project's files, on a disk that takes its time.
class SlowDisk final : public PackedFiles {
 public:
  SlowDisk(const std::string& folder, std::vector<std::string> paths)
      : folder_(folder), paths_(std::move(paths)) {
    std::ranges::sort(paths_);
  }

  [[nodiscard]] std::span<const std::string> paths() const override { return paths_; }
  [[nodiscard]] Result<std::string> read(std::string_view path) const override {
    std::this_thread::sleep_for(std::chrono::milliseconds(15));
    ++reads;
    return folder_.read(path);
  }

  mutable std::atomic<int> reads = 0;

 private:
  Folder folder_;
  std::vector<std::string> paths_;
};

/// A row of cells 10 m wide along X. Each has a Rock, with Moss on it, and a Bush.
class Cells : public Game {
 public:
  static constexpr int count = 10;

  Cells() : Game({register_streaming}) {
    services->provide(std::make_shared<Log>(
        [this](const LogRecord& record) { logged.emplace_back(record.message); }));
    std::string cells;
    for (int column = 0; column < count; ++column) {
      files.push_back(format_text("land/{}.scene", column));
      folder.write(files.back(), format_text(R"({{"kind": "scene", "version": 1, "entities": [
        {{"name": "Rock{0}", "components": {{"Transform": {{"position": [{0}5, 0, 5]}}}}}},
        {{"name": "Moss{0}", "parent": "Rock{0}", "components": {{"MeshRenderer": {{}}}}}},
        {{"name": "Bush{0}", "components": {{"Transform": {{"position": [{0}2, 0, 5]}}}}}}]}})",
                                             column + 1));
      cells += format_text(R"({{"column": {}, "scene": "{}", "proxy": "builtin:cube"}},)",
                           column + 1, files.back());
    }
    folder.write("land.cells",
                 R"({"kind": "cells", "version": 1, "size": 10, "cells": [)" + cells + "]}");
  }

  void start(const std::string& settings = R"("load_radius": 8, "unload_radius": 14)") {
    must(load(json(R"({"entities": [
      {"name": "Hero", "components": {"Transform": {"position": [15, 0, 5]}, "CellAnchor": {}}},
      {"name": "Land", "components": {"CellGrid": {"source": "land.cells", )" +
                   settings + "}}}]}")));
    step();
  }
  void put(std::string_view name, float x) {
    world.edit<Transform>(find(name))->position.x = x;
    refresh_world_transform(world, find(name));
  }
  void go(float x, int ticks = 6) {
    put("Hero", x);
    step(ticks);
  }
  [[nodiscard]] bool has(std::string_view name) const {
    return find_entity(world, name).has_value();
  }
  [[nodiscard]] GridState grid() const { return must(find_grid(world)).state; }
  [[nodiscard]] std::vector<int> in_state(CellState state = CellState::loaded) const {
    std::vector<int> columns;
    for (const CellRecord& cell : grid().cells) {
      if (cell.state == state) {
        columns.push_back(cell.place.column);
      }
    }
    return columns;
  }
  /// Gives the hash of each tick.
  std::vector<std::uint64_t> lap() {
    std::vector<std::uint64_t> hashes;
    for (int tick = -45; tick <= 45; ++tick) {
      go(105 - 2 * static_cast<float>(std::abs(tick)), 1);
      hashes.push_back(world.hash());
    }
    return hashes;
  }

  std::vector<std::string> files;
  std::vector<std::string> logged;
};

using Columns = std::vector<int>;

TEST_F(Cells, TheyLoadWithinOneRadiusAndUnloadBeyondTheOther) {
  start();
  EXPECT_EQ(in_state(), (Columns{1, 2}));
  EXPECT_EQ(world.events<CellChanged>().size(), 2U);
  go(23);
  EXPECT_EQ(in_state(), (Columns{1, 2, 3}));
  go(17);
  EXPECT_EQ(in_state(), (Columns{1, 2, 3}));
  go(15, 1);
  EXPECT_EQ(in_state(), (Columns{1, 2}));
  ASSERT_EQ(world.events<CellChanged>().size(), 1U);
  EXPECT_EQ(world.events<CellChanged>()[0].state, CellState::unloaded);
  EXPECT_EQ(parent_of(world, find("Moss2")), find("Rock2"));
  EXPECT_FALSE(has("Moss3"));
  EXPECT_FALSE(world.get<MeshRenderer>(find("Proxy 2,0"))->visible);
  EXPECT_TRUE(world.get<MeshRenderer>(find("Proxy 3,0"))->visible);
}

TEST_F(Cells, AfterAJumpTheAnchorsOwnComesAtOnceAndTheRestInTurn) {
  start(R"("load_radius": 18, "unload_radius": 18)");
  go(74, 1);
  EXPECT_EQ(in_state(), (Columns{2, 3, 7}));
  step();
  EXPECT_EQ(in_state(), (Columns{3, 6, 7}));
  step(3);
  EXPECT_EQ(in_state(), (Columns{5, 6, 7, 8, 9}));
}

TEST_F(Cells, TheBudgetKeepsTheNearestAndIsNeverPassed) {
  start(R"("load_radius": 40, "unload_radius": 44, "budget": 0.01)");
  EXPECT_EQ(in_state(), (Columns{1, 2, 3}));
  EXPECT_EQ(in_state(CellState::over_budget), (Columns{4, 5}));
  for (int x = 15; x <= 75; ++x) {
    go(static_cast<float>(x), 1);
    ASSERT_LE(grid().used_bytes(), 10'485U);
  }
  EXPECT_EQ(in_state(), (Columns{6, 7, 8}));
  EXPECT_EQ(logged.size(), 1U);
}

TEST_F(Cells, WhatChangedInOneIsKept) {
  start();
  must(set(find("Moss1"), R"({"MeshRenderer": {"color": [0.1, 0.2, 0.3]}})"));
  world.despawn(find("Bush1"));
  spawn(
      R"({"name": "Coin", "components": {"Transform": {"position": [11, 0, 1]}, "Streamed": {}}})");
  spawn(R"({"name": "Flag", "parent": "Rock2"})");
  go(95);
  EXPECT_FALSE(has("Moss1") || has("Coin") || has("Flag"));
  EXPECT_EQ(grid().find({1, 0})->kept.size(), 2U);
  go(15);
  EXPECT_EQ(world.get<MeshRenderer>(find("Moss1"))->color, (Color{0.1F, 0.2F, 0.3F}));
  EXPECT_FALSE(has("Bush1"));
  EXPECT_EQ(origin(find("Coin")), (Vec3{11, 0, 1}));
  EXPECT_EQ(parent_of(world, find("Flag")), find("Rock2"));
}

TEST_F(Cells, ATreeGoesWithTheCellThatItWalksInto) {
  start();
  const SharedString id = world.get<Identity>(find("Rock1"))->id;
  put("Rock1", 28);
  put("Bush1", 500);
  go(37);
  EXPECT_EQ(in_state(), (Columns{2, 3, 4}));
  EXPECT_EQ(origin(find("Moss1")).x, 28);
  EXPECT_FALSE(has("Bush1"));
  go(500);
  EXPECT_EQ(origin(find("Bush1")).x, 500);
  EXPECT_FALSE(has("Rock1"));
  go(15);
  EXPECT_EQ(origin(find("Rock1")).x, 28);
  EXPECT_EQ(world.get<Identity>(find("Rock1"))->id, id);
  EXPECT_FALSE(has("Bush1"));
}

TEST_F(Cells, WhatIsCarriedOffIsNotMadeAgain) {
  start();
  must(set_parent(world, find("Bush1"), find("Hero")));
  go(95);
  go(15);
  EXPECT_EQ(parent_of(world, find("Bush1")), find("Hero"));
}

TEST_F(Cells, TenLapsLeaveWhatOneDoes) {
  start();
  put("Bush1", 55);
  const auto held = [&] {
    return std::tuple(world.entity_count(), grid().cells.size(), grid().find({5, 0})->kept_bytes(),
                      world.entities().back().index <= 40);
  };
  lap();
  const auto after_one = held();
  EXPECT_EQ(grid().cells.size(), in_state().size() + 1);
  for (int laps = 1; laps < 10; ++laps) {
    lap();
  }
  EXPECT_EQ(held(), after_one);
  EXPECT_TRUE(std::get<3>(after_one));
}

TEST_F(Cells, ASlowDiskChangesNoHash) {
  start();
  const Snapshot begun = world.snapshot();
  const std::vector<std::uint64_t> quick = lap();
  world.restore(begun);
  EXPECT_EQ(lap(), quick);

  const auto disk = std::make_shared<SlowDisk>(folder.path(), files);
  services->provide(
      std::make_shared<Assets>(Folder(folder.path(), {.packed = disk}), Assets::Cook()));
  start();
  EXPECT_EQ(lap(), quick);
  EXPECT_EQ(disk->reads, count);
}

TEST_F(Cells, AMissingOrBrokenOneIsReportedOnceAndTheRestGoOn) {
  folder.write("land.cells", R"({"kind": "cells", "version": 1, "size": 10, "cells": [
    {"column": 1, "scene": "land/gone.scene"}, {"column": 2, "scene": "land/1.scene"},
    {"column": 3, "scene": "land/2.scene"}]})");
  folder.write("land/1.scene", R"({"kind": "scene", "version": 1, "entities": [{"name": "Good"},
    {"name": "Bad", "components": {"Transform": {"position": "up"}}}]})");
  start();
  lap();
  go(22);
  EXPECT_EQ(in_state(CellState::failed), (Columns{1, 2}));
  EXPECT_EQ(in_state(), Columns{3});
  EXPECT_FALSE(has("Good"));
  ASSERT_EQ(logged.size(), 2U);
  EXPECT_TRUE(logged[0].contains("cell 1,0") && logged[0].contains("gone.scene")) << logged[0];
  EXPECT_TRUE(logged[1].contains("land/1.scene:2") && logged[1].contains("Bad")) << logged[1];
}

TEST_F(Cells, APinHoldsOneAndAnAnchorThatIsNowhereHoldsNone) {
  start();
  must(call("cells.pin", R"({"position": [85, 0, 5]})"));
  go(std::numeric_limits<float>::quiet_NaN());
  EXPECT_EQ(in_state(), Columns{8});
  must(call("cells.pin", R"({"position": [85, 0, 5], "pinned": false})"));
  step();
  EXPECT_TRUE(grid().cells.empty());
}

TEST_F(Cells, ASceneThatWasSavedLiveHasNothingTwice) {
  start();
  const std::size_t entities = world.entity_count();
  reload();
  step();
  EXPECT_EQ(world.entity_count(), entities);
}

TEST_F(Cells, BadSettingsAreRefused) {
  EXPECT_TRUE(fails(call("cells.status", "{}"), "no_grid"));
  start();
  EXPECT_TRUE(fails(set(find("Land"), R"({"CellGrid": {"unload_radius": 1}})"), "out_of_range"));
  folder.write("twice.cells",
               R"({"kind": "cells", "version": 1, "cells": [{"scene": "a"}, {"scene": "b"}]})");
  EXPECT_TRUE(fails(set(find("Land"), R"({"CellGrid": {"source": "twice.cells"}})"),
                    "duplicate_cell", {"0,0", "twice.cells"}));
}

}  // namespace
}  // namespace orrery::test
