"""Scenes, prefabs and their files, as they are saved, moved, broken and replaced."""

import difflib
import json
import re

import pytest
from PIL import Image

from tests.support.programs import ROOT, Batch, orrery, orrery_json
from tests.support.projects import COUNTER, ENTITIES, crate, write_scene
from tests.support.served import Served, wait_until

MODELS = [ROOT / "samples/courtyard/assets" / name for name in ("key.glb", "gardener.glb")]


def count(batch, **params):
    return crate(batch, **params)["Script"]["state"]["count"]


def write_resource(file, kind, entities):
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps({"kind": kind, "version": 1, "entities": entities}))


def test_saving_twice_gives_no_diff_and_one_edit_one_line(project):
    scene = project / "scenes/main.scene"
    with Batch(project) as batch:
        batch("scene.save")
    first = scene.read_text()
    with Batch(project) as batch:
        batch("scene.save")
        assert scene.read_text() == first
        batch("entity.set", entity="Crate", components={"RigidBody": {"mass": 3}})
        batch("scene.save")
    lines = difflib.ndiff(first.splitlines(), scene.read_text().splitlines())
    assert len([line for line in lines if line[0] in "+-"]) == 2


def test_an_outside_edit_is_not_overwritten_unasked(project):
    scene = project / "scenes/main.scene"
    with Batch(project) as batch:
        batch("sim.hash")
        write_scene(project, ENTITIES[:1])
        theirs = scene.read_text()
        assert batch.reply("scene.save")["error"]["code"] == "file_changed"
        assert scene.read_text() == theirs
        batch("scene.save", force=True)
        batch("scene.save")
    assert "Crate" in scene.read_text()


def test_a_value_outlasts_a_broken_or_missing_script(project):
    script = project / "scripts/counter.lua"
    for damage in (lambda: script.write_text("return {"), script.unlink):
        damage()
        with Batch(project) as batch:
            batch("scene.save")
        script.write_text(COUNTER)
        with Batch(project) as batch:
            batch("sim.step")
            assert count(batch) == 8


def test_a_corrupt_entity_stops_a_run_but_not_a_session(project):
    write_scene(project, [{"name": "Bad", "components": {"Camera": {"fov": "wide"}}}, *ENTITIES])
    error = orrery_json("run", project, "--headless", "--ticks", 1, status=1)["error"]
    assert (error["file"], error["line"]) == ("scenes/main.scene", 2)
    with Batch(project) as batch:
        assert batch("scene.load")["problems"][0]["line"] == 2
        assert "did not load" in batch("sim.step")["warning"]
        assert count(batch) == 8
        batch("scene.save")
    assert '"wide"' in (project / "scenes/main.scene").read_text()


@pytest.mark.parametrize(
    "text", ["", '{"kind": "prefab", "version": 1, "entities": [{"components": {"Camera": 1}}]}']
)
def test_so_does_a_broken_prefab_and_its_instance_is_saved_as_it_was(project, text):
    lamp = {"Prefab": {"source": "lamp.prefab"}, "Transform": {"position": [1, 2, 3]}}
    (project / "lamp.prefab").write_text(text)
    write_scene(project, [{"name": "Lamp", "components": lamp}])
    assert "lamp.prefab" in orrery("run", project, "--headless", "--ticks", 1, status=1).stderr
    with Batch(project) as batch:
        batch("scene.save")
    saved = json.loads((project / "scenes/main.scene").read_text())["entities"][0]["components"]
    assert (saved["Prefab"], saved["Transform"]["position"]) == (lamp["Prefab"], [1, 2, 3])


def test_what_is_unknown_is_played_without_and_saved_with(project):
    write_scene(project, [{"name": "Odd", "components": {"Quux": {"zork": 1}}}, *ENTITIES])
    assert "Quux" in orrery("run", project, "--headless", "--ticks", 1).stderr
    with Batch(project) as batch:
        batch("world.save")
        batch("world.load")
        batch("scene.save", live=True)
    assert '"Quux": {"zork": 1}' in (project / "scenes/main.scene").read_text()


def test_a_newer_scene_opens_read_only(project):
    scene = project / "scenes/main.scene"
    scene.write_text(newer := scene.read_text().replace('"version": 1', '"version": 99'))
    with Batch(project) as batch:
        assert count(batch) == 7
        assert batch.reply("scene.save", force=True)["error"]["code"] == "newer_version"
    assert scene.read_text() == newer


def test_references_follow_files_that_move(project):
    (project / "a.glb").write_bytes(MODELS[0].read_bytes())
    with Batch(project) as batch:
        batch("entity.spawn", name="Thing", components={"MeshRenderer": {"mesh": "a.glb#0"}})
        batch("prefab.save", entity="Crate", path="crate.prefab")
        batch("entity.spawn", name="Copy", prefab="crate.prefab")
        batch("scene.save")
    (project / "moved").mkdir()
    for file in ("a.glb", "a.glb.meta", "crate.prefab"):
        (project / file).rename(project / "moved" / file)
    (project / "scripts").rename(project / "code")
    (project / "a.glb").write_bytes(MODELS[1].read_bytes())
    with Batch(project) as batch:
        thing = batch("entity.get", entity="Thing")["components"]
        assert thing["MeshRenderer"]["mesh"] == "moved/a.glb#0"
        copy = batch("entity.get", entity="Copy")["components"]
        assert copy["Script"]["source"] == "code/counter.lua"
        by_id = {"id": json.loads((project / "moved/a.glb.meta").read_text())["id"]}
        made = batch("entity.spawn", components={"Model": {"source": by_id}})
        assert made["components"]["Model"]["source"] == "moved/a.glb"
    assert orrery_json("check", project)["valid"]


def test_a_changed_script_joins_the_run_and_a_rewind_crosses_the_change(project):
    script = project / "scripts/counter.lua"
    with Batch(project) as batch:
        early = batch("sim.step", ticks=5)
        batch("world.fork", name="before")
        script.write_text(
            COUNTER.replace("+ 1", "+ self.state.by").replace("luck = 0", "luck = 0, by = 100")
        )
        late = batch("sim.step", ticks=2)
        assert (late.pop("reloaded"), count(batch)) == (["scripts/counter.lua"], 212)
        batch("sim.step", world="before")
        assert count(batch, world="before") == 13

        batch("sim.rewind", tick=2)
        assert batch("sim.step", ticks=3) == early
        assert batch("sim.step", ticks=2) == late

        script.write_text("return {")
        assert batch("sim.step")["reload_errors"][0]["file"] == "scripts/counter.lua"
        assert count(batch) == 312
        assert batch.reply("asset.reload")["error"]["code"] == "script_error"


def test_a_model_that_is_replaced_stays_meanwhile_and_changes_each_time(project):
    file = project / "thing.gltf"

    def write_model(name):
        nodes = [{"name": "Body", "children": [1]}, {"name": name}]
        file.write_text(
            json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": nodes})
        )

    write_model("First")
    with Batch(project) as batch:
        batch("entity.spawn", name="Thing", components={"Model": {"source": "thing.gltf"}})
        batch("entity.set", entity="Body", components={"PointLight": {}})
        hat = batch("entity.spawn", name="Hat", parent="Body")["entity"]
        batch("sim.step")
        for old, new in (("First", "Second"), ("Second", "Third")):
            file.rename(project / "away.gltf")
            batch("sim.step")
            file.write_text("broken")
            assert batch("sim.step")["reload_errors"]
            batch("entity.get", entity=old)
            write_model(new)
            assert batch("sim.step")["reloaded"] == ["thing.gltf"]
            body = batch("entity.get", entity="Body")
            assert body["children"] == [batch("entity.get", entity=new)["entity"], hat]
            assert "PointLight" in body["components"]


def test_a_material_and_its_texture_are_shared_overridden_moved_and_replaced(project):
    def colour(batch):
        batch("view.screenshot", path="temp/now.png", size=[32, 18])
        pixel = Image.open(project / "temp/now.png").getpixel((16, 9))[:3]
        return "rgb"[pixel.index(max(pixel))]

    Image.new("RGB", (4, 4), (40, 255, 200)).save(project / "paint.png")
    look = {"MeshRenderer": {"material": "paint.material", "color": [1, 1, 1]}}
    with Batch(project) as batch:
        assert (
            batch.reply("entity.set", entity="Crate", components=look)["error"]["code"]
            == "missing_file"
        )
        wrong = batch.reply(
            "material.set", path="paint.material", fields={"color_texture": "pain.png"}
        )
        assert wrong["error"]["hint"] == "Did you mean 'paint.png'?"
        batch(
            "material.set",
            path="paint.material",
            fields={"color_texture": "paint.png", "unlit": True},
        )
        batch(
            "entity.set", entity="Crate", components=look | {"Transform": {"position": [0, 0.5, 0]}}
        )
        batch("scene.save")
        assert colour(batch) == "g"
        batch("sim.step")
        Image.new("RGB", (4, 4), (255, 40, 200)).save(project / "paint.png")
        assert colour(batch) == "r"
        batch("entity.set", entity="Crate", components={"MeshRenderer": {"color": [0.1, 1, 1]}})
        assert colour(batch) == "b"
        batch("asset.move", **{"from": "paint.png", "to": "art/paint.png"})
    with Batch(project) as batch:
        assert colour(batch) == "r"
    assert orrery_json("check", project)["valid"]


def test_the_examples_in_the_manual_run(project):
    manual = (ROOT / "docs/scenes.md").read_text()
    with Batch(project) as batch:
        for path, text in re.findall(r"```json (\S+)\n(.*?)```", manual, re.DOTALL):
            assert batch("file.write", path=path, text=text)["problems"] == []
        for line in re.search(r"```jsonl\n(.*?)```", manual, re.DOTALL)[1].splitlines():
            batch(json.loads(line)["method"], **json.loads(line)["params"])
        batch("entity.spawn", name="New", prefab="prefabs/porch_lamp.prefab")
        light = batch("observe", near="New", radius=1.5, name="Bulb")["entities"][0]
        assert (
            light["components"]["PointLight"] | {"color": [1, 0, 0, 1], "range": 4}
            == light["components"]["PointLight"]
        )


def test_a_game_in_real_time_takes_up_a_change_unasked(project):
    with Served(project) as session:
        session("sim.play")
        wait_until(lambda: session("sim.hash")["tick"] > 2)
        events = session.send("/v1/events?only=log", verb="GET").getresponse()
        (project / "scripts/counter.lua").write_text(
            "return { fixed_update = function() print('new') end }"
        )
        while b'"new"' not in events.readline():
            pass
        assert count(session) > 9


def test_an_open_scene_follows_its_prefab_and_a_prefab_is_edited_like_a_scene(project):
    with Batch(project) as batch:
        batch("prefab.save", entity="Crate", path="prefabs/crate.prefab")
        batch(
            "entity.spawn",
            name="Copy",
            prefab="prefabs/crate.prefab",
            components={"RigidBody": {"mass": 4}},
        )
        cycle = batch.reply("prefab.save", entity="Copy", path="prefabs/crate.prefab")
        assert cycle["error"]["code"] == "prefab_cycle"
        with Batch(project, "--scene", "prefabs/crate.prefab") as other:
            other("entity.set", entity="Crate", components={"Collider": {"friction": 0.125}})
            other("scene.save", path="temp/crate.prefab")
        (project / "temp/crate.prefab").replace(project / "prefabs/crate.prefab")
        copy = batch("entity.get", entity="Copy")["components"]
        assert (copy["Collider"]["friction"], copy["RigidBody"]["mass"]) == (0.125, 4)


def test_scripts_spawn_prefabs_and_change_scene_in_a_run_that_replays(project):
    (project / "scripts/game.lua").write_text("""
      local Game = { state = { level = 1 } }
      function Game:fixed_update()
        if world.tick() % 10 == 3 then world.spawn{ prefab = "prefabs/pair.prefab" } end
        if world.tick() % 20 == 19 then
          self.state.level = self.state.level + 1
          local even = self.state.level % 2 == 0
          world.change_scene(even and "scenes/cave.scene" or "scenes/main.scene")
        end
      end
      return Game""")
    (project / "scripts/twin.lua").write_text("""
      return { state = { twin = no_entity },
        on_create = function(self) assert(self.state.twin.parent == self.entity) end }""")
    twin = {"Script": {"source": "scripts/twin.lua", "state": {"twin": "Small"}}}
    body = {"Collider": {}, "RigidBody": {}, "Transform": {"position": [0, 9, 0]}}
    pair = [{"name": "Big", "components": twin | body}, {"name": "Small", "parent": "Big"}]
    write_resource(project / "prefabs/pair.prefab", "prefab", pair)
    write_resource(project / "scenes/cave.scene", "scene", [{"name": "Rock", "components": body}])
    game = {"Persistent": {}, "Script": {"source": "scripts/game.lua"}}
    write_scene(project, [*ENTITIES, {"name": "Game", "components": game}])

    replay = project / "run.replay"
    run = orrery_json(
        "run", project, "--headless", "--ticks", 55, "--sync-test", "--record", replay
    )
    assert orrery_json("replay", project, replay)["hash"] == run["hash"]
    with Batch(project) as batch:
        batch("sim.step", ticks=25)
        assert batch("observe", name="Rock")["total"] == 1
        batch("world.save")
        assert batch("sim.step", ticks=30)["hash"] == run["hash"]
        assert batch("entity.get", entity="Game")["components"]["Script"]["state"] == {"level": 3}
        batch("sim.rewind", tick=12)
        assert batch("sim.step", ticks=43)["hash"] == run["hash"]
        batch("world.load")
        assert batch("sim.step", ticks=30)["hash"] == run["hash"]
