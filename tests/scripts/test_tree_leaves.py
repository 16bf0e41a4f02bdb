"""A behaviour tree's leaves in each language, which all give one result."""

import json

from tests.support.languages import HOSTED, LANGUAGES, each, require, write_scene, write_settings
from tests.support.programs import Batch, orrery

LUA = """local Miner = { state = { depth = 0 } }
function Miner:dig(goal)
  self.state.depth = self.state.depth + 1
  if self.state.depth >= goal then behavior.succeed() end
end
function Miner:shirk()
  local way = nav.path(self.entity, vec3(3, 0, 0))
  behavior.set(self.entity, "spot", way[#way])
  behavior.set(self.entity, "owner", self.entity)
  nav.go(self.entity, way[#way])
  behavior.fail()
end
return Miner
"""

SCRIPTS = {
    "lua": LUA,
    "luau": LUA,
    "js": """export default {
  state: { depth: 0 },
  dig(goal) { if (++this.state.depth >= goal) behavior.succeed(); },
  shirk() { nav.go(this.entity, nav.path(this.entity, vec3(3, 0, 0))[1]); behavior.fail(); },
};
""",
    "c": """#include <orrery.h>
typedef struct { int depth; } Miner;
static void dig(Miner* state, OrValue goal) {
  if (++state->depth >= or_to_int(goal)) or_behavior_succeed();
}
static void shirk(Miner* state, OrValue none) {
  (void)state, (void)none;
  or_nav_go(or_self(), (OrVec3){3, 0, 0}, NULL);
  or_behavior_fail();
}
OR_SCRIPT(Miner, .state = {OR_FIELD(depth)}, .methods = {OR_METHOD(dig), OR_METHOD(shirk)})
""",
    "cpp": """#include <orrery.hpp>
using namespace orrery::sdk;
struct Miner : Script {
  int depth = 0;
  ORRERY_STATE(depth)
  void dig(int goal) { if (++depth >= goal) behavior::succeed(); }
  void shirk() { nav::go(entity, nav::path(entity, {3, 0, 0})[1]); behavior::fail(); }
};
ORRERY_SCRIPT(Miner, &Miner::dig, &Miner::shirk)
""",
    "python": """from dataclasses import dataclass
from orrery import Script, Vec3, behavior, nav

@dataclass
class State:
    depth: int = 0

class Miner(Script):
    state = State()

    def dig(self, goal):
        self.state.depth += 1
        if self.state.depth >= goal:
            behavior.succeed()

    def shirk(self):
        nav.go(self.entity, nav.path(self.entity, Vec3(3, 0, 0))[1])
        behavior.fail()
""",
    "csharp": """using Orrery;
public class Miner : Script
{
    public int Depth;
    private void Dig(int goal) { if (++Depth >= goal) Behavior.Succeed(); }
    private void Shirk()
    {
        Nav.Go(Entity, Nav.Path(Entity, new Vec3(3, 0, 0))[1]);
        Behavior.Fail();
    }
}
""",
    "java": """import orrery.*;
public class Miner extends Script {
  int depth;
  private void dig(int goal) { if (++depth >= goal) Behavior.succeed(); }
  private void shirk() {
    Nav.go(entity(), Nav.path(entity(), new Vec3(3, 0, 0)).get(1));
    Behavior.fail();
  }
}
""",
    "php": """<?php
declare(strict_types=1);
use Orrery\\{Behavior, Nav, Script, Vec3};
final class Miner extends Script
{
    public int $depth = 0;
    private function dig(int $goal): void { if (++$this->depth >= $goal) Behavior::succeed(); }
    private function shirk(): void
    {
        Nav::go($this->entity, Nav::path($this->entity, new Vec3(3, 0, 0))[1]);
        Behavior::fail();
    }
}
""",
}

TREE = {
    "kind": "tree",
    "version": 1,
    "blackboard": [{"name": "spot", "type": "vector"}, {"name": "owner", "type": "entity"}],
    "root": {
        "sequence": [
            {"script": "dig", "argument": 3, "name": "work"},
            {"invert": {"script": "shirk"}},
            {"wait": 60, "name": "rest"},
        ]
    },
}


@each(LANGUAGES + HOSTED[:1])
def language(request):
    return request.param


def test_a_leaf_runs_until_its_verdict(language, tmp_path):
    require(language)
    project = tmp_path / "mine"
    orrery("new", project)
    (project / "scripts").mkdir()
    source = f"scripts/{language.file('miner')}"
    (project / source).write_text(SCRIPTS[language.name])
    (project / "miner.tree").write_text(json.dumps(TREE))
    parts = {"Script": {"source": source}, "Behavior": {"tree": "miner.tree"}, "NavAgent": {}}
    write_scene(project, [{"name": name, "components": parts} for name in ("Ada", "Bo")])
    write_settings(project, language)
    orrery("trust", project)
    with Batch(project) as game:
        for ticks, leaf in ((2, "work"), (1, "rest")):
            game("sim.step", ticks=ticks)
            for name in ("Ada", "Bo"):
                assert game("behavior.inspect", entity=name)["running"] == ["sequence", leaf]
        assert game("nav.inspect", entity="Bo")["corners"] == [[3, 0, 0]]
        if language.name == "lua":
            written = game("behavior.inspect", entity="Bo")["blackboard"]
            assert written["spot"] == [3, 0, 0]
            assert written["owner"]
