"""Prefabs of built-in meshes: what stands in the valley's cells."""

import math
from typing import Any

from .figures.rig import Vec, quaternion

type Entity = dict[str, Any]

LOG = [0.2, 0.105, 0.045, 1]
ROOF = [0.1, 0.085, 0.075, 1]
STONE = [0.3, 0.29, 0.27, 1]
DARK = [0.03, 0.022, 0.016, 1]
QUARTER = math.pi / 2


def rounded(numbers: tuple[float, ...]) -> list[float]:
    return [round(number, 3) + 0 for number in numbers]


def child(place: Vec, size: Vec = (1, 1, 1), turn: Vec = (0, 0, 0), **more: Entity) -> Entity:
    transform = {"position": rounded(place), "scale": rounded(size)}
    if any(turn):
        transform["rotation"] = rounded(quaternion(turn))
    return {"parent": "root", "components": {"Transform": transform, **more}}


def part(mesh: str, color: list[float], place: Vec, size: Vec, turn: Vec = (0, 0, 0)) -> Entity:
    look = {"mesh": f"builtin:{mesh}", "color": color, "roughness": 0.95}
    return child(place, size, turn, MeshRenderer=look)


def solid(place: Vec, half: Vec) -> Entity:
    return child(place, Collider={"half_extents": list(half)})


def root(name: str, **components: Entity) -> Entity:
    return {"id": "root", "name": name, "components": {"Transform": {}, **components}}


def cabin() -> list[Entity]:
    parts = [root("Cabin"), solid((0, 1.5, 0), (3.1, 2.5, 2.3))]
    parts.append(part("cube", STONE, (0, -0.7, 0), (6.3, 2, 4.7)))
    for row in range(7):
        y = 0.46 + 0.32 * row
        for side in (-1, 1):
            parts.append(
                part("cylinder", LOG, (0, y, 2.1 * side), (0.36, 6.7, 0.36), (0, 0, QUARTER))
            )
            ends = (2.9 * side, y + 0.16, 0.0)
            parts.append(part("cylinder", LOG, ends, (0.36, 5.1, 0.36), (QUARTER, 0, 0)))
    for side in (-1, 1):
        for row in range(4):
            gable = (2.9 * side, 2.86 + 0.32 * row, 0.0)
            parts.append(part("cylinder", LOG, gable, (0.36, 3.7 - row, 0.36), (QUARTER, 0, 0)))
        parts.append(
            part("cube", ROOF, (0, 3.3, 1.4 * side), (7.3, 0.18, 3.4), (0.57 * side, 0, 0))
        )
        parts.append(part("cube", DARK, (1.8 * side, 1.6, 2.26), (0.9, 0.8, 0.1)))
    parts.append(part("cube", DARK, (0, 1.25, 2.26), (1, 1.9, 0.1)))
    parts.append(part("cube", STONE, (2, 3.6, -0.8), (0.7, 2.2, 0.7)))
    parts.append(child((2, 4.7, -0.8), Emitter={"source": "weather/smoke.particles"}))
    return parts


def lookout() -> list[Entity]:
    parts = [root("Lookout"), solid((0, 6, 0), (1.7, 7, 1.7))]
    for corner in range(4):
        yaw = corner * QUARTER
        x, z = math.sin(yaw), math.cos(yaw)
        parts.append(part("cylinder", LOG, (1.6 * (x + z), 7.5, 1.6 * (z - x)), (0.35, 19, 0.35)))
        parts.append(part("cube", LOG, (2.1 * x, 14.6, 2.1 * z), (4.3, 1, 0.12), (0, yaw, 0)))
        for floor in range(4):
            brace = (1.6 * x, 1.75 + 3.5 * floor, 1.6 * z)
            lean = 0.74 * (-1) ** floor
            parts.append(part("cylinder", LOG, brace, (0.18, 4.7, 0.18), (0, yaw, lean)))
    parts.append(part("cube", LOG, (0, 14, 0), (4.4, 0.2, 4.4)))
    parts.append(part("cone", ROOF, (0, 18, 0), (6.4, 2.4, 6.4)))
    return parts


def stones() -> list[Entity]:
    parts = [root("Stones")]
    for index in range(9):
        yaw = index * math.tau / 9
        place = (8 * math.sin(yaw), 0.8, 8 * math.cos(yaw))
        lean = (0.07 * math.sin(5 * index), yaw, 0.06 * math.cos(3 * index))
        parts.append(part("cube", STONE, place, (1.4, 5 + 1.4 * math.sin(7 * index), 0.7), lean))
        parts[-1]["components"]["Collider"] = {}
    return parts


def campfire() -> list[Entity]:
    parts = [root("Campfire", Fire={}), solid((0, 0.2, 0), (0.45, 0.5, 0.45))]
    for index in range(11):
        yaw = index * math.tau / 11
        ring = (0.55 * math.sin(yaw), 0.06, 0.55 * math.cos(yaw))
        parts.append(part("sphere", STONE, ring, (0.33, 0.26, 0.24), (0, yaw, 0)))
    for index in range(4):
        lean = (1.1, index * QUARTER, 0.0)
        parts.append(part("cylinder", DARK, (0, 0.16, 0), (0.1, 0.8, 0.1), lean))
    parts.append(part("cylinder", LOG, (-1.7, 0.2, 0), (0.45, 2, 0.45), (QUARTER, 0.3, 0)))
    for name in ("flame", "sparks", "smoke"):
        parts.append(child((0, 0.25, 0), Emitter={"source": f"weather/{name}.particles"}))
    light = {"color": [1, 0.45, 0.12, 1], "range": 8}
    parts.append(child((0, 0.8, 0), PointLight=light, Animator={"source": "figures/flicker.clip"}))
    return parts


def deer(kind: str) -> list[Entity]:
    return [
        root(
            kind.title(),
            Model={"source": f"figures/{kind}.glb"},
            Animator={"controller": "figures/deer.animator", "root_joint": "Root"},
            LookAt={"joint": "Head", "joints": 2, "max_angle": 1.4, "weight": 0},
            Script={"source": "scripts/deer.lua"},
            Deer={},
        )
    ]


def prefabs() -> dict[str, list[Entity]]:
    made = {make.__name__: make() for make in (cabin, lookout, stones, campfire)}
    return made | {kind: deer(kind) for kind in ("stag", "hind")}
