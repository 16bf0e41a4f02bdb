"""Meshes with vertex colours, and their encoding as binary glTF."""

import json
import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .grids import Rgb, times

type Vec = tuple[float, float, float]

UP = (0.0, 1.0, 0.0)


def add(*vectors: Vec) -> Vec:
    return (sum(v[0] for v in vectors), sum(v[1] for v in vectors), sum(v[2] for v in vectors))


def unit(v: Vec) -> Vec:
    return times(v, 1 / (math.hypot(*v) or 1))


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def around(angle: float, radius: float = 1, y: float = 0) -> Vec:
    """Anticlockwise from above."""
    return (radius * math.cos(angle), y, -radius * math.sin(angle))


class Corner(NamedTuple):
    position: Vec
    normal: Vec
    color: Rgb
    uv: tuple[float, float] = (0, 0)


@dataclass
class Shape:
    """Three corners for each triangle. Cards are cut out by the model's one texture."""

    solid: list[Corner] = field(default_factory=list)
    cards: list[Corner] = field(default_factory=list)

    def quad(self, a: Corner, b: Corner, c: Corner, d: Corner, card: bool = False) -> None:
        (self.cards if card else self.solid).extend((a, b, c, a, c, d))

    def limb(self, start: Vec, end: Vec, radii: tuple[float, float], color: Rgb, sides: int) -> None:
        def corner(side: int, top: bool) -> Corner:
            out = around(side * math.tau / sides)
            return Corner(add(end if top else start, times(out, radii[top])), out, color)

        for side in range(sides):
            low, high = (corner(side, False), corner(side + 1, False)), corner(side + 1, True)
            self.quad(*low, high, corner(side, True))


def ball(divisions: int) -> list[Vec]:
    """The corners of an icosphere's triangles."""
    ring = [around(k * math.tau / 10, 0.894, 0.447 if k % 2 else -0.447) for k in range(12)]
    points: list[Vec] = []
    for k in range(10):
        a, b, c = ring[k : k + 3]
        points += (a, b, c, a, c, UP) if k % 2 else (a, c, b, c, a, (0, -1, 0))
    for _ in range(divisions):
        corners, points = points, []
        for a, b, c in zip(corners[::3], corners[1::3], corners[2::3], strict=True):
            ab, bc, ca = unit(add(a, b)), unit(add(b, c)), unit(add(c, a))
            points += (a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca)
    return points


class Document:
    def __init__(self) -> None:
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}, "scene": 0}
        self.buffer = bytearray()

    def append(self, kind: str, item: dict[str, Any]) -> int:
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, data: bytes) -> int:
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)}
        self.buffer += data + bytes(-len(data) % 4)
        return self.append("bufferViews", view)

    def accessor(self, rows: Sequence[Sequence[float]], code: str = "f") -> int:
        layout = struct.Struct(f"<{len(rows[0])}{code}")
        data = b"".join(layout.pack(*row) for row in rows)
        columns = list(zip(*layout.iter_unpack(data), strict=True))
        accessor = {
            "bufferView": self.view(data),
            "componentType": 5126 if code == "f" else 5123,
            "type": f"VEC{len(columns)}" if len(columns) > 1 else "SCALAR",
            "count": len(rows),
            "min": [min(column) for column in columns],
            "max": [max(column) for column in columns],
        }
        return self.append("accessors", accessor)

    def primitive(self, corners: list[Corner], material: int) -> dict[str, Any]:
        numbers: dict[Corner, int] = {}
        indices = [[numbers.setdefault(corner, len(numbers))] for corner in corners]
        attributes = {
            "POSITION": self.accessor([corner.position for corner in numbers]),
            "NORMAL": self.accessor([unit(corner.normal) for corner in numbers]),
            "COLOR_0": self.accessor([[min(p, 1) for p in corner.color] for corner in numbers]),
        }
        if material:
            attributes["TEXCOORD_0"] = self.accessor([corner.uv for corner in numbers])
        return {
            "attributes": attributes,
            "indices": self.accessor(indices, "H"),
            "material": material,
        }


def encode_glb(shapes: Sequence[Shape], png: bytes = b"", thin: bool = False) -> bytes:
    """A mesh for each shape. Only the first has a node. `thin` shows both sides of the solids."""
    document = Document()
    matt = {"metallicFactor": 0, "roughnessFactor": 1}
    document.append("materials", {"pbrMetallicRoughness": matt, "doubleSided": thin})
    if png:
        image = document.append("images", {"bufferView": document.view(png), "mimeType": "image/png"})
        texture = {"baseColorTexture": {"index": document.append("textures", {"source": image})}}
        cut_out = {"doubleSided": True, "alphaMode": "MASK"}
        document.append("materials", {"pbrMetallicRoughness": matt | texture} | cut_out)
    for shape in shapes:
        parts = enumerate((shape.solid, shape.cards))
        primitives = [document.primitive(corners, number) for number, corners in parts if corners]
        document.append("meshes", {"primitives": primitives})
    document.append("scenes", {"nodes": [document.append("nodes", {"mesh": 0})]})
    document.append("buffers", {"byteLength": len(document.buffer)})
    text = json.dumps(document.json, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(document.buffer), b"BIN") + document.buffer
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
