"""The rooms with no roof. Each is 7 m square, with its door towards +Z."""

import math

from .builder import ON_ITS_SIDE, Builder, Json, glow, paint, row, turn

SERPENT: Json = {"Model": {"source": "assets/serpent.glb"}, "Animator": {"clip": "Sway"}}


def soft_shadows(room: Builder) -> None:
    wood = paint("plaster", 0.45, 0.2, 0.08)
    room.shape(
        "posts", "cylinder", [0.16, 3, 0.16], [-2, 1.5, -0.9], wood, modifiers=[row(3, [1.6, 0, 0])]
    )
    room.shape("beam", "box", [4, 0.14, 0.14], [-0.4, 3.07, -0.9], wood)
    room.shape(
        "slats",
        "box",
        [0.12, 0.06, 1.8],
        [-2.1, 3.17, -0.9],
        wood,
        modifiers=[row(9, [0.42, 0, 0])],
    )
    room.shape(
        "cone",
        "cone",
        [0.6, 2.2, 0.6],
        [0.2, 1.1, 0],
        paint("plaster", 0.7, 0.15, 0.08),
        segments=48,
    )
    room.ball("ball", 0.7, [-1, 0.35, -0.1], paint("plaster", 0.1, 0.3, 0.6))


def caustics(room: Builder) -> None:
    room.probe()
    room.ball("ball", 0.8, [-1.15, 0.75, -0.3], paint("glass"))
    room.shape(
        "ring",
        "torus",
        [1.2, 0.3, 1.2],
        [0.35, 0.4, 0.1],
        paint("amber"),
        thickness=0.3,
        segments=64,
        rings=24,
        collides=False,
    )
    room.ball("marble", 0.6, [1.5, 0.55, -1.2], paint("green_glass"))
    room.shape(
        "pane",
        "box",
        [1.1, 0.02, 0.9],
        [-0.6, 1.5, -1.6],
        paint("pane", 0.15, 0.35, 1),
        turn(0, 0.4),
    )


def glass(room: Builder) -> None:
    room.probe()
    room.shape("board", "box", [6, 2.6, 0.1], [0, 1.3, -2.6], paint("chequer"))
    room.shape("shelf", "box", [5.2, 0.8, 1.2], [0, 0.4, -0.5], paint("stone"))
    room.ball("ball", 1, [-1.8, 1.3, -0.5], paint("glass"))
    room.ball("frosted ball", 1, [-0.6, 1.3, -0.5], paint("glass", roughness=0.35))
    block = room.shape(
        "block", "box", [0.8, 1.1, 0.6], [0.6, 1.355, -0.5], paint("green_glass"), turn(0.6)
    )
    room.call("shape.bevel", entity=block, width=0.04)
    room.shape(
        "ring",
        "torus",
        [1.1, 0.3, 1.1],
        [1.85, 1.35, -0.5],
        paint("amber"),
        ON_ITS_SIDE,
        thickness=0.3,
        segments=64,
        rings=24,
        collides=False,
    )


def coatings(room: Builder) -> None:
    room.probe()
    for name, x in (("lacquer", -1.7), ("velvet", 0), ("enamel", 1.7)):
        room.plinth(name, x, -0.5)
    room.ball("lacquer", 1.2, [-1.7, 1.2, -0.5], paint("lacquer"))
    room.shape(
        "velvet",
        "torus",
        [1.4, 0.5, 1.4],
        [0, 1.3, -0.5],
        paint("velvet"),
        ON_ITS_SIDE,
        thickness=0.5,
        segments=64,
        rings=32,
        collides=False,
    )
    room.ball("enamel", 1.2, [1.7, 1.2, -0.5], paint("enamel"))


def cuts(room: Builder) -> None:
    room.plinth("statue", 0, -1, 0.2, 3.6)
    block = room.shape(
        "block", "box", [1.1, 1.6, 1.1], [-1.05, 1, -0.8], paint("plaster", 0.1, 0.2, 0.5)
    )
    room.add(block, Cuttable={"group": "stone", "cap_color": [0.9, 0.55, 0.1, 1]})
    room.spawn(
        "serpent",
        [0.15, 0.1, -0.2],
        Cuttable={"group": "flesh", "cap_color": [0.8, 0.1, 0.08, 1]},
        **SERPENT,
    )
    jelly = room.shape(
        "jelly",
        "cylinder",
        [0.9, 1.6, 0.9],
        [1.25, 1, -0.8],
        paint("plaster", 0.7, 0.1, 0.5, 0.55, roughness=0.2),
        segments=48,
    )
    room.add(jelly, Cuttable={"group": "jelly", "cap_color": [1, 0.6, 0.9, 0.8]})
    for name, x, y, z, cutter in (
        (
            "ball",
            -1.05,
            1.5,
            -0.8,
            {"shape": "sphere", "size": [1.1, 1.1, 1.1], "groups": ["stone"]},
        ),
        ("blade", 0.15, 1.2, -0.7, {"size": [1.6, 0.35, 1.1], "groups": ["flesh"]}),
        ("drill", 1.25, 1.6, -0.8, {"shape": "cylinder", "size": [0.8, 1, 0.8], "opaque": False}),
    ):
        table = room.turntable(f"{name} table", [x, y, z], 0.9)
        room.spawn(name, [0.2, 0, 0.5], parent=table, Cutter=cutter)


def meshlets(room: Builder) -> None:
    room.plinth("knot", 0, -1, 0.5, 1.4)
    table = room.turntable("table", [0, 1.55, -1], 0.3)
    knot = room.shape(
        "knot",
        "box",
        [0.8, 0.8, 0.8],
        [0, 0, 0],
        paint("gold"),
        turn(0.5, 0.6),
        table,
        collides=False,
    )
    room.call("shape.inset", entity=knot, select={"element": "face"}, width=0.2, individual=True)
    for axis in range(3):
        for sign in (-1, 1):
            low, high = [-0.21] * 3, [0.21] * 3
            low[axis], high[axis] = sorted((0.39 * sign, 0.41 * sign))
            room.call("shape.extrude", entity=knot, select={"within": [low, high]}, distance=0.65)
    room.modify(knot, kind="subdivide", levels=5)
    for side, x in (("left", -2), ("right", 2)):
        room.spawn(f"{side} serpent", [x, -0.1, -0.8], turn(x), **SERPENT)


def modelling(room: Builder) -> None:
    clay = paint("plaster", 0.75, 0.42, 0.25)
    room.shape("stairs", "stairs", [1.2, 1.2, 1.8], [-2.3, 0.6, -1.6], paint("stone"), steps=6)
    room.shape(
        "arcade",
        "arch",
        [1.3, 2.2, 0.3],
        [-0.6, 1.1, -2.6],
        paint("stone"),
        thickness=0.2,
        filled=True,
        modifiers=[row(3, [1.3, 0, 0])],
    )
    die = room.shape(
        "die", "box", [0.9, 0.9, 0.9], [-1, 0.45, 0], paint("plaster", 0.7, 0.06, 0.05), turn(0.5)
    )
    room.call("shape.bevel", entity=die, width=0.1, segments=4)
    room.carve(
        die,
        room.shape("bore", "cylinder", [0.45, 1.2, 0.45], [0, 0, 0], None, ON_ITS_SIDE, die),
        room.shape("dent", "sphere", [0.6, 0.6, 0.6], [0, 0.55, 0], parent=die),
    )
    gear = room.shape(
        "gear",
        "cylinder",
        [1, 0.2, 1],
        [0.4, 0.62, -0.6],
        paint("gold"),
        turn(-0.3, math.pi / 2),
        segments=32,
    )
    teeth = room.shape("teeth", "box", [1.24, 0.2, 0.14], [0, 0, 0], parent=gear)
    room.modify(teeth, kind="array", count=6, offset=[0, 0, 0], axis="y", turn=math.pi / 6)
    room.modify(gear, kind="boolean", operation="union", operand=teeth)
    room.carve(
        gear, room.shape("axle", "cylinder", [0.4, 0.2, 0.4], [0, 0, 0], parent=gear, segments=6)
    )
    vase = room.shape("vase", "cylinder", [0.6, 0.3, 0.6], [1.7, 0.15, -0.3], clay, segments=8)
    top = {"facing": [0, 1, 0], "within": [[-1, 0, -1], [1, 3, 1]]}
    for height, scale in ((0.3, 1.7), (0.4, 0.35), (0.3, 1.7)):
        room.call("shape.extrude", entity=vase, select=top, distance=height)
        room.call("shape.transform", entity=vase, select=top, scale=[scale, 1, scale])
    room.call("shape.inset", entity=vase, select=top, width=0.06)
    room.call(
        "shape.extrude",
        entity=vase,
        select={"facing": [0, 1, 0], "within": [[-0.27, 1, -0.27], [0.27, 3, 0.27]]},
        distance=-0.1,
    )
    room.modify(vase, kind="subdivide", levels=2)
    wing = room.shape(
        "wings", "cone", [0.5, 1, 0.5], [0.3, 2.7, -2.6], paint("plaster", 0.1, 0.35, 0.3)
    )
    room.call(
        "shape.slice", entity=wing, point=[0, 0.2, 0], normal=[0.5, 1, 0], keep="back", cap=True
    )
    room.modify(wing, kind="mirror", axis="x", offset=[0.4, 0, 0])
    room.ball("bead", 0.2, [0.7, 2.3, -2.6], glow(3, 2, 0.8))
