"""Grass, flowers and a boulder; and with them, the trees."""

import math
import random

from . import trees
from .grids import Rgb, mix, step, times
from .shapes import UP, Corner, Shape, Vec, add, around, ball, cross, encode_glb, unit

ROOT = (0.07, 0.125, 0.02)
TIP = (0.25, 0.34, 0.06)


def tuft(blades: int, width: float, bent: bool) -> Shape:
    """Its normals are nearly the ground's, so that the two are lit alike."""
    chance = random.Random(5)
    shape = Shape()
    for index in range(blades):
        foot = around(index * 2.4, 0.33 * math.sqrt((index + 0.5) / blades), -0.03)
        angle, height = chance.uniform(0, math.tau), chance.uniform(0.2, 0.46)
        lean = around(angle, height * chance.uniform(0.2, 0.8))
        normal, light = around(angle, 0.4, 1), chance.uniform(0.8, 1.2)
        a, b, c, d, tip = (
            Corner(
                add(foot, times(lean, t * t), around(angle + math.pi / 2, side * width, t * height)),
                normal,
                times(mix(ROOT, TIP, t), light),
            )
            for t, side in ((0, -1), (0, 1), (0.55, 0.8), (0.55, -0.8), (1, 0))
        )
        shape.solid += (a, b, c, a, c, d, d, c, tip) if bent else (a, b, tip)
    return shape


def stalk(shape: Shape, foot: Vec, top: Vec, angle: float) -> None:
    a, b = (Corner(add(foot, around(angle, side)), UP, ROOT) for side in (-0.008, 0.008))
    shape.solid += (a, b, Corner(top, UP, TIP))


def daisies(petals: Rgb, heart: Rgb, radius: float) -> Shape:
    chance = random.Random(6)
    shape = Shape()
    for index in range(5):
        foot = around(index * 2.4, 0.14 * math.sqrt(index + 0.5))
        top = add(foot, around(chance.uniform(0, 6), 0.08, chance.uniform(0.34, 0.55)))
        stalk(shape, foot, top, index)
        u = unit(around(chance.uniform(0, 6), 1, 0.6))
        v = unit(cross(UP, u))
        turns = (around(petal * math.tau / 6, radius) for petal in range(6))
        rim = [Corner(add(top, times(u, x), times(v, z)), UP, petals) for x, _, z in turns]
        for petal in range(6):
            shape.solid += (rim[petal - 1], rim[petal], Corner(top, UP, heart))
    return shape


def lupins() -> Shape:
    chance = random.Random(7)
    shape = Shape()
    for index in range(3):
        foot = around(index * 2.4, 0.16)
        height = chance.uniform(0.6, 0.9)
        stalk(shape, foot, add(foot, (0, height, 0)), index)
        for floret in range(26):
            t, angle = floret / 26, floret * 2.4
            middle = add(foot, (0, height * (0.58 + 0.42 * t), 0))
            color = mix((0.13, 0.07, 0.52), (0.5, 0.36, 0.8), t * t + chance.uniform(0, 0.25))
            reach, normal = 0.05 * (1.15 - t), around(angle, 0.7, 1)
            shape.solid += (
                Corner(add(middle, around(angle - 0.7, reach)), normal, color),
                Corner(add(middle, around(angle + 0.7, reach)), normal, color),
                Corner(add(middle, around(angle, reach / 2, 0.05)), normal, color),
            )
    return shape


def boulder() -> Shape:
    """A ball with slices cut off it."""
    chance = random.Random(8)
    cuts = [
        (unit((chance.gauss(0, 1), chance.gauss(0, 1), chance.gauss(0, 1))), chance.uniform(0.6, 0.85))
        for _ in range(22)
    ]

    def corner(point: Vec) -> Corner:
        normal, reach = point, 1.0
        for way, depth in cuts:
            facing = math.sumprod(way, point)
            if facing * reach > depth:
                normal, reach = way, depth / facing
        x, y, z = times(point, reach)
        speckle = 1 + 0.14 * math.sin(23 * x + 9 * z) * math.sin(19 * y - 13 * z)
        moss = step(0.3, 1.1, normal[1] * (0.7 + 0.5 * math.sin(5 * x + 3 * z)))
        color = mix(times((0.25, 0.24, 0.22), speckle * (1 + 0.4 * y)), (0.12, 0.15, 0.05), moss)
        return Corner((1.25 * x, 0.8 * y + 0.15, z), add(normal, times(point, 0.3)), color)

    return Shape([corner((round(x, 5), round(y, 5), round(z, 5))) for x, y, z in ball(3)])


def files() -> dict[str, bytes]:
    tufts = (tuft(30, 0.008, True), tuft(16, 0.02, False), tuft(7, 0.06, False))
    flowers = (
        daisies((0.85, 0.85, 0.8), (0.9, 0.65, 0.1), 0.036),
        daisies((0.9, 0.62, 0.015), (0.8, 0.42, 0.01), 0.028),
        lupins(),
    )
    return trees.files() | {
        "assets/grass.glb": encode_glb(tufts, thin=True),
        "assets/flowers.glb": encode_glb(flowers, thin=True),
        "assets/boulder.glb": encode_glb([boulder()]),
    }
