"""A closed, ribbed, skinned column that sways, which the modelling commands cannot make."""

import json
import math
import struct
from pathlib import Path
from typing import Any

RINGS, AROUND, JOINTS, KEYS = 96, 48, 8, 24
HEIGHT = 2.4
SECONDS = 4
LINK = HEIGHT / JOINTS


def point(ring: float, step: float) -> tuple[float, float, float]:
    part = ring / RINGS
    angle = 2 * math.pi * step / AROUND
    taper = max(min(8 * part, 1) * (1 - part), 0) ** 0.6
    radius = 0.36 * taper * (1 + 0.13 * math.sin(6 * angle + 14 * part))
    return (radius * math.sin(angle), HEIGHT * part, radius * math.cos(angle))


def normal(ring: float, step: float) -> list[float]:
    ring = min(max(ring, 0.6), RINGS - 0.6)
    a = [p - q for p, q in zip(point(ring, step + 0.5), point(ring, step - 0.5), strict=True)]
    b = [p - q for p, q in zip(point(ring + 0.5, step), point(ring - 0.5, step), strict=True)]
    cross = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
    return [part / math.hypot(*cross) for part in cross]


def sway(joint: int, key: int) -> list[float]:
    phase = 2 * math.pi * key / KEYS - 0.8 * joint
    x, z = 0.05 * math.cos(phase), 0.13 * math.sin(phase)
    return [x, 0, z, math.sqrt(1 - x * x - z * z)]


class Buffer:
    def __init__(self) -> None:
        self.data = b""
        self.views: list[dict[str, Any]] = []
        self.accessors: list[dict[str, Any]] = []

    def add(self, code: str, rows: list[list[Any]], **more: object) -> int:
        kind = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(rows[0])]
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        self.accessors.append(
            {
                "bufferView": len(self.accessors),
                "count": len(rows),
                "type": kind,
                "componentType": {"B": 5121, "H": 5123, "f": 5126}[code],
                **more,
            }
        )
        return len(self.accessors) - 1


def add_mesh(buffer: Buffer) -> dict[str, Any]:
    grid = [(ring, step) for ring in range(RINGS + 1) for step in range(AROUND)]
    points = [list(point(*at)) for at in grid]
    reaches = [min(max(y / LINK - 0.5, 0), JOINTS - 1.001) for _, y, _ in points]
    corners = []
    for ring, step in grid[:-AROUND]:
        own, next_one = ring * AROUND + step, ring * AROUND + (step + 1) % AROUND
        corners += [own, next_one, own + AROUND, own + AROUND, next_one, next_one + AROUND]
    shares = [round(255 * (reach % 1)) for reach in reaches]
    axes = list(zip(*points, strict=True))
    attributes = {
        "POSITION": buffer.add("f", points, min=list(map(min, axes)), max=list(map(max, axes))),
        "NORMAL": buffer.add("f", [normal(*at) for at in grid]),
        "JOINTS_0": buffer.add("B", [[int(reach), int(reach) + 1, 0, 0] for reach in reaches]),
        "WEIGHTS_0": buffer.add(
            "B", [[255 - share, share, 0, 0] for share in shares], normalized=True
        ),
    }
    indices = buffer.add("H", [[corner] for corner in corners])
    return {"primitives": [{"attributes": attributes, "indices": indices, "material": 0}]}


def write_serpent(path: Path) -> None:
    buffer = Buffer()
    joints = range(JOINTS)
    times = buffer.add(
        "f", [[SECONDS * key / KEYS] for key in range(KEYS + 1)], min=[0], max=[SECONDS]
    )
    binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -LINK * joint, 0, 1] for joint in joints]
    nodes: list[dict[str, Any]] = [
        {
            "name": f"Link {joint}",
            "translation": [0, LINK if joint else 0, 0],
            "children": [joint + 1],
        }
        for joint in joints
    ]
    del nodes[-1]["children"]
    document = {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_materials_clearcoat"],
        "scenes": [{"nodes": [0, JOINTS]}],
        "nodes": [*nodes, {"name": "Skin", "mesh": 0, "skin": 0}],
        "meshes": [add_mesh(buffer)],
        "materials": [
            {
                "pbrMetallicRoughness": {
                    "baseColorFactor": [0.03, 0.32, 0.24, 1],
                    "metallicFactor": 0,
                    "roughnessFactor": 0.6,
                },
                "extensions": {
                    "KHR_materials_clearcoat": {
                        "clearcoatFactor": 1,
                        "clearcoatRoughnessFactor": 0.15,
                    }
                },
            }
        ],
        "skins": [{"joints": list(joints), "inverseBindMatrices": buffer.add("f", binds)}],
        "animations": [
            {
                "name": "Sway",
                "samplers": [
                    {
                        "input": times,
                        "output": buffer.add("f", [sway(joint, key) for key in range(KEYS + 1)]),
                    }
                    for joint in joints
                ],
                "channels": [
                    {"sampler": joint, "target": {"node": joint, "path": "rotation"}}
                    for joint in joints
                ],
            }
        ],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = (
        struct.pack("<I4s", len(text), b"JSON")
        + text
        + struct.pack("<I4s", len(buffer.data), b"BIN\0")
        + buffer.data
    )
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
