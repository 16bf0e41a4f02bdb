"""The components that a project declares in config/components.json."""

import json
import re

import pytest

from tests.support.programs import ROOT, Batch, orrery, orrery_json
from tests.support.projects import write_scene
from tests.support.served import Served

PATH = "config/components.json"
MANUAL = re.search(r"```json\n(.*?)```", (ROOT / "docs/components.md").read_text(), re.S)[1]
MOVER = """\
local Mover = {}
function Mover:fixed_update(dt)
  local mover = self.entity.Mover
  mover.velocity = mover.velocity + vec3(0.125, 0, 0)
  mover.gait = "walking"
  self.entity.Transform.position = self.entity.Transform.position + mover.velocity * dt
end
return Mover
"""
WOLF = {
    "Mover": {"velocity": [0, 2, 0], "route": ["Den"]},
    "Script": {"source": "scripts/mover.lua"},
}


@pytest.fixture
def game(project):
    (project / PATH).write_text(MANUAL)
    (project / "scripts/mover.lua").write_text(MOVER)
    write_scene(project, [{"name": "Wolf", "components": WOLF}, {"name": "Den"}])
    return project


def edit(project, old, new, path=PATH):
    text = (project / path).read_text()
    assert old in text
    (project / path).write_text(text.replace(old, new))


def mover(call, entity="Wolf", **params):
    return call("entity.get", entity=entity, **params)["components"]["Mover"]


def test_a_script_moves_one_and_it_forks_rewinds_and_differs(game):
    with Batch(game) as batch:
        at_four = batch("sim.step", ticks=4)
        batch("sim.step", ticks=4)
        den = batch("entity.get", entity="Den")["entity"]
        assert mover(batch) == {"velocity": [1, 2, 0], "gait": "walking", "route": [den]}
        batch("world.fork", name="other")
        batch("entity.set", world="other", entity="Wolf", components={"Mover": {"gait": "idle"}})
        [difference] = batch("world.diff", a="main", b="other")["differences"]
        assert (difference["component"], difference["field"]) == ("Mover", "gait")
        assert batch("sim.rewind", tick=4)["hash"] == at_four["hash"]
        assert mover(batch)["velocity"] == [0.5, 2, 0]

        batch("entity.spawn", name="Rat", components={"Enemy": {}})
        found = batch("entity.query", **{"with": ["Enemy"]})["entities"]
        assert [entity["name"] for entity in found] == ["Rat"]
    orrery("run", game, "--headless", "--ticks", 30, "--sync-test")


def test_discover_has_its_schema_with_a_session_or_a_project(game):
    with Batch(game) as batch:
        [entry] = batch("discover", name="Mover")["components"]
    assert entry["brings"] == ["Transform"]
    assert entry["schema"]["properties"]["gait"]["enum"] == ["idle", "walking"]
    assert orrery_json("discover", "Mover", "--project", game)["components"] == [entry]


def test_a_saved_game_outlives_a_new_field_and_a_replay_names_the_file(game):
    with Batch(game) as batch:
        batch("sim.step", ticks=8)
        batch("world.save", path="saves/a.save")
    orrery("run", game, "--headless", "--ticks", 8, "--record", game / "a.replay")
    orrery("replay", game, game / "a.replay")
    edit(game, '"velocity"', '"lives": {"type": "int32", "default": 3}, "velocity"')
    with Batch(game) as batch:
        batch("world.load", path="saves/a.save")
        assert (mover(batch)["lives"], mover(batch)["velocity"]) == (3, [1, 2, 0])
    done = orrery("replay", game, game / "a.replay", status=1)
    assert f"{PATH} has changed since the recording" in done.stdout + done.stderr


def test_a_check_lists_every_fault_and_a_write_refuses_them(game):
    assert orrery_json("check", game)["errors"] == 0
    with Batch(game) as batch:
        reply = batch.reply("file.write", path=PATH, text=MANUAL.replace('"Enemy"', '"Camera"'))
        assert (reply["error"]["code"], reply["error"]["line"]) == ("duplicate_name", 6)
    assert (game / PATH).read_text() == MANUAL

    edit(game, '"vec3"', '"vec"')
    edit(game, '"route"', '"Route"')
    problems = orrery_json("check", game, status=1)["problems"]
    assert [(p["file"], p["line"], p["code"]) for p in problems] == [
        (PATH, 3, "unknown_value"),
        (PATH, 5, "invalid_name"),
        ("scenes/main.scene", 2, "unknown_component"),
    ]
    assert f"Mend {PATH} first" in problems[2]["hint"]
    assert f"{PATH}:3" in orrery("run", game, "--headless", "--ticks", 1, status=1).stderr


def test_a_change_asks_once_for_a_restart_and_other_files_still_reload(game):
    with Batch(game) as batch:
        batch("sim.step")
        edit(game, '"Enemy"', '"Loot": {}, "Enemy"')
        edit(game, "0.125", "1", "scripts/mover.lua")
        reply = batch("sim.step")
        assert reply["reloaded"] == ["scripts/mover.lua"]
        assert [(e["code"], e["file"]) for e in reply["reload_errors"]] == [
            ("restart_needed", PATH)
        ]
        assert mover(batch)["velocity"] == [1.125, 2, 0]
        assert "reload_errors" not in batch("asset.reload")
        assert json.dumps(batch("log.read")).count("keeps the components") == 1

        error = batch.reply("entity.spawn", components={"Loot": {}})["error"]
        assert "start the session again" in error["hint"]
        scene = {"kind": "scene", "version": 1, "entities": [{"components": {"Loot": {}}}]}
        assert batch("file.write", path="scenes/loot.scene", json=scene)["valid"]
    with Batch(game) as batch:
        assert batch("entity.spawn", components={"Loot": {}})["components"] == {"Loot": {}}


def test_a_broken_file_can_be_mended_in_a_session_and_the_scene_loses_nothing(game):
    edit(game, '"route"', '"den": "asset", "route"')
    with Batch(game) as batch:
        batch("entity.spawn", name="Cub", components={"Mover": {"den": "scripts/counter.lua"}})
        batch("entity.spawn", name="Tail", parent="Cub", components={"Mover": {}})
        batch("prefab.save", entity="Cub", path="prefabs/cub.prefab")
        batch("entity.set", entity="Cub", components={"Mover": {"gait": "walking"}})
        batch("entity.set", entity="Tail", components={"Mover": {"velocity": [3, 0, 0]}})
        batch("entity.set", entity="Wolf", components={"Mover": {"den": "scripts/counter.lua"}})
        batch("scene.save")
        before = [mover(batch, name) for name in ("Wolf", "Cub", "Tail")]
    assets = json.loads((game / "scenes/main.scene").read_text())["assets"]

    edit(game, '"vec3"', '"vec"')
    with Served(game) as client:
        assert "there is no type 'vec'" in json.dumps(client("log.read"))
        client("entity.set", entity="Den", components={"Transform": {}})
        client("scene.save")
        assert (
            "Start a new one" in client("file.edit", path=PATH, old='"vec"', new='"vec3"')["note"]
        )
    assert json.loads((game / "scenes/main.scene").read_text())["assets"] == assets
    with Batch(game) as batch:
        assert [mover(batch, name) for name in ("Wolf", "Cub", "Tail")] == before


def test_an_asset_field_takes_any_kind_of_file_and_follows_a_move(game):
    edit(game, '"route"', '"files": "list<asset>", "route"')
    (game / "scenes/ship.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    files = ["scenes/ship.obj", "scenes/ship.obj#0", "scripts/counter.lua"]
    with Batch(game) as batch:
        wrong = {"Mover": {"files": ["scenes/ship.obj#7"]}}
        assert batch.reply("entity.spawn", components=wrong)["error"]["code"] == "unknown_mesh"
        batch("entity.set", entity="Wolf", components={"Mover": {"files": files}})
        batch("scene.save")
        batch("asset.move", **{"from": "scenes/ship.obj", "to": "assets/boat.obj"})
    with Batch(game) as batch:
        assert mover(batch)["files"] == ["assets/boat.obj", "assets/boat.obj#0", files[2]]
