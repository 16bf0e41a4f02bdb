"""orrery view and orrery asset inspect."""

import base64
import csv
import json
import os
import struct
from pathlib import Path

import pytest
from PIL import Image

from tests.support.programs import orrery, orrery_json


@pytest.fixture
def square(tmp_path):
    """A green, unlit square of 1 m that faces +Z."""
    corners = [(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]
    data = b"".join(struct.pack("<3f", x / 2, y / 2, 0) for x, y in corners)
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    green = {"pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}}
    model = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{**green, "extensions": {"KHR_materials_unlit": {}}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"uri": uri, "byteLength": len(data)}],
    }
    path = tmp_path / "a #1 é.gltf"
    path.write_text(json.dumps(model))
    return path


def test_view_obeys_the_camera_and_the_background(square, tmp_path):
    picture = tmp_path / "square.png"
    camera = ["--camera", "0,0,2", "--look-at", "0,0,0", "--fov", "0.9273"]
    flags = ["--size", "80x80", "--background", "1,0,0.2", *camera]
    orrery("view", square.name, "--screenshot", picture, *flags, cwd=tmp_path)
    with Image.open(picture) as image:
        row = [image.convert("RGB").getpixel((x, 40)) for x in range(80)]
    assert row[0] == (255, 0, 51)
    # The picture is 2 m wide at that distance.
    assert sum(green > red for red, green, _ in row) == 40


@pytest.mark.parametrize("verb", [["view", "--screenshot", "out.png"], ["asset", "inspect"]])
def test_a_truncated_or_missing_model_is_named(square, tmp_path, verb):
    square.write_text(square.read_text()[:-40])
    for name in (square.name, "none.glb"):
        said = orrery(*verb, name, status=1, cwd=tmp_path).stderr
        assert name in said
        assert "hint: " in said
    assert not (tmp_path / "out.png").exists()


@pytest.mark.skipif("ORRERY_TEST_DATA" not in os.environ, reason="ORRERY_TEST_DATA is not set")
def test_inspect_counts_every_public_model():
    data = Path(os.environ["ORRERY_TEST_DATA"])
    with (data / "expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert len(rows) > 60
    keys = ["nodes", "meshes", "materials", "animations", "skins", "triangles"]
    for row in rows:
        found = orrery_json("asset", "inspect", data / row["path"])
        assert [found[key] for key in keys] == [int(row[key]) for key in keys], row["path"]
