"""Shapes in whole sessions: undo, scripts, rewinding, replays and an exported game."""

import random
from pathlib import Path

import pytest

from tests.support.exports import export, play
from tests.support.programs import Batch, orrery, orrery_json

DIGGER = """local Digger = {}
function Digger:fixed_update()
  if world.tick() == 10 then
    world.call("shape.boolean", { entity = "Floor", operation = "difference", with = { "Pit" } })
  end
  world.find("Notch").Transform.position = vec3(1 + world.tick() / 100, 1.5, 2)
end
return Digger
"""


def build_trap(game, project):
    (project / "digger.lua").write_text(DIGGER)
    game("shape.create", name="Floor", shape={"size": [6, 1, 6]})
    game("shape.create", name="Pit", shape={"kind": "cylinder", "size": [2, 1, 2]})
    game("shape.create", name="Rail", position=[0, 1, 2], shape={"size": [6, 1, 0.2]})
    game("shape.create", name="Notch", position=[1, 1.5, 2])
    game("shape.add_modifier", entity="Rail", modifier={"kind": "boolean", "operand": "Notch"})
    body = {"RigidBody": {}, "Script": {"source": "digger.lua"}}
    game("shape.create", name="Ball", position=[0, 1, 0], shape={"kind": "sphere"}, components=body)
    game("scene.save")


def test_each_command_is_one_step_of_undo(project):
    with Batch(project) as game:
        hashes = [game("sim.hash")["hash"]]
        top = {"facing": [0, 1, 0]}
        for method, params in (
            ("shape.create", {"name": "A"}),
            ("shape.extrude", {"entity": "A", "select": top, "distance": 1}),
            ("shape.slice", {"entity": "A", "normal": [1, 1, 0], "keep": "front"}),
            ("shape.add_modifier", {"entity": "A", "modifier": {"kind": "subdivide"}}),
            ("shape.apply", {"entity": "A"}),
        ):
            game(method, **params)
            hashes.append(game("sim.hash")["hash"])
        assert len(set(hashes)) == 6
        assert not game.reply("shape.bevel", entity="A", width=5)["ok"]
        game("scene.save")
        for expected in reversed(hashes[:-1]):
            game("undo")
            assert game("sim.hash")["hash"] == expected


def test_what_a_script_models_survives_rewinding_forking_replaying_and_export(project, tmp_path):
    with Batch(project) as game:
        build_trap(game, project)
    with Batch(project) as game:
        game("sim.step", ticks=5)
        game("world.fork", name="other")
        end = game("sim.step", ticks=55)["hash"]
        assert game("entity.get", entity="Ball")["world_position"][1] < -1
        game("sim.rewind", tick=5)
        assert game("shape.inspect", entity="Floor")["volume"] == 36
        assert game("sim.step", ticks=55)["hash"] == end
        assert game("sim.step", ticks=55, world="other")["hash"] == end
    recording = tmp_path / "run.replay"
    flags = ["--headless", "--ticks", 60]
    assert orrery_json("run", project, *flags, "--record", recording)["hash"] == end
    assert orrery_json("replay", project, recording)["hash"] == end
    orrery("run", project, *flags, "--sync-test")
    orrery("check", project)
    export(project, tmp_path / "out")
    assert play(tmp_path / "out", 60)["hash"] == end


@pytest.mark.parametrize("seed", range(2))
def test_the_volumes_of_union_and_intersection_sum_to_those_of_the_operands(project, seed):
    draw = random.Random(seed)

    def solid():
        return {
            "position": [draw.randint(-2, 2) / 4 for _ in range(3)],
            "rotation": draw.choice([[0, 0, 0, 1], [0.5, 0.5, 0.5, 0.5], [0.1, 0.7, 0.5, 0.5]]),
            "shape": {
                "kind": draw.choice(["box", "sphere", "cylinder", "cone", "stairs", "arch"]),
                "size": [draw.randint(3, 8) / 4 for _ in range(3)],
            },
        }

    with Batch(project) as game:

        def volume(entity):
            found = game("shape.inspect", entity=entity)
            assert found["closed"]
            return found["volume"]

        for _ in range(15):
            first, other = solid(), game("shape.create", **solid())["entity"]
            difference = -volume(other)
            for operation in ("union", "intersection"):
                entity = game("shape.create", **first)["entity"]
                difference -= volume(entity) / 2
                game(
                    "shape.boolean",
                    entity=entity,
                    operation=operation,
                    keep=True,
                    **{"with": [other]},
                )
                difference += volume(entity)
            assert abs(difference) < 1e-4


def test_memory_stays_flat_while_a_shape_changes_on_every_tick(project):
    (project / "grow.lua").write_text(
        "return { fixed_update = function(self)\n"
        "  self.entity.Shape.size = { 1 + world.tick() / 1000, 1, 1 }\nend }"
    )
    with Batch(project) as game:

        def megabytes_after(ticks):
            game("sim.step", ticks=ticks)
            pages = Path(f"/proc/{game.process.pid}/statm").read_text().split()[1]
            return int(pages) * 4096 / 2**20

        script = {"Script": {"source": "grow.lua"}}
        game("shape.create", name="Ball", shape={"kind": "sphere"}, components=script)
        warm = megabytes_after(500)
        assert megabytes_after(1500) - warm < 15
        assert game("shape.inspect", entity="Ball")["bounds"][1][0] > 1.4
