"""Exported shapes, as Khronos's validator and the engine's own importer read them."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.support.programs import Batch

KINDS = ["box", "sphere", "cylinder", "cone", "torus", "stairs", "arch"]


def build_scene(game, project):
    tiles = Image.new("RGB", (8, 8), (200, 60, 30))
    tiles.paste((30, 60, 200), (0, 0, 4, 4))
    tiles.save(project / "tiles.png")
    tiles.save(project / "tiles.webp")
    Image.new("RGB", (8, 8), (128, 128, 255)).save(project / "bumps.jpg")
    textures = {"color_texture": "tiles.png", "normal_texture": "bumps.jpg"}
    game("material.set", path="tiles.material", fields={**textures, "tiling": [2, 3]})
    game("material.set", path="odd.material", fields={"occlusion_texture": "tiles.webp"})
    tiled = {"MeshRenderer": {"material": "tiles.material"}}
    game("entity.spawn", name="Row é", components={"Transform": {"scale": [-1, 1.5, 1]}})
    for place, kind in enumerate(KINDS):
        game(
            "shape.create",
            name=kind,
            parent="Row é",
            position=[place * 1.3 - 4, 0, 0],
            rotation=[0, 0.2588190, 0, 0.9659258],
            shape={"kind": kind},
            components=tiled,
        )
    glass = {"transmission": 1, "ior": 1.3, "thickness": 1, "attenuation_color": [0.2, 0.9, 0.3, 1]}
    coats = {"clearcoat": 1, "clearcoat_texture": "tiles.png", "sheen_color": [1, 0.2, 0.9, 1]}
    for kind, fields in (("sphere", glass), ("torus", {**coats, "color": [0.1, 0.1, 0.1, 1]})):
        game("material.set", path=f"{kind}.material", fields=fields)
        game(
            "entity.set", entity=kind, components={"MeshRenderer": {"material": f"{kind}.material"}}
        )
    game("shape.bevel", entity="box", width=0.1, segments=3)
    game("shape.project_uvs", entity="cone", projection="plane", axis=[0, 0, 1])
    glowing = {"material": "odd.material", "emissive": [0, 1.5, 0], "color": [1, 1, 1, 0.5]}
    game("shape.create", name="Slab", position=[0, 2, 0], components={"MeshRenderer": glowing})
    game("shape.create", name="Bite", position=[0.4, 2.4, 0.4], shape={"kind": "sphere"})
    for modifier in (
        {"kind": "subdivide", "levels": 2},
        {"kind": "boolean", "operand": "Bite"},
        {"kind": "mirror"},
        {"kind": "array", "count": 3, "offset": [0.8, 0, 0]},
    ):
        game("shape.add_modifier", entity="Slab", modifier=modifier)
    return sum(game("shape.inspect", entity=name)["triangles"] for name in [*KINDS, "Slab"])


def validate(path):
    script = Path(__file__).with_name("validate.cjs")
    modules = {"NODE_PATH": os.environ["ORRERY_TEST_NODE_MODULES"]}
    done = subprocess.run(
        ["node", script, path], env={**os.environ, **modules}, capture_output=True, check=True
    )
    return json.loads(done.stdout)


@pytest.mark.skipif(
    "ORRERY_TEST_NODE_MODULES" not in os.environ, reason="ORRERY_TEST_NODE_MODULES is not set"
)
@pytest.mark.parametrize("name", ["shapes.glb", "shapes.gltf"])
def test_the_validator_has_no_error_and_no_warning(project, name):
    with Batch(project) as game:
        triangles = build_scene(game, project)
        reply = game("shape.export", path=name)
    assert reply["left_out"] == ["tiles.webp: glTF takes only PNG and JPEG images"]
    report = validate(project / name)
    issues = report["issues"]
    assert {issue["code"] for issue in issues["messages"]} <= {
        "UNUSED_OBJECT",
        "UNUSED_MESH_TANGENT",
    }, issues
    layers = {"ior", "transmission", "volume", "clearcoat", "sheen"}
    assert {f"KHR_materials_{layer}" for layer in layers} < set(report["info"]["extensionsUsed"])
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0)
    assert report["info"]["totalTriangleCount"] == reply["triangles"] == triangles


def test_an_export_imports_again_and_looks_the_same(project):
    def picture():
        shot = game("view.screenshot", path="shot.png", size=[320, 180])
        return Image.open(shot["path"]).convert("RGB")

    def difference(a, b):
        return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)

    with Batch(project) as game:
        build_scene(game, project)
        before = picture()
        volume = game("shape.inspect", entity="Slab")["volume"]
        game("shape.export", path="assets/all.glb")
        for name in ("Row é", "Slab"):
            game("entity.despawn", entity=name)
        assert difference(before, picture()) > 2
        game("entity.spawn", components={"Model": {"source": "assets/all.glb"}})
        assert difference(before, picture()) < 0.2
        game("shape.convert", entity="Slab")
        again = game("shape.inspect", entity="Slab")
        assert (again["closed"], again["volume"]) == (True, pytest.approx(volume, rel=1e-5))


def test_nothing_is_written_when_there_is_nothing_to_export(project):
    with Batch(project) as game:
        assert game.reply("shape.export", path="a.glb")["error"]["code"] == "no_shape"
        game("shape.create")
        assert game.reply("shape.export", path="a.obj")["error"]["code"] == "wrong_kind"
        assert not game.reply("shape.export", path="../a.glb")["ok"]
    assert not list(project.parent.rglob("a.*"))
