"""The animated glTF samples play as their keys say. This reads the keys with its own code."""

import json
import math
import os
import shutil
import struct
from pathlib import Path

import pytest
from PIL import ImageChops

from tests.support.flat import Game
from tests.support.programs import orrery

DATA = Path(os.environ.get("ORRERY_TEST_DATA", "")) / "gltf"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="ORRERY_TEST_DATA is not set")
FIELDS = {"translation": "position", "rotation": "rotation", "scale": "scale"}


@pytest.fixture
def game(tmp_path):
    orrery("new", tmp_path / "p")
    for name in (
        "InterpolationTest",
        "AnimatedMorphCube",
        "Fox",
        "RiggedSimple",
        "SimpleSkin",
        "SimpleMorph",
    ):
        shutil.copytree(DATA / name, tmp_path / "p" / name, copy_function=shutil.copyfile)
        (tmp_path / "p" / name).chmod(0o755)
    with Game(tmp_path / "p") as started:
        yield started


def read_glb(path):
    data = path.read_bytes()
    size = struct.unpack_from("<I", data, 12)[0]
    document = json.loads(data[20 : 20 + size])

    def rows(index):
        accessor = document["accessors"][index]
        view = document["bufferViews"][accessor["bufferView"]]
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        start = 28 + size + view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        return list(
            struct.iter_unpack(f"<{width}f", data[start : start + 4 * width * accessor["count"]])
        )

    return document, rows


def by_the_specification(kind, times, values, time):
    key = max(index for index, (at,) in enumerate(times[:-1]) if at <= time)
    span = times[key + 1][0] - times[key][0]
    t = (time - times[key][0]) / span
    if kind == "STEP":
        return values[key]
    if kind == "CUBICSPLINE":
        shares = (
            2 * t**3 - 3 * t**2 + 1,
            span * (t**3 - 2 * t**2 + t),
            span * (t**3 - t**2),
            3 * t**2 - 2 * t**3,
        )
        mixed = values[3 * key + 1 : 3 * key + 5]
    else:
        shares, mixed = (1 - t, t), values[key : key + 2]
        if len(values[0]) == 4:
            angle = math.acos(min(math.sumprod(*mixed), 1)) or 1e-9
            shares = [math.sin(share * angle) for share in shares]
    value = [math.sumprod(shares, column) for column in zip(*mixed, strict=True)]
    return [part / math.hypot(*value) for part in value] if len(value) == 4 else value


def test_step_linear_and_cubic_keys_of_each_channel(game):
    source = "InterpolationTest/InterpolationTest.glb"
    document, rows = read_glb(DATA / source)
    game.spawn("Cubes", Model={"source": source}, Animator={})
    seen = set()
    for animation in document["animations"]:
        sampler, target = animation["samplers"][0], animation["channels"][0]["target"]
        seen.add((sampler["interpolation"], target["path"]))
        game("animation.play", entity="Cubes", name=animation["name"], fade=0, restart=True)
        for tick in range(13, 100, 13):
            game("sim.step", ticks=13)
            keys = rows(sampler["input"]), rows(sampler["output"])
            expected = by_the_specification(sampler["interpolation"], *keys, tick / 60)
            actual = game.get(document["nodes"][target["node"]]["name"], "Transform")
            assert actual[FIELDS[target["path"]]] == pytest.approx(expected, abs=1e-4)
    assert len(seen) == 9


def test_the_foxs_joints_follow_its_keys(game):
    document, rows = read_glb(DATA / "Fox/Fox.glb")
    run = next(it for it in document["animations"] if it["name"] == "Run")
    nodes = document["nodes"]
    for channel in run["channels"]:
        sampler = run["samplers"][channel["sampler"]]
        keys = rows(sampler["input"]), rows(sampler["output"])
        nodes[channel["target"]["node"]][channel["target"]["path"]] = by_the_specification(
            "LINEAR", *keys, 0.35
        )

    def cross(a, b):
        return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]

    def placed(index, point):
        *axis, w = nodes[index].get("rotation", (0, 0, 0, 1))
        turn = [2 * part for part in cross(axis, point)]
        parts = zip(
            point, turn, cross(axis, turn), nodes[index].get("translation", (0, 0, 0)), strict=True
        )
        point = [p + w * t + c + o for p, t, c, o in parts]
        parents = [at for at, node in enumerate(nodes) if index in node.get("children", [])]
        return placed(parents[0], point) if parents else point

    game.spawn("Fox", Model={"source": "Fox/Fox.glb"}, Animator={"clip": "Run"})
    game("sim.step", ticks=21)
    for index in document["skins"][0]["joints"]:
        actual = game("animation.joint", entity="Fox", joint=nodes[index]["name"])["position"]
        assert actual == pytest.approx(placed(index, [0, 0, 0]), abs=0.02)  # It is 155 long.


@pytest.mark.parametrize(
    ("source", "clip", "ticks"),
    [
        ("Fox/Fox.glb", "Walk", 20),
        ("RiggedSimple/RiggedSimple.glb", "", 60),
        ("SimpleSkin/SimpleSkin.gltf", "", 60),
        ("SimpleMorph/SimpleMorph.gltf", "", 100),
        ("AnimatedMorphCube/AnimatedMorphCube.gltf", "", 100),
    ],
)
def test_each_moves_alike_with_and_without_compute_and_rewinds(game, source, clip, ticks):
    game.spawn("It", Model={"source": source}, Animator={"clip": clip})
    game.spawn("Backdrop", Environment={"background": "flat", "flat_color": [0, 0, 0, 1]})
    game("camera.frame", entity="It", aspect=1)

    def covered(quality):
        return game.shoot((96, 96), quality=quality).convert("L").point(lambda it: 255 * (it > 12))

    def differing(a, b):
        return ImageChops.difference(a, b).histogram()[255]

    game("sim.step")
    start = covered("low")
    game("sim.step", ticks=ticks)
    assert differing(start, covered("low")) > 60
    assert differing(covered("compatibility"), covered("low")) < 8
    game("sim.rewind", tick=1)
    assert differing(start, covered("low")) == 0
