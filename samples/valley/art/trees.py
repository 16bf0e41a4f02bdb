"""A spruce and a broadleaf, each at several levels of detail. Their normals are the crown's."""

import math
import random

from PIL import Image, ImageDraw

from .grids import Rgb, encode, times
from .shapes import UP, Corner, Shape, Vec, add, around, ball, cross, encode_glb, unit

NEEDLES = (0.05, 0.105, 0.04)
LEAVES = (0.13, 0.22, 0.035)
BARK = (0.075, 0.062, 0.048)
SPRUCE_HEIGHT = 18
# A card hugs its picture, since each pixel of it costs time even where it is a gap. Its corners, as
# u, v and how far the branch droops there.
SPRIG_OUTLINE = ((0.18, 0.52, 0.35), (0.5, 1, 0.48), (0.82, 0.52, 0.35), (0.5, 0, 0))


def blank_card() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("LA", (512, 512), (205, 0))
    return image, ImageDraw.Draw(image)


def card_png(image: Image.Image) -> bytes:
    bands = [band.resize((256, 256), Image.Resampling.BOX) for band in image.split()]
    return encode(Image.merge("LA", bands), "PNG")


def sprig() -> bytes:
    """A branch that grows from the top of the image."""
    chance = random.Random(1)
    image, pen = blank_card()

    def twig(x: float, y: float, angle: float, length: float, depth: int) -> None:
        for along in range(0, int(length), 4):
            u, v = x + along * math.sin(angle), y + along * math.cos(angle)
            light = round(165 + 70 * along / length + chance.uniform(-20, 20))
            for side in (-1, 1):
                turn = angle + side * chance.uniform(0.5, 1)
                pen.line((u, v, u + 9 * math.sin(turn), v + 9 * math.cos(turn)), (light, 255), 3)
                if depth and along % (28 * depth) == 20:
                    reach = min(length - along, 2.5 * along + 60) * chance.uniform(0.2, 0.3) * depth
                    twig(u, v, angle + side * chance.uniform(0.65, 0.85), reach, depth - 1)

    twig(256, 0, 0, 495, 2)
    return card_png(image)


def spray() -> bytes:
    chance = random.Random(2)
    image, pen = blank_card()
    for _ in range(230):
        x, _, y = around(chance.uniform(0, math.tau), 225 * chance.random() ** 0.6)
        u, _, v = around(chance.uniform(0, math.tau), chance.uniform(15, 24))
        edge = ((1, 0), (0.3, 0.55), (-0.5, 0.55), (-1, 0), (-0.5, -0.55), (0.3, -0.55))
        leaf = [(256 + x + a * u - b * v, 256 + y + a * v + b * u) for a, b in edge]
        pen.polygon(leaf, (chance.randint(165, 255), 255))
    return card_png(image)


def spruce_radius(y: float) -> float:
    return 3.7 * math.pow(max(1 - y / SPRUCE_HEIGHT, 0), 0.9) + 0.2


def skirts(shape: Shape, count: int, sides: int, girth: float, color: Rgb) -> None:
    """Cones, one above another, with ragged hems."""
    for tier in range(count):
        hem = 1.6 + (SPRUCE_HEIGHT - 2) * tier / count
        top = min(hem + 1.9 * SPRUCE_HEIGHT / count, SPRUCE_HEIGHT)
        light = 0.8 + 0.4 * (tier + 0.5) / count
        rim = []
        for side in range(sides):
            angle = side * math.tau / sides + tier
            reach = girth * spruce_radius(hem) * (1.1 if side % 2 or sides < 6 else 0.75)
            rim.append(
                Corner(around(angle, reach, hem), around(angle, 1, 0.5), times(color, light))
            )
        tip = Corner((0, top, 0), UP, times(color, light * (1 if tier == count - 1 else 0.35)))
        for side in range(sides):
            shape.solid += (rim[side - 1], rim[side], tip)


def spruce(whorls: int, branches: int, width: float) -> Shape:
    chance = random.Random(3)
    shape = Shape()
    shape.limb((0, -1, 0), (0, SPRUCE_HEIGHT - 1, 0), (0.3, 0.03), BARK, 6 if whorls > 12 else 3)
    skirts(shape, 5, 6, 0.42, times(NEEDLES, 0.35))
    # From the top, which hides the rest from the sun and from a bird.
    for index in reversed(range(whorls * branches)):
        y = 2.6 + (SPRUCE_HEIGHT - 2.4) * (index / (whorls * branches)) ** 0.9
        angle = index * 2.4 + chance.uniform(-0.3, 0.3)
        reach = spruce_radius(y - 1.5) * chance.uniform(0.85, 1.2)
        aside = around(angle + math.pi / 2, reach * width, reach * chance.uniform(-0.25, 0.25))
        light = chance.uniform(0.85, 1.25) * (1 + 0.4 * y / SPRUCE_HEIGHT)
        left, tip, right, root = (
            Corner(
                add(around(angle, reach * v, y - droop * (reach + 0.7)), times(aside, 2 * u - 1)),
                around(angle + u - 0.5, 1, 0.65),
                times(NEEDLES, light * (0.55 + 0.9 * v)),
                (u, v),
            )
            for u, v, droop in SPRIG_OUTLINE
        )
        shape.quad(left, tip, right, root, card=True)
    return shape


def far_spruce(tiers: int, sides: int) -> Shape:
    shape = Shape()
    skirts(shape, tiers, sides, 0.92, times(NEEDLES, 0.66))
    return shape


BOUGHS: tuple[tuple[Vec, float], ...] = (
    ((0.2, 10.2, 0), 2.5),
    ((2.3, 7.6, 0.6), 2.3),
    ((-2.1, 8.0, 1.2), 2.2),
    ((-0.6, 7.3, -2.4), 2.3),
    ((0.6, 5.4, 2.4), 2),
    ((-2.7, 5, -0.8), 1.9),
    ((2.1, 4.9, -1.8), 1.9),
)


def leaf_corner(at: Vec, bough: Vec, light: float, uv: tuple[float, float] = (0, 0)) -> Corner:
    outward = add(at, (0, -6.5, 0))
    normal = add(unit(outward), unit(add(at, times(bough, -1))), (0, 0.5, 0))
    depth = min(math.hypot(*outward) / 5, 1)
    return Corner(at, normal, times(LEAVES, light * (0.35 + 0.75 * depth + 0.04 * outward[1])), uv)


def broadleaf(cards: int, size: float) -> Shape:
    chance = random.Random(4)
    shape = Shape()
    shape.limb((0, -1, 0), (0.1, 3.4, 0), (0.36, 0.22), BARK, 7)
    for bough, radius in BOUGHS:
        shape.limb((0.1, 2.9, 0), bough, (0.19, 0.04), BARK, 4)
        for _ in range(cards):
            out = unit((chance.gauss(0, 1), chance.gauss(0.2, 1), chance.gauss(0, 1)))
            middle = add(bough, times(out, radius * chance.uniform(0.45, 0.9)))
            facing = unit(add(out, (chance.gauss(0, 0.6), chance.gauss(0.3, 0.6), 0)))
            u = times(unit(cross(facing, around(chance.uniform(0, math.tau), 1, 0.3))), size)
            v = cross(facing, u)
            light = chance.uniform(1.05, 1.5)
            a, b, c, d = (
                leaf_corner(
                    add(middle, times(u, 2 * s - 1), times(v, 2 * t - 1)), bough, light, (s, t)
                )
                for s, t in ((0, 0), (1, 0), (1, 1), (0, 1))
            )
            shape.quad(a, b, c, d, card=True)
    return shape


def far_broadleaf() -> Shape:
    crown = (0, 6.8, 0)
    points = (add(crown, (4.6 * x, 5.6 * y, 4.6 * z)) for x, y, z in ball(0))
    return Shape([leaf_corner(point, crown, 0.62) for point in points])


def files() -> dict[str, bytes]:
    spruces = (spruce(24, 8, 0.52), spruce(11, 6, 0.7), far_spruce(4, 8), far_spruce(2, 5))
    broadleaves = (broadleaf(42, 1), broadleaf(9, 1.9), far_broadleaf())
    return {
        "assets/spruce.glb": encode_glb(spruces, sprig()),
        "assets/broadleaf.glb": encode_glb(broadleaves, spray()),
    }
