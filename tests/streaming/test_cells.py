"""A scene that is split into cells, baked, played, saved and exported."""

import json

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.support.exports import play, quick_export
from tests.support.flat import write_resource
from tests.support.programs import Batch, orrery, orrery_json

DEER = """\
local Deer = { state = { age = 0, births = 0, rings = 0, pace = 0 } }
function Deer:on_create()
  self.state.births = self.state.births + 1
  self:after(1, "ring")
end
function Deer:ring() self.state.rings = self.state.rings + 1 end
function Deer:fixed_update(dt)
  self.state.age = self.state.age + 1
  self.entity.Transform.position = self.entity.Transform.position + vec3(self.state.pace, 0, 0)
end
function Deer:on_destroy() world.spawn{ name = "Bones" } end
return Deer
"""
HERO = """\
local Hero = { state = { loads = 0, far = false } }
function Hero:on_events(events)
  for _, event in ipairs(events) do
    if event.type == "CellChanged" and event.state == "loaded" then
      self.state.loads = self.state.loads + 1
    elseif event.name == "prepare" then
      cells.pin(vec3(70, 0, 10), true)
    end
  end
end
function Hero:fixed_update(dt) self.state.far = cells.loaded(vec3(70, 0, 10)) end
return Hero
"""


def entity(name, position, scale=(1, 1, 1), **components):
    place = {"Transform": {"position": position, "scale": scale}}
    return {"name": name, "components": place | components}


def make_land(folder):
    """Four cells of 20 m in a row, each with a ball and a box. The first has a deer."""
    project = folder / "é land"
    orrery("new", project)
    (project / "deer.lua").write_text(DEER)
    (project / "hero.lua").write_text(HERO)
    (project / "antlers.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    Image.new("RGB", (8, 8), (30, 60, 220)).save(project / "blue.png")
    write_resource(project / "blue.material", "material", color_texture="blue.png")
    deer = {"Model": {"source": "antlers.obj"}, "Script": {"source": "deer.lua"}}
    write_resource(project / "deer.prefab", "prefab", entities=[{"components": deer}])
    entities = [
        entity("Hero", [5, 1, 10], CellAnchor={}, Camera={}, Script={"source": "hero.lua"}),
        entity("Ground", [40, -0.5, 10], [200, 1, 200], MeshRenderer={}),
        entity("Deer", [10, 0, 10], Prefab={"source": "deer.prefab"}),
    ]
    for column in range(4):
        ball = {"mesh": "builtin:sphere", "color": [0.8, 0.1, 0.1]}
        box = {"MeshRenderer": {"material": "blue.material"}, "Collider": {}}
        entities.append(
            entity(f"Ball{column}", [20 * column + 5, 4, 5], [8] * 3, MeshRenderer=ball)
        )
        entities.append(entity(f"Box{column}", [20 * column + 14, 3, 5], [6] * 3, **box))
    write_resource(project / "scenes/main.scene", "scene", entities=entities)
    return project


def split(game):
    reply = game("cells.split", path="world/land.cells", size=20)
    radii = {"load_radius": 4, "unload_radius": 8}
    game("entity.set", entity="Cells", components={"CellGrid": radii})
    return reply


@pytest.fixture
def project(tmp_path):
    return make_land(tmp_path)


@pytest.fixture
def game(project):
    with Batch(project) as session:
        yield session


def names(game):
    return {each["name"] for each in game("entity.query", limit=1000)["entities"]}


def state(game, name, **more):
    return game("entity.get", entity=name, **more)["components"]["Script"]["state"]


def go(game, x, ticks=3, **more):
    game("entity.set", entity="Hero", components={"Transform": {"position": [x, 1, 10]}}, **more)
    return game("sim.step", ticks=ticks, **more)


def test_splitting_moves_scenery_and_leaves_what_must_stay(project, game):
    joint = {"RigidBody": {}, "Joint": {"other": "Box3"}}
    game("entity.set", entity="Box2", components=joint)
    reply = split(game)
    assert (reply["cells"], reply["moved"]) == (4, 7)
    assert [each["name"] for each in reply["stayed"]] == ["Ground", "Box2", "Box3"]
    assert names(game) == {"Hero", "Ground", "Cells", "Box2", "Box3"}

    game("entity.spawn", **entity("Late", [25, 0, 5], MeshRenderer={}))
    assert game("cells.split")["moved"] == 1
    cell = json.loads((project / "world/land/1_0.scene").read_text())
    assert [each["name"] for each in cell["entities"]] == ["Ball1", "Box1", "Late"]
    assert game.reply("cells.split", size=50)["error"]["code"] == "conflicting_fields"
    game("scene.save")
    assert orrery_json("check", project)["valid"]


def test_a_second_split_takes_only_what_it_moves(game):
    split(game)
    for name in ("Gone", "Before"):
        game("entity.spawn", **entity(name, [0, 0, 0]))
    game("entity.spawn", **entity("Late", [300, 0, 5], MeshRenderer={}))
    game("entity.spawn", **entity("After", [0, 0, 0]))
    game("entity.despawn", entity="Gone")
    assert game("cells.split")["moved"] == 1
    assert names(game) == {"Hero", "Ground", "Cells", "Before", "After"}


def test_a_script_sleeps_with_its_cell_through_fork_save_and_rewind(game):
    split(game)
    game("sim.step", ticks=10)
    asleep = go(game, 70, ticks=100)
    assert "Deer" not in names(game)
    assert 0 < game("cells.status")["kept_bytes"] < 600
    game("world.fork", name="copy")
    game("world.save", path="saves/a.save")
    awake = go(game, 5)
    assert state(game, "Deer") == {"age": 13, "births": 1, "rings": 1, "pace": 0}
    assert "Bones" not in names(game)
    assert go(game, 5, world="copy")["hash"] == awake["hash"]
    assert game("sim.rewind", tick=109)["tick"] == 109
    assert game("sim.step")["hash"] == asleep["hash"]
    game("world.load", path="saves/a.save")
    assert go(game, 5)["hash"] == awake["hash"]
    game("entity.despawn", entity="Deer")
    assert "Bones" in names(game)


def test_a_herd_that_walks_out_of_reach_waits_there(game):
    split(game)
    game("sim.step")
    game("entity.set", entity="Deer", components={"Script": {"state": {"pace": 1}}})
    game("sim.step", ticks=40)
    assert "Deer" not in names(game)
    go(game, 30, ticks=1)
    assert game("entity.get", entity="Deer")["world_position"][0] == 21


def test_scripts_hear_of_cells_and_pin_them(game):
    split(game)
    game("sim.step")
    assert state(game, "Hero") == {"loads": 1, "far": False}
    game("event.send", name="prepare")
    game("sim.step", ticks=2)
    assert state(game, "Hero") == {"loads": 2, "far": True}


def test_proxies_look_like_their_cells_and_go_stale_with_them(project, game):
    def shoot():
        view = {"position": [50, 15, 60], "look_at": [50, 0, 5], "size": [160, 90]}
        return Image.open(game("view.screenshot", path="a.png", **view)["path"]).convert("RGB")

    def distance(a, b):
        return max(ImageStat.Stat(ImageChops.difference(a, b)).rms)

    def stale():
        return [cell["column"] for cell in game("cells.stale")["cells"]]

    whole = shoot()
    split(game)
    assert stale() == [0, 1, 2, 3]
    assert distance(shoot(), whole) > 15
    baked = game("cells.bake", triangles=200)
    assert baked["proxies"] == 4
    assert baked["triangles"] <= 800
    assert distance(shoot(), whole) < 5
    game("sim.step")
    assert distance(shoot(), whole) < 5
    assert stale() == []
    path = project / "world/land/2_0.scene"
    path.write_text(path.read_text().replace("Ball2", "Renamed"))
    assert stale() == []
    path.write_text(path.read_text().replace("builtin:sphere", "builtin:cone"))
    assert stale() == [2]
    Image.new("RGB", (8, 8), "green").save(project / "blue.png")
    assert stale() == [0, 1, 2, 3]


def test_a_missing_cell_fails_the_check_but_not_the_game(project, game):
    split(game)
    game("scene.save")
    (project / "world/land/0_0.scene").unlink()
    assert "0_0.scene" in str(orrery_json("check", project, status=1))
    log = orrery("run", project, "--headless", "--ticks", 30).stderr
    assert log.count("cell 0,0 is left out") == 1
    assert "0_0.scene" in log


def test_an_export_has_the_cells_and_their_proxies(project, game, tmp_path):
    split(game)
    game("cells.bake")
    game("scene.save")
    wanted = orrery_json("run", project, "--headless", "--ticks", 20, "--sync-test")["hash"]
    quick_export(project, tmp_path / "out")
    played = play(tmp_path / "out", 20, "--screenshot", tmp_path / "a.png", "--size", "32x32")
    assert played["hash"] == wanted
    assert "[streaming]" not in played["log"]
    assert "proxies" not in played["log"]


def test_an_animator_goes_on_from_where_it_slept(project, game):
    keys = [{"time": 0, "value": 0}, {"time": 1, "value": 60}]
    write_resource(
        project / "glow.clip", "clip", tracks=[{"field": "PointLight.intensity", "keys": keys}]
    )
    game(
        "entity.spawn", **entity("Lamp", [8, 0, 8], PointLight={}, Animator={"source": "glow.clip"})
    )
    split(game)
    game("sim.step", ticks=20)
    go(game, 70, ticks=17)
    go(game, 5, ticks=5)
    lamp = game("entity.get", entity="Lamp")["components"]["PointLight"]
    assert lamp["intensity"] == pytest.approx(25, abs=1)
