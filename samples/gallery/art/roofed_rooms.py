"""The rooms with a roof. Each is 7 m square and 4 m high, with its door towards +Z."""

import colorsys
import math

from .builder import ON_ITS_SIDE, Builder, aim, glow, paint, row, turn


def reflections(room: Builder) -> None:
    room.add(f"{room.room} floor", MeshRenderer=paint("polished"))
    room.lamp(intensity=9)
    room.probe()
    for index, light in enumerate(((3, 0.3, 0.2), (3, 1.8, 0.2), (0.2, 2.4, 0.8), (0.3, 0.8, 3))):
        room.shape(
            f"arch {index}",
            "arch",
            [1.1, 1.7, 0.12],
            [1.4 * index - 2.1, 0.85, -3.42],
            glow(*light),
            thickness=0.1,
        )
    room.ball("ball", 0.8, [-1.9, 0.4, -0.9], paint("plaster"))
    room.shape(
        "cone",
        "cone",
        [0.7, 1.1, 0.7],
        [1.9, 0.55, -0.9],
        paint("plaster", 0.8, 0.2, 0.05),
        segments=48,
    )


def reflection_probes(room: Builder) -> None:
    room.add(f"{room.room} floor", MeshRenderer=paint("chequer"))
    room.probe()
    room.lamp(intensity=18)
    room.plinth("ball", 0, -0.3)
    room.ball("ball", 1.5, [0, 1.35, -0.3], paint("chrome"))
    for side, x, color in (("left", -1, (0.8, 0.1, 0.05)), ("right", 1, (0.05, 0.25, 0.8))):
        room.shape(
            f"{side} banners",
            "box",
            [0.05, 2.4, 1],
            [3.45 * x, 2, -2],
            paint("plaster", *color),
            modifiers=[row(3, [0, 0, 2])],
        )
    room.ball("gold ball", 0.9, [-1.7, 0.45, -0.6], paint("gold"))
    room.ball("brushed ball", 0.9, [1.7, 0.45, -0.6], paint("chrome", roughness=0.45))


def volumetric_fog(room: Builder) -> None:
    walls = f"{room.room} walls"
    room.carve(
        walls,
        room.shape(
            "skylights",
            "box",
            [0.65, 1, 2.6],
            [0.2, 2, -1.9],
            parent=walls,
            modifiers=[row(3, [1.25, 0, 0])],
        ),
    )
    room.spawn(
        "air",
        [0, 2, 0],
        VolumetricFog={
            "density": 0.16,
            "size": [7, 4, 7],
            "fade": 0.2,
            "anisotropy": 0.2,
            "distance": 24,
        },
    )
    table = room.turntable("table", [-2, 3.8, -1], 0.8)
    room.spot(
        "beam", [0, 0, 0], [0.7, -4, 0], table, color=[0.2, 0.5, 1, 1], intensity=110, angle=0.3
    )
    room.shape(
        "ring",
        "torus",
        [0.7, 0.16, 0.7],
        [-1.8, 2.2, -1],
        paint("gold"),
        thickness=0.16,
        collides=False,
    )


def decals(room: Builder) -> None:
    room.lamp(intensity=15)
    room.probe()
    room.shape("stairs", "stairs", [2.2, 1, 1.6], [-1.6, 0.5, -1.4], paint("stone"), steps=5)
    room.shape("column", "cylinder", [0.9, 4, 0.9], [1.9, 2, -1.6], paint("stone"), segments=48)
    down = turn(0, -math.pi / 2)
    for name, at, rotation, image, size, decal in (
        (
            "sign",
            [0, 2.3, -3.5],
            turn(0),
            "orbits",
            2.2,
            {"color": [0, 0, 0, 1], "emissive": [0.2, 1.3, 2]},
        ),
        (
            "red",
            [-1.5, 0.5, -1.3],
            turn(0, -0.8),
            "splash",
            2,
            {"color": [0.7, 0.02, 0.02, 1], "roughness": 0.3},
        ),
        (
            "yellow",
            [1.7, 1.5, -1.2],
            aim([0, 0, 0], [0.5, 0, -1]),
            "splash",
            1.1,
            {"color": [0.9, 0.6, 0.02, 1]},
        ),
        (
            "seal",
            [-3.5, 2, -2],
            turn(math.pi / 2),
            "orbits",
            1.5,
            {"color": [1, 0.75, 0.3, 1], "metallic": 1, "roughness": 0.3},
        ),
        (
            "puddle",
            [0.5, 0, -0.6],
            down,
            "puddle",
            2,
            {"color": [0.03, 0.05, 0.07, 0.9], "roughness": 0.05},
        ),
        (
            "drain",
            [2, 0, -0.1],
            down,
            "puddle",
            1,
            {"color": [0.2, 0.2, 0.2, 1], "normal_texture": "assets/ripples.png"},
        ),
    ):
        room.spawn(
            name,
            at,
            rotation,
            Decal={"texture": f"assets/{image}.png", "size": [size, size, 1], **decal},
        )


def global_illumination(room: Builder) -> None:
    for side, x, color in (("red", -3.45, (0.85, 0.04, 0.03)), ("green", 3.45, (0.05, 0.7, 0.1))):
        room.shape(f"{side} wall", "box", [0.1, 4, 7], [x, 2, 0], paint("plaster", *color))
    room.shape(
        "tall block", "box", [1.2, 2.3, 1.2], [-1.2, 1.15, -1.7], paint("plaster"), turn(0.35)
    )
    room.ball("ball", 1.3, [1.2, 0.65, -0.9], paint("plaster"))
    table = room.turntable("table", [0, 3.2, -1], 0.5)
    for side, x in (("left", -3.5), ("right", 3.5)):
        room.spot(f"{side} beam", [x / 10, 0, 0], [x, -1.3, -0.6], table, intensity=100, angle=0.5)


def deferred_shading(room: Builder) -> None:
    room.add(f"{room.room} floor", MeshRenderer=paint("paving", roughness=0.35))
    room.shape(
        "pillars",
        "cylinder",
        [0.3, 1.3, 0.3],
        [-2.4, 0.65, -2.8],
        paint("plaster"),
        modifiers=[row(5, [1.2, 0, 0]), row(3, [0, 0, 1.2])],
    )
    for ring, (radius, height) in enumerate(((1, 0.3), (2, 0.6), (2.8, 1.6))):
        table = room.turntable(f"ring {ring}", [0, height, -0.5], (0.5, -0.3, 0.2)[ring])
        count = 12 * (ring + 1)
        for index in range(count):
            angle = 2 * math.pi * index / count
            color = [
                round(part, 3) for part in colorsys.hsv_to_rgb(index / count + ring / 3, 0.85, 1)
            ]
            at = [round(radius * math.cos(angle), 3), 0, round(radius * math.sin(angle), 3)]
            room.spawn(
                f"light {ring}.{index}",
                parent=table,
                Transform={"position": at, "scale": [0.06] * 3},
                MeshRenderer={"mesh": "builtin:sphere", **glow(*(4 * part for part in color))},
                PointLight={"color": [*color, 1], "intensity": 0.5, "range": 1.2},
            )


def upscaling(room: Builder) -> None:
    room.lamp([0, 3.3, 2], 20)
    room.add(f"{room.room} floor", MeshRenderer=paint("chequer"))
    iron = paint("plaster", 0.03, 0.03, 0.04)
    room.shape(
        "bars", "box", [0.015, 2.6, 0.015], [-3, 1.3, -2.6], iron, modifiers=[row(76, [0.08, 0, 0])]
    )
    table = room.turntable("table", [0, 1.5, -0.6], 0.2)
    for index in range(6):
        room.shape(
            f"hoop {index}",
            "torus",
            [2, 0.025, 2],
            [0, 0, 0],
            paint("plaster", 0.7, 0.1, 0.03),
            turn(math.pi * index / 6, math.pi / 2),
            table,
            thickness=0.025,
            segments=64,
            rings=6,
            collides=False,
        )
    room.shape(
        "disc",
        "cylinder",
        [0.6, 0.05, 0.6],
        [0, 1.5, -0.6],
        paint("gold"),
        ON_ITS_SIDE,
        segments=48,
    )
