"""Encodes a mesh as binary glTF, with a primitive for each material."""

import json
import struct
from collections.abc import Sequence
from typing import Any

from .materials import Material
from .mesh import Mesh, Triangle, face_normal
from .textures import paint
from .vectors import Vec

type Json = dict[str, Any]

COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}


def project(material: Material, point: Vec, facing: Vec) -> tuple[float, float]:
    """Texture coordinates, as seen along the axis that a triangle faces most."""
    x, y, z = (part / material.tile for part in point)
    axis = 2 if material.seamless else max(range(3), key=lambda i: abs(facing[i]))
    u, v = ((z, -y), (x, z), (x, -y))[axis]
    return (u + 0.5, v + 0.5)


class Document:
    def __init__(self) -> None:
        self.json: Json = {"asset": {"version": "2.0"}, "scene": 0}
        self.buffer = bytearray()

    def append(self, kind: str, item: Json) -> int:
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, data: bytes) -> int:
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)}
        self.buffer += data + bytes(-len(data) % 4)
        return self.append("bufferViews", view)

    def accessor(self, rows: Sequence[Sequence[float]], code: str) -> int:
        width = len(rows[0])
        layout = struct.Struct(f"<{width}{code}")
        data = b"".join(layout.pack(*row) for row in rows)
        columns = list(zip(*layout.iter_unpack(data), strict=True))
        accessor = {
            "bufferView": self.view(data),
            "componentType": COMPONENT_TYPES[code],
            "normalized": code == "B",
            "type": f"VEC{width}" if width > 1 else "SCALAR",
            "count": len(rows),
            "min": [min(column) for column in columns],
            "max": [max(column) for column in columns],
        }
        return self.append("accessors", accessor)

    def texture(self, png: bytes) -> Json:
        image = self.append("images", {"bufferView": self.view(png), "mimeType": "image/png"})
        return {"index": self.append("textures", {"source": image})}

    def material(self, material: Material) -> int:
        surface: Json = {
            "baseColorFactor": [*material.color, material.opacity],
            "metallicFactor": material.metallic,
            "roughnessFactor": material.roughness,
        }
        item: Json = {"name": material.name, "emissiveFactor": material.glow}
        if material.opacity < 1:
            item["alphaMode"] = "BLEND"
        if material.pattern:
            colors, normals = paint(material.pattern, material.pixels)
            surface["baseColorTexture"] = self.texture(colors)
            if any(material.glow):
                item["emissiveTexture"] = surface["baseColorTexture"]
            if material.bumpy:
                item["normalTexture"] = self.texture(normals)
        return self.append("materials", item | {"pbrMetallicRoughness": surface})

    def primitive(self, material: Material, triangles: list[Triangle]) -> Json:
        numbers: dict[tuple[tuple[float, ...], ...], int] = {}
        indices = []
        for triangle in triangles:
            facing = face_normal(*(corner.position for corner in triangle))
            for position, normal, color in triangle:
                vertex = (
                    position,
                    () if material.faceted else normal,
                    project(material, position, facing) if material.pattern else (),
                    tuple(round(min(part, 1) * 255) for part in (*color, 1)),
                )
                indices.append([numbers.setdefault(vertex, len(numbers))])
        names = ("POSITION", "NORMAL", "TEXCOORD_0", "COLOR_0")
        return {
            "attributes": {
                name: self.accessor(rows, code)
                for name, code, rows in zip(names, "fffB", zip(*numbers, strict=True), strict=True)
                if rows[0]
            },
            "indices": self.accessor(indices, "H"),
            "material": self.material(material),
        }


def encode_glb(mesh: Mesh) -> bytes:
    document = Document()
    primitives = [document.primitive(*part) for part in mesh.parts.items()]
    node = document.append("nodes", {"mesh": document.append("meshes", {"primitives": primitives})})
    document.append("scenes", {"nodes": [node]})
    document.append("buffers", {"byteLength": len(document.buffer)})
    text = json.dumps(document.json, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(document.buffer), b"BIN") + document.buffer
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
