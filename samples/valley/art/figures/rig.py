"""A skinned mesh of lofted tubes, with its joints and clips, as binary glTF. It faces +Z."""

import json
import math
import struct
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

type Vec = tuple[float, float, float]
type Json = dict[str, Any]
# By joint: its pitch, yaw and roll. "JOINT.move" is an offset, and "morph" a weight, thrice.
type Posture = dict[str, Vec]

KEYS_A_SECOND = 30


def add(a: Vec, b: Vec, scale: float = 1) -> Vec:
    return (a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale)


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(v: Vec) -> Vec:
    return add((0, 0, 0), v, 1 / (math.hypot(*v) or 1))


def quaternion(turn: Vec) -> tuple[float, float, float, float]:
    """Rolls, then pitches, then yaws."""
    (sx, cx), (sy, cy), (sz, cz) = ((math.sin(a / 2), math.cos(a / 2)) for a in turn)
    return (
        cy * sx * cz + sy * cx * sz,
        sy * cx * cz - cy * sx * sz,
        cy * cx * sz - sy * sx * cz,
        cy * cx * cz + sy * sx * sz,
    )


@dataclass
class Ring:
    """A section of a tube. `joints` is one name, or two with a space, which share it evenly."""

    center: Vec
    width: float
    depth: float
    joints: str
    color: Vec
    under: Vec | None = None  # The colour of what faces down.
    swell: float = 0  # How much of its radius the morph target adds.


@dataclass
class Vertex:
    position: Vec
    color: Vec
    joints: list[int]
    offset: Vec
    normal: Vec = (0, 0, 0)


@dataclass
class Rig:
    name: str
    morph: str = ""
    joints: dict[str, tuple[str, Vec]] = field(default_factory=dict)
    vertices: list[Vertex] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)
    clips: dict[str, tuple[float, Callable[[float], Posture]]] = field(default_factory=dict)

    def joint(self, name: str, parent: str, position: Vec) -> None:
        self.joints[name] = (parent, position)

    def clip(self, name: str, seconds: float, posture: Callable[[float], Posture]) -> None:
        """`posture` is asked about phases from 0 to 1."""
        self.clips[name] = (seconds, posture)

    def tube(self, rings: Sequence[Ring], sides: int = 10) -> None:
        first = len(self.vertices)
        for index, ring in enumerate(rings):
            ends = rings[max(index - 1, 0)], rings[min(index + 1, len(rings) - 1)]
            along = unit(add(ends[1].center, ends[0].center, -1))
            out = unit(cross(along, (1, 0, 0) if abs(along[0]) < 0.95 else (0, 0, 1)))
            side = cross(out, along)
            joints = [list(self.joints).index(name) for name in ring.joints.split()]
            for step in range(sides):
                angle = math.tau * step / sides
                spoke = add((0, 0, 0), side, ring.width * math.cos(angle))
                spoke = add(spoke, out, ring.depth * math.sin(angle))
                color = ring.under if ring.under and unit(spoke)[1] < -0.6 else ring.color
                offset = add((0, 0, 0), spoke, ring.swell)
                self.vertices.append(Vertex(add(ring.center, spoke), color, joints, offset))
        for index in range(len(rings) - 1):
            for step in range(sides):
                a, b = (first + index * sides + at % sides for at in (step, step + 1))
                self.triangles += [(a, b, b + sides), (a, b + sides, a + sides)]
        last = len(self.vertices) - sides
        for step in range(1, sides - 1):
            self.triangles += [(first, first + step + 1, first + step)]
            self.triangles += [(last, last + step, last + step + 1)]

    def ball(self, center: Vec, radius: float, joint: str, color: Vec) -> None:
        steps = [(math.cos(angle), math.sin(angle)) for angle in (0.4, 1.1, 2.04, 2.74)]
        self.tube(
            [
                Ring(add(center, (0, y, 0), radius), r * radius, r * radius, joint, color)
                for y, r in steps
            ],
            6,
        )

    def to_glb(self) -> bytes:
        return Writer(self).glb()


class Writer:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.buffer = bytearray()
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def accessor(self, rows: Sequence[Sequence[float]], code: str = "f") -> int:
        width = len(rows[0])
        layout = struct.Struct(f"<{width}{code}")
        # Rounding keeps the file the same whatever the machine's trigonometry.
        data = b"".join(layout.pack(*(round(part, 5) + 0 for part in row)) for row in rows)
        columns = list(zip(*layout.iter_unpack(data), strict=True))
        self.views.append({"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)})
        self.buffer += data + bytes(-len(data) % 4)
        self.accessors.append(
            {
                "bufferView": len(self.views) - 1,
                "componentType": {"H": 5123, "f": 5126}[code],
                "type": {1: "SCALAR", 16: "MAT4"}.get(width, f"VEC{width}"),
                "count": len(rows),
                "min": [min(column) for column in columns],
                "max": [max(column) for column in columns],
            }
        )
        return len(self.accessors) - 1

    def mesh(self) -> Json:
        vertices = self.rig.vertices
        for triangle in self.rig.triangles:
            a, b, c = (vertices[index].position for index in triangle)
            for index in triangle:
                face = cross(add(b, a, -1), add(c, a, -1))
                vertices[index].normal = add(vertices[index].normal, face)
        shares = [[1 / len(it.joints)] * len(it.joints) for it in vertices]
        primitive: Json = {
            "attributes": {
                "POSITION": self.accessor([it.position for it in vertices]),
                "NORMAL": self.accessor([unit(it.normal) for it in vertices]),
                "COLOR_0": self.accessor([it.color for it in vertices]),
                "JOINTS_0": self.accessor([[*it.joints, 0, 0, 0][:4] for it in vertices], "H"),
                "WEIGHTS_0": self.accessor([[*it, 0, 0, 0][:4] for it in shares]),
            },
            "indices": self.accessor([[at] for it in self.rig.triangles for at in it], "H"),
            "material": 0,
        }
        if not self.rig.morph:
            return {"primitives": [primitive]}
        primitive["targets"] = [{"POSITION": self.accessor([it.offset for it in vertices])}]
        return {"primitives": [primitive], "extras": {"targetNames": [self.rig.morph]}}

    def offset(self, joint: str) -> Vec:
        parent, position = self.rig.joints[joint]
        return add(position, self.rig.joints[parent][1], -1) if parent else position

    def animation(self, name: str, seconds: float, posture: Callable[[float], Posture]) -> Json:
        steps = round(seconds * KEYS_A_SECOND)
        postures = [posture(step / steps) for step in range(steps + 1)]
        times = self.accessor([[seconds * step / steps] for step in range(steps + 1)])
        names = list(self.rig.joints)
        samplers: list[Json] = []
        channels = []
        for key in postures[0]:
            joint, _, moves = key.partition(".")
            rows: list[Sequence[float]]
            if key == "morph":
                node, path, rows = len(names), "weights", [it[key][:1] for it in postures]
            elif moves:
                node, path = names.index(joint), "translation"
                rows = [add(self.offset(joint), it[key]) for it in postures]
            else:
                node, path = names.index(joint), "rotation"
                rows = [quaternion(it[key]) for it in postures]
            channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
            samplers.append({"input": times, "output": self.accessor(rows)})
        return {"name": name, "samplers": samplers, "channels": channels}

    def nodes(self, joints: Mapping[str, tuple[str, Vec]]) -> list[Json]:
        nodes: list[Json] = [{"name": name, "translation": self.offset(name)} for name in joints]
        for index, (parent, _) in enumerate(joints.values()):
            if parent:
                nodes[list(joints).index(parent)].setdefault("children", []).append(index)
        return [*nodes, {"name": self.rig.name, "mesh": 0, "skin": 0}]

    def glb(self) -> bytes:
        joints = self.rig.joints
        binds = [
            [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for _, (x, y, z) in joints.values()
        ]
        skin = {"joints": list(range(len(joints))), "inverseBindMatrices": self.accessor(binds)}
        document = {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0, len(joints)]}],
            "nodes": self.nodes(joints),
            "meshes": [self.mesh()],
            "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.9}}],
            "skins": [skin],
            "animations": [self.animation(name, *clip) for name, clip in self.rig.clips.items()],
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{"byteLength": len(self.buffer)}],
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.buffer), b"BIN") + self.buffer
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
