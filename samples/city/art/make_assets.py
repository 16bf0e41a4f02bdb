"""Writes the city's models, sky and prefabs. Run it from anywhere, with no arguments."""

import json
import math
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
PITCH = 64  # From one street to the next.
REACH = 5  # Blocks on each side of the middle one.
BAY = 3.0
STOREY = 3.6
SECTION = 3 * STOREY
SHOPS = 5.0
LIGHTS = 1024

Vector = Sequence[float]
Entity = dict[str, Any]
Face = list[Vector]

WALLS = [(0.3, 0.29, 0.28), (0.3, 0.2, 0.15), (0.14, 0.17, 0.22), (0.36, 0.32, 0.25)]
NEON = [(1, 0.06, 0.3), (0.05, 0.65, 1), (1, 0.35, 0.03), (0.5, 0.12, 1), (0.05, 1, 0.55)]
PAINTS = [(0.7, 0.7, 0.7), (0.6, 0.04, 0.03), (0.9, 0.6, 0.02), (0.04, 0.12, 0.45), (0.1, 0.1, 0.1)]
# The bays across, and the sections high, of each step of a tower.
TOWERS = [
    [(6, 1)], [(6, 2)], [(6, 3)], [(6, 2), (5, 2)], [(5, 5)], [(6, 4), (4, 2)],
    [(6, 6), (5, 2)], [(6, 5), (5, 4), (4, 2)], [(6, 8), (5, 4), (4, 3)],
]  # fmt: skip
PLOTS = [
    (0, 1, 2, 1),
    (1, 3, 0, 2),
    (2, 4, 1, 3),
    (5, 2, 3, 0),
    (6, 3, 1, 4),
    (7, 2, 5, 3),
    (8, 1, 6, 2),
]


def turned(quarters: int, point: Vector) -> Vector:
    x, y, z = point
    return turned(quarters - 1, (z, y, -x)) if quarters else point


def yaw(quarters: int) -> Vector:
    return (0, math.sin(quarters * math.pi / 4), 0, math.cos(quarters * math.pi / 4))


def upright(quarters: int) -> Vector:
    """Stands a plane up to face +Z, and then turns it."""
    _, sine, _, cosine = (part * math.sqrt(0.5) for part in yaw(quarters))
    return (cosine, sine, -sine, cosine)


def thing(at: Vector, scale: Vector = (), rotation: Vector = (), **components: Any) -> Entity:
    place = {"position": at, "rotation": rotation, "scale": scale}
    return {"components": {"Transform": {k: v for k, v in place.items() if v}, **components}}


def box(at: Vector, size: Vector, color: Vector, glow: float = 0) -> Entity:
    look: dict[str, Any] = {"color": (*color, 1), "roughness": 0.8}
    if glow:
        look = {"color": (0, 0, 0, 1), "emissive": [part * glow for part in color]}
    return thing(at, size, MeshRenderer=look | ({"casts_shadow": False} if glow else {}))


def instance(name: str, at: Vector = (0, 0, 0), quarters: int = 0) -> Entity:
    source = {"source": f"prefabs/{name}.prefab"}
    return thing(at, rotation=yaw(quarters) if quarters else (), Prefab=source)


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    return round(value, 5) + 0.0 if isinstance(value, float) else value


def write_prefab(name: str, parts: Iterator[Entity], **components: Any) -> None:
    root = name.split("_")[0].title()
    rows: list[Entity] = [{"name": root, "components": {"Transform": {}, **components}}]
    rows += [{"parent": root, **part} for part in parts]
    lines = ",\n".join(f"  {json.dumps(rounded(row))}" for row in rows)
    text = f'{{"kind": "prefab", "version": 1, "entities": [\n{lines}]}}\n'
    (PROJECT / "prefabs" / f"{name}.prefab").write_text(text)


def section(bays: int) -> Iterator[Entity]:
    look = {"mesh": "builtin:plane", "material": "materials/window.material", "casts_shadow": False}
    for side in range(4):
        for storey in range(3):
            for bay in range(bays):
                at = ((bay + 0.5 - bays / 2) * BAY, (storey + 0.5) * STOREY, bays * BAY / 2 + 0.1)
                yield thing(turned(side, at), (2.3, 1, 2.1), upright(side), MeshRenderer=look)
    width = bays * BAY + 0.6
    ledge = box((0, SECTION, 0), (width, 0.45, width), (0.2, 0.2, 0.21))
    ledge["components"]["MeshRenderer"]["casts_shadow"] = False
    yield ledge


def tower(number: int, chance: random.Random) -> Iterator[Entity]:
    wall = WALLS[number % len(WALLS)]
    yield box((0, SHOPS / 2, 0), (18.4, SHOPS, 18.4), (0.12, 0.11, 0.11))
    yield box((0, SHOPS - 0.6, 0), (20.4, 0.25, 20.4), (0.1, 0.1, 0.1))
    for side in range(4):
        for x in (-6, 0, 6):
            color = chance.choice(
                [(1, 0.6, 0.3), (1, 0.75, 0.5), (0.6, 0.8, 1), chance.choice(NEON)]
            )
            front = box((0, 0, 0), (4.6, 2.5, 0.2), color, chance.choice([0.05, 0.5, 0.9]))
            front["components"]["Transform"] |= {
                "position": turned(side, (x, 2, 9.2)),
                "rotation": yaw(side),
            }
            yield front
    height = SHOPS
    width = 0.0
    for bays, sections in TOWERS[number]:
        width = bays * BAY
        yield box((0, height + sections * SECTION / 2, 0), (width, sections * SECTION, width), wall)
        for _ in range(sections):
            yield instance(f"section_{bays}", (0, height, 0))
            height += SECTION
    yield box((-width / 6, height + 1.5, width / 8), (width / 3, 3, width / 2.5), wall)
    yield box((width / 4, height + 0.9, -width / 4), (2.6, 1.4, 2.2), (0.35, 0.35, 0.36))
    if height > 60:
        yield box(
            (0, height - 0.9, 0), (width + 0.3, 0.5, width + 0.3), NEON[number % len(NEON)], 7
        )
        yield box((0, height + 8, 0), (0.35, 16, 0.35), (0.3, 0.3, 0.3))
        yield box((0, height + 16, 0), (0.8, 0.8, 0.8), (1, 0.03, 0.02), 30)


def plot(towers: Sequence[int]) -> Iterator[Entity]:
    yield box((0, 0.08, 0), (49, 0.16, 49), (0.2, 0.195, 0.19))
    for corner, number in enumerate(towers):
        yield instance(f"tower_{number}", turned(corner, (10.5, 0, 10.5)), corner)


def kerb() -> Iterator[Entity]:
    """The lamps and trees around one plot."""
    light = {"color": (1, 0.66, 0.36, 1), "intensity": 620, "range": 17, "angle": 1.05}
    down = (-math.sqrt(0.5), 0, 0, math.sqrt(0.5))
    for side in range(4):
        for x in (-18, 10):
            post = {"mesh": "assets/lamp.obj#0"}
            yield thing(turned(side, (x, 0, 23.9)), rotation=yaw(side), MeshRenderer=post)
            spot = light | {"softness": 0.8, "shadows": True}
            yield thing(turned(side, (x, 7.6, 26.2)), rotation=down, SpotLight=spot)
        for along in (-13, -3, 14.5):
            tree = {"mesh": "assets/tree.obj#0"}
            turn = yaw(side + int(along))
            yield thing(turned(side, (along, 0, 23.2)), rotation=turn, MeshRenderer=tree)


def traffic(chance: random.Random) -> Iterator[Entity]:
    for heading in range(4):
        for street, count in ((-32, 14), (32, 14), (96, 5), (-96, 5)):
            for car in range(count):
                along = ((car + chance.random() * 0.7) / count * 2 - 1) * 350
                at = turned(heading, (street + chance.choice([1.9, 5]), 0, along))
                look = {"mesh": "assets/car.obj#0", "color": (*chance.choice(PAINTS), 1)}
                yield thing(at, rotation=yaw(heading), MeshRenderer=look)


def city(chance: random.Random) -> Iterator[Entity]:
    road = {"mesh": "builtin:plane", "material": "materials/road.material", "casts_shadow": False}
    yield {"name": "Road", **thing((0, 0, 0), (6000, 1, 6000), MeshRenderer=road)}
    moon = {"color": (0.55, 0.68, 1, 1), "intensity": 0.7, "shadow_distance": 300}
    yield {"name": "Moon", **thing((0, 0, 0), rotation=(-0.0958, 0.9014, 0.26, 0.3323), Sun=moon)}
    air = {"sky_texture": "assets/night.hdr", "fog": 0.0013, "ambient": 2.4, "exposure": 1.15}
    look = {"tone_mapping": "aces", "bloom": 0.45, "occlusion_radius": 2.5, "vignette": 0.4}
    grade = {"saturation": 1.1, "lift": (0.001, 0.0015, 0.004)}
    yield {"name": "Night", "components": {"Environment": air, "PostProcess": look | grade}}
    yield {"name": "Traffic", **instance("traffic")}
    blocks = [(x, z) for x in range(-REACH, REACH + 1) for z in range(-REACH, REACH + 1)]
    for x, z in blocks:
        # The tallest are north of the middle.
        rank = 6.6 - math.hypot(x, z + 1.5) * 1.05 + chance.uniform(-1.6, 1.2)
        number = min(max(round(rank), 0), len(PLOTS) - 1)
        yield instance(f"plot_{number}", (x * PITCH, 0, z * PITCH), chance.randrange(4))
        yield instance("kerb", (x * PITCH, 0, z * PITCH))
    corners = [(x, z, side) for x, z in blocks if 0 <= x <= 1 for side in range(4)]
    for x, z, side in chance.sample(corners, LIGHTS - 8 * len(blocks)):
        color = chance.choice(NEON)
        across, _, along = turned(side, (20.6, 0, 19))
        at = (x * PITCH + across, chance.uniform(9, 12), z * PITCH + along)
        sign = box(at, (1, 7, 1), color, 9)
        sign["components"]["PointLight"] = {"color": (*color, 1), "intensity": 260, "range": 20}
        yield sign


def cuboid(low: Vector, high: Vector, taper: Vector = (0, 0)) -> list[Face]:
    """`taper` draws in the top, across and along."""

    def corner(x: int, y: int, z: int) -> Vector:
        return (
            (low[0], high[0])[x] + y * taper[0] * (1 - 2 * x),
            (low[1], high[1])[y],
            (low[2], high[2])[z] + y * taper[1] * (1 - 2 * z),
        )

    faces = ["001 101 111 011", "100 000 010 110", "101 100 110 111"]
    faces += ["000 001 011 010", "011 111 110 010", "000 100 101 001"]
    return [[corner(*map(int, name)) for name in face.split()] for face in faces]


def crown() -> list[Face]:
    rings, segments = 12, 20

    def point(ring: int, segment: int) -> Vector:
        down, around = math.pi * ring / rings, math.tau * (segment % segments) / segments
        x, y, z = (
            math.sin(down) * math.sin(around),
            math.cos(down),
            math.sin(down) * math.cos(around),
        )
        size = 1.5 + 0.22 * math.sin(5 * x + 1) * math.sin(6 * y) + 0.2 * math.sin(7 * z + 3 * y)
        return (x * size, 4 + y * size * 1.15, z * size)

    steps = ((0, 0), (1, 0), (1, 1), (0, 1))
    return [[point(r + a, s + b) for a, b in steps] for r in range(rings) for s in range(segments)]


def write_model(name: str, parts: dict[str, list[Face]], smooth: str = "") -> None:
    numbers: dict[str, int] = {}
    body = []
    for material, faces in parts.items():
        body += [f"usemtl {material}", f"s {'1' if material == smooth else 'off'}"]
        for face in faces:
            points = dict.fromkeys(
                "v {} {} {}".format(*rounded([round(p + 0.0, 3) for p in v])) for v in face
            )
            body.append(
                "f " + " ".join(str(numbers.setdefault(p, len(numbers) + 1)) for p in points)
            )
    text = "\n".join(["mtllib street.mtl", f"o {name}", *numbers, *body, ""])
    (PROJECT / "assets" / f"{name}.obj").write_text(text)


def write_models() -> None:
    materials = {
        "paint": "Kd 1 1 1\nPr 0.3",
        "dark": "Kd 0.03 0.03 0.035\nPr 0.35",
        "leaves": "Kd 0.07 0.17 0.04\nPr 0.9",
        "headlight": "Kd 0 0 0\nKe 16 14 11",
        "taillight": "Kd 0 0 0\nKe 9 0.15 0.08",
        "bulb": "Kd 0 0 0\nKe 24 15 7",
    }
    text = "".join(f"newmtl {name}\n{fields}\n" for name, fields in materials.items())
    (PROJECT / "assets/street.mtl").write_text(text)

    def pair(x: float, low: Vector, high: Vector) -> list[Face]:
        return [
            face
            for side in (-x, x)
            for face in cuboid((side + low[0], *low[1:]), (side + high[0], *high[1:]))
        ]

    wheels = [
        face for z in (-1.4, 1.4) for face in pair(0.8, (-0.12, 0, z - 0.3), (0.12, 0.55, z + 0.3))
    ]
    body = cuboid((-0.9, 0.25, -2.2), (0.9, 0.9, 2.2), (0.04, 0.06))
    write_model("car", {
        "paint": body + cuboid((-0.68, 1.4, -0.5), (0.68, 1.45, 1.1)),
        "dark": cuboid((-0.82, 0.9, -1), (0.82, 1.4, 1.6), (0.14, 0.5)) + wheels,
        "headlight": pair(0.6, (-0.2, 0.58, -2.24), (0.2, 0.78, -2.1)),
        "taillight": pair(0.6, (-0.24, 0.62, 2.1), (0.24, 0.78, 2.24)),
    })  # fmt: skip
    post = cuboid((-0.11, 0, -0.11), (0.11, 8, 0.11), (0.04, 0.04))
    write_model("lamp", {
        "dark": post + cuboid((-0.08, 7.9, 0), (0.08, 8.05, 2.7)),
        "bulb": cuboid((-0.18, 7.72, 1.85), (0.18, 7.9, 2.75)),
    })  # fmt: skip
    trunk = cuboid((-0.15, 0, -0.15), (0.15, 3, 0.15), (0.05, 0.05))
    write_model("tree", {"dark": trunk, "leaves": crown()}, smooth="leaves")


def sky_at(x: float, y: float, z: float) -> Vector:
    """Thin cloud, lit from below by the city and from behind by the moon."""
    height = max(y, 0)
    u, v = x / (height + 0.25), z / (height + 0.25)
    waves = sum(
        math.sin(u * 1.1 * 1.9**n + 2 * math.sin(v * 0.8 * 1.7**n + n))
        * math.sin(v * 1.6 * 1.8**n + 3 * n)
        / 1.7**n
        for n in range(4)
    )
    cloud = min(max(waves * 0.5 + 0.25, 0), 1) * min(height * 6, 1)
    glow = math.exp(-abs(y) * 7)
    moon = 0.05 / (0.03 + math.dist((x, y, z), (0.55, 0.53, -0.65)) ** 2 * 9)
    tones = zip(
        (0.007, 0.014, 0.042),
        (0.075, 0.042, 0.062),
        (0.022, 0.019, 0.024),
        (0.1, 0.13, 0.2),
        strict=True,
    )
    return [night + city * glow + grey * cloud + pale * moon for night, city, grey, pale in tones]


def write_sky() -> None:
    width, height = 384, 192
    data = bytearray(f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n".encode())
    for row in range(height):
        down = math.pi * (row + 0.5) / height
        for column in range(width):
            around = math.tau * ((column + 0.5) / width - 0.5)
            level = math.sin(down)
            color = sky_at(level * math.sin(around), math.cos(down), -level * math.cos(around))
            exponent = math.frexp(max(color))[1]
            data += bytes([*(int(part * 256 / 2**exponent) for part in color), exponent + 128])
    (PROJECT / "assets/night.hdr").write_bytes(data)


def main() -> None:
    chance = random.Random(7)
    for folder in ("assets", "prefabs"):
        (PROJECT / folder).mkdir(exist_ok=True)
    write_models()
    write_sky()
    for bays in (4, 5, 6):
        write_prefab(f"section_{bays}", section(bays))
    for number in range(len(TOWERS)):
        write_prefab(f"tower_{number}", tower(number, chance))
    for number, towers in enumerate(PLOTS):
        write_prefab(f"plot_{number}", plot(towers))
    write_prefab("kerb", kerb())
    write_prefab("traffic", traffic(chance), Script={"source": "scripts/traffic.lua"})
    write_prefab("city", city(chance))


if __name__ == "__main__":
    main()
