"""Height maps, brushes and their history, through commands and scripts."""

import json
import struct
from array import array

import pytest
from PIL import Image

from tests.support.flat import Game, playing

HILLS = {"size": 128, "resolution": 128, "noise": {"height": 8, "wavelength": 40}}
LAYERS = [{}, {"slopes": [0.7, 1.6]}, {"automatic": False}]


def height(game, x, z, **more):
    return game("terrain.sample", at=[x, z], **more)["height"]


def ray_height(game, x, z):
    hits = game("physics.raycast", origin=[x, 2000, z], direction=[0, -1, 0], distance=3000)
    return hits["hits"][0]["point"][1]


def write_png(path, side, values):
    levels = array("H", (round(value * 65535) for value in values))
    Image.frombytes("I;16", (side, side), levels.tobytes()).save(path)


def write_exr(path, side, values):
    """One channel of floats, not compressed."""
    window = struct.pack("<4i", 0, 0, side - 1, side - 1)
    attributes = [
        ("channels", "chlist", b"Y\0" + struct.pack("<4i", 2, 0, 1, 1) + b"\0"),
        ("compression", "compression", b"\0"),
        ("dataWindow", "box2i", window),
        ("displayWindow", "box2i", window),
        ("lineOrder", "lineOrder", b"\0"),
        ("pixelAspectRatio", "float", struct.pack("<f", 1)),
        ("screenWindowCenter", "v2f", bytes(8)),
        ("screenWindowWidth", "float", struct.pack("<f", 1)),
    ]
    head = b"v/1\x01\x02\0\0\0"
    for name, kind, value in attributes:
        head += f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value
    rows = [
        struct.pack(f"<2i{side}f", y, 4 * side, *values[y * side : (y + 1) * side])
        for y in range(side)
    ]
    starts = (len(head) + 1 + 8 * side + y * len(rows[0]) for y in range(side))
    path.write_bytes(head + b"\0" + struct.pack(f"<{side}Q", *starts) + b"".join(rows))


@pytest.mark.parametrize(("name", "write"), [("map.png", write_png), ("map.exr", write_exr)])
def test_a_height_map_keeps_its_precision(project, name, write):
    # Steps that neither 8 bits nor a half float could tell apart.
    write(project / name, 33, [(40000 + x + 3 * z) / 65535 for z in range(33) for x in range(33)])
    land = {"size": 32, "resolution": 32, "source": name, "height": 655.35}
    field = {"shape": "height_field", "source": name, "half_extents": [16, 1, 16], "height": 655.35}
    beside = {"Transform": {"position": [100, 0, 0]}, "Collider": field}
    with playing(project, Land={"Terrain": land}, Field=beside) as game:
        for x, z in [(0, 0), (1, 0), (0, 1), (17, 5), (31, 31)]:
            wanted = pytest.approx(400 + (x + 3 * z) / 100, abs=0.002)
            assert height(game, x - 16, z - 16) == wanted
            assert ray_height(game, x + 84.01, z - 15.99) == wanted


def test_a_height_map_that_changes_on_disk_reaches_the_collider(project):
    write_png(project / "map.png", 2, [0.2] * 4)
    with playing(project, Land={"Terrain": {"source": "map.png", "height": 10}}) as game:
        game("sim.step", ticks=2)
        assert ray_height(game, 3, 4) == pytest.approx(2, abs=0.002)
        write_png(project / "map.png", 2, [0.6] * 4)
        game("asset.reload")
        assert ray_height(game, 3, 4) == height(game, 3, 4) == pytest.approx(6, abs=0.002)


def test_each_brush_does_its_work_within_its_radius(project):
    with playing(project, Land={"Terrain": HILLS | {"layers": LAYERS}}) as game:
        middle, outside = height(game, 0, 0), height(game, 11, 0)
        assert game("terrain.brush", mode="raise", at=[0, 0], radius=10, strength=3)["changed"] == 4
        assert height(game, 0, 0) == pytest.approx(middle + 3, abs=1e-4)
        assert height(game, 11, 0) == outside
        game("terrain.brush", mode="lower", at=[0, 0], radius=10, strength=3)
        assert game.get("Land", "Terrain")["sculpted"] == []

        game("terrain.brush", mode="flatten", at=[-20, 0], to=[20, 0], height=5, hardness=1)
        assert {height(game, x, z) for x in (-20, 0.3, 19) for z in (-3, 2.7)} == {5}
        game("terrain.brush", at=[0, 0], radius=1, strength=9)
        assert game("terrain.sample", at=[0.7, 0.2])["layer"] == 1
        game("terrain.brush", mode="smooth", at=[0, 0], radius=4)
        assert height(game, 0, 0) == pytest.approx(6, abs=0.01)

        game("terrain.brush", mode="paint", at=[10, 0], layer=2, strength=0.6, hardness=1, radius=3)
        assert game("terrain.sample", at=[10, 0])["layers"] == pytest.approx([0.4, 0, 0.6, 0])
        game("terrain.brush", mode="unpaint", at=[10, 0], hardness=1)
        assert game.get("Land", "Terrain")["painted"] == []

        hit = game("terrain.raycast", origin=[12, 9, 0], direction=[3, -4, 0])
        assert (hit["distance"], hit["point"]) == (pytest.approx(5), pytest.approx([15, 5, 0]))
        assert game("terrain.sample", at=[65, 0])["entity"] is None
        assert game("terrain.brush", at=[500, 0])["changed"] == 0


def test_a_brush_across_two_terrains_leaves_them_joined(project):
    east = {"Transform": {"position": [256, 0, 0]}, "Terrain": {}}
    with playing(project, West={"Terrain": {}}, East=east) as game:
        game("terrain.brush", at=[125, 0], radius=20, strength=5)
        assert height(game, 128, 3, entity="West") == height(game, 128, 3, entity="East") > 4


def test_edits_are_undone_and_saved_compactly(project):
    with playing(project, Land={"Terrain": HILLS | {"layers": LAYERS}}) as game:
        game.spawn("Trees", parent="Land", Foliage={})
        plain = game("sim.hash")["hash"]
        game("terrain.brush", at=[0, 0], radius=30, strength=6)
        game("undo")
        assert game("sim.hash")["hash"] == plain
        game("redo")
        game("terrain.brush", mode="paint", at=[5, 5], layer=2)
        game("foliage.paint", entity="Trees", mode="clear", at=[5, 5])
        game("scene.save")
        edited = game.get("Land", "Terrain"), game.get("Trees", "Foliage"), height(game, 1.5, 2.5)
    # About 2,800 points were raised.
    assert len(json.dumps(edited[0]["sculpted"])) < 5000
    assert edited[0]["painted"]
    assert edited[1]["painted"]
    with Game(project) as game:
        assert game.get("Land", "Terrain") == edited[0]
        assert game.get("Trees", "Foliage") == edited[1]
        assert height(game, 1.5, 2.5) == edited[2]


def test_a_script_digs_and_that_survives_fork_rewind_and_a_saved_game(project):
    (project / "dig.lua").write_text("""
        local Dig = { state = { ground = 0, up = 0, layer = -1, beyond = true } }
        function Dig:fixed_update()
          world.call("terrain.brush", { mode = "lower", at = vec2(0, 0), strength = 0.03125 })
          self.state.ground, self.state.up = terrain.height(0, 0), terrain.normal(50, 0).y
          self.state.layer, self.state.beyond = terrain.layer(0, 0), terrain.height(900, 0) ~= nil
        end
        return Dig""")
    crate = {"Transform": {"position": [0, 0.5, 0]}, "RigidBody": {}, "Collider": {}}
    land = {"Terrain": {}, "Script": {"source": "dig.lua"}}
    with playing(project, Land=land, Crate=crate) as game:
        game("sim.step", ticks=32)
        game("world.fork", name="other")
        game("world.save", path="saves/half.save")
        end = game("sim.step", ticks=32)["hash"]
        state = game.get("Land", "Script")["state"]
        assert state == {"ground": -2, "up": 1, "layer": 0, "beyond": False}
        assert game.place("Crate")[1] == pytest.approx(-1.4, abs=0.15)
        assert height(game, 0, 0, world="other") == -1
        assert game("sim.step", ticks=32, world="other")["hash"] == end
        game("sim.rewind", tick=16)
        assert height(game, 0, 0) == -0.5
        assert ray_height(game, 2, 0) == pytest.approx(height(game, 2, 0), abs=0.001)
        assert game("sim.step", ticks=48)["hash"] == end
        game("world.load", path="saves/half.save")
        assert game("sim.step", ticks=32)["hash"] == end
        game("sim.stop")
        assert height(game, 0, 0) == 0


def test_bad_input_is_refused_and_changes_nothing(project):
    def setting(**components):
        return "entity.set", {"entity": "Land", "components": components}

    damaged = [{"x": 1, "z": 2, "data": "AAAA"}]
    cases = [
        (setting(Terrain={"resolution": 100}), "invalid_terrain", "power of two"),
        (setting(Terrain={"layers": [{}] * 5}), "invalid_terrain", "5 layers"),
        (setting(Terrain={"source": "builtin:cube"}), "invalid_terrain", "no image"),
        (setting(Terrain={"source": "lost.png"}), "missing_file", "lost.png"),
        (setting(Terrain={"sculpted": damaged}), "invalid_terrain", "[1, 2] is damaged"),
        (setting(Foliage={"scales": [2, 1]}), "out_of_range", "Foliage.scales"),
        (setting(Foliage={"source": ""}), "invalid_terrain", "no model"),
        (("terrain.brush", {"at": [0, 0], "mode": "paint", "layer": 2}), "out_of_range", "layer 2"),
        (("terrain.brush", {"at": [0, 0], "radius": 900}), "too_large", "900"),
        (("terrain.brush", {"at": [900, 0], "mode": "flatten"}), "no_terrain", "900"),
        (("terrain.brush", {"at": [0, 0], "entity": "Eye"}), "no_terrain", "Eye"),
        (("foliage.paint", {"at": [0, 0], "entity": "Land"}), "no_foliage", "Land"),
        (("foliage.paint", {"at": [0, 0], "entity": "Stray"}), "no_terrain", "Stray"),
        (
            ("terrain.raycast", {"origin": [0, 9, 0], "direction": [0] * 3}),
            "out_of_range",
            "length",
        ),
    ]
    with playing(project, Land={"Terrain": HILLS}, Stray={"Foliage": {}}) as game:
        before = game("sim.hash")["hash"]
        for (method, params), code, words in cases:
            error = game.error(method, **params)
            assert (error["code"], words in error["message"]) == (code, True), error
            assert error["hint"]
            assert game("sim.hash")["hash"] == before
        game.set("Land", Terrain={"physics_layer": "mud"})
        assert game.error("sim.step")["code"] == "unknown_layer"
