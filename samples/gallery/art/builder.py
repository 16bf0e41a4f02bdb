"""Collects commands, for one room at a time."""

import math
from collections.abc import Sequence
from typing import Any

Json = dict[str, Any]
Vector = Sequence[float]

ON_ITS_SIDE = [0.7071068, 0, 0, 0.7071068]


def aim(origin: Vector, target: Vector) -> list[float]:
    """The rotation that points -Z from one place to another."""
    x, y, z = (to - start for start, to in zip(origin, target, strict=True))
    return turn(math.atan2(-x, -z), math.atan2(y, math.hypot(x, z)))


def turn(yaw: float, pitch: float = 0) -> list[float]:
    sy, cy, sp, cp = math.sin(yaw / 2), math.cos(yaw / 2), math.sin(pitch / 2), math.cos(pitch / 2)
    return [round(part, 6) for part in (cy * sp, sy * cp, -sy * sp, cy * cp)]


def row(count: int, offset: Vector) -> Json:
    return {"kind": "array", "count": count, "offset": offset}


def paint(material: str, *color: float, **more: object) -> Json:
    look: Json = {"material": f"materials/{material}.material", **more}
    return {**look, "color": [*color, 1][:4]} if color else look


def glow(*light: float) -> Json:
    return {"color": [0, 0, 0, 1], "emissive": light, "casts_shadow": False}


class Builder:
    """What it makes goes below `room`, and has that room's name before its own."""

    def __init__(self, commands: list[Json], room: str) -> None:
        self.commands = commands
        self.room = room

    def call(self, method: str, **params: object) -> None:
        self.commands.append({"method": method, "params": params})

    def spawn(
        self,
        name: str,
        at: Vector = (0, 0, 0),
        rotation: Vector = (0, 0, 0, 1),
        parent: str = "",
        **components: object,
    ) -> str:
        name = f"{self.room} {name}"
        place = {"position": at, "rotation": rotation}
        self.call(
            "entity.spawn",
            name=name,
            parent=parent or self.room,
            components={"Transform": place, **components},
        )
        return name

    def shape(
        self,
        name: str,
        kind: str,
        size: Vector,
        at: Vector,
        look: Json | None = None,
        rotation: Vector = (0, 0, 0, 1),
        parent: str = "",
        **fields: object,
    ) -> str:
        name = f"{self.room} {name}"
        self.call(
            "shape.create",
            name=name,
            parent=parent or self.room,
            position=at,
            rotation=rotation,
            shape={"kind": kind, "size": size, **fields},
            components={"MeshRenderer": look or {}},
        )
        return name

    def ball(self, name: str, diameter: float, at: Vector, look: Json, parent: str = "") -> str:
        return self.shape(
            name,
            "sphere",
            [diameter] * 3,
            at,
            look,
            parent=parent,
            segments=48,
            rings=24,
            collides=False,
        )

    def modify(self, entity: str, **modifier: object) -> None:
        self.call("shape.add_modifier", entity=entity, modifier=modifier)

    def carve(self, entity: str, *operands: str) -> None:
        for operand in operands:
            self.modify(entity, kind="boolean", operand=operand)

    def add(self, entity: str, **components: object) -> None:
        self.call("entity.set", entity=entity, components=components)

    def plinth(self, name: str, x: float, z: float, height: float = 0.6, width: float = 1) -> None:
        block = self.shape(
            f"{name} plinth", "box", [width, height, width], [x, height / 2, z], paint("stone")
        )
        self.call("shape.bevel", entity=block, width=0.03)

    def turntable(self, name: str, at: Vector, speed: float) -> str:
        return self.spawn(
            name, at, Script={"source": "scripts/spin.lua", "state": {"speed": speed}}
        )

    def spot(
        self, name: str, at: Vector, target: Vector, parent: str = "", **light: object
    ) -> None:
        self.spawn(
            name, at, aim(at, target), parent, SpotLight={"shadows": True, "range": 9, **light}
        )

    def lamp(self, at: Vector = (0, 3.3, 1), intensity: float = 14) -> None:
        self.spawn(
            "lamp",
            at,
            PointLight={
                "intensity": intensity,
                "range": 7.5,
                "shadows": True,
                "color": [1, 0.92, 0.8, 1],
            },
        )

    def probe(self) -> None:
        self.spawn("probe", (0, 2, 0), ReflectionProbe={"size": [7, 4, 7]})
