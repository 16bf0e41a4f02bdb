#include <orrery/tools/workbench/runtime_changes.hpp>
#include <orrery/world/ecs/world_view.hpp>
#include <tests/tools/workbench/fixture.hpp>

#include <algorithm>
#include <vector>

namespace orrery::editor {
namespace {

TEST_F(Benched, ApplyingEveryRuntimeChangeLeavesNoDifferenceAndIsOneStep) {
  call("world.fork", R"({"name": "game"})");
  call("transaction", R"({"world": "game", "commands": [
    {"method": "entity.spawn", "params": {"name": "New", "parent": "Arm", "components": {"Sun": {}}}},
    {"method": "entity.spawn", "params": {"name": "Newer", "parent": "New"}},
    {"method": "entity.set", "params": {"entity": "Ring", "name": "Band", "components": {"Joint": null}}},
    {"method": "entity.reparent", "params": {"entity": "Band", "parent": "New"}},
    {"method": "entity.despawn", "params": {"entity": "Light"}}]})");
  call("sim.step", R"({"world": "game", "ticks": 5})");
  const Snapshot played = must(bench->session().timeline("game"))->world().snapshot();
  const std::vector<RuntimeChange> changes = runtime_changes(bench->world(), played);
  using enum RuntimeChange::Kind;
  for (const RuntimeChange::Kind kind :
       {spawned, despawned, renamed, reparented, component, field}) {
    EXPECT_TRUE(std::ranges::contains(changes, kind, &RuntimeChange::kind))
        << static_cast<int>(kind);
  }

  bench->edit("Apply", commands_for(changes, bench->world(), played));
  EXPECT_EQ(bench->history()["undo"], json(R"(["Apply"])"));
  for (const RuntimeChange& left : runtime_changes(bench->world(), played)) {
    ADD_FAILURE() << left.name.view() << ' ' << left.component << '.' << left.field << ' '
                  << left.after;
  }
}

}  // namespace
}  // namespace orrery::editor
