"""The images that lie over the whole terrain, and the skyline that the lake mirrors."""

import math
from array import array

from PIL import Image

from . import relief
from .grids import Grid, Rgb, blurred, encode, fractal, grey_jpeg, jpeg, mix, sample, step, times
from .relief import HIGHEST, LAKE_LEVEL, SIDE, SIZE

CELL = SIZE / (SIDE - 1)
MEADOW = (150, 560)
WATER_SIZE = 3200


def height_map(heights: Grid) -> bytes:
    """High ground is rounded more coarsely, which halves the file."""
    levels = array("H")
    for height in heights:
        grain = 1 if height < 90 else 8
        levels.append(min(max(round(height / HIGHEST * 65535 / grain) * grain, 0), 65535))
    return encode(Image.frombytes("I;16", (SIDE, SIDE), levels.tobytes()), "PNG")


def slopes_of(heights: Grid) -> Grid:
    count = len(heights)
    return [
        math.hypot(
            heights[(at + 1) % count] - heights[at - 1],
            heights[(at + SIDE) % count] - heights[at - SIDE],
        )
        / (2 * CELL)
        for at in range(count)
    ]


def woods(heights: Grid) -> tuple[Grid, Grid]:
    """How dense the conifers are, and the broadleaves."""
    conifers, broadleaves = [], []
    parts = (slopes_of(heights), fractal(SIDE, 13, 4, 11, 0.6), fractal(SIDE, 30, 3, 12))
    for (x, z), height, slope, wide, fine in zip(relief.places(SIDE), heights, *parts, strict=True):
        away = math.hypot(x - MEADOW[0], (z - MEADOW[1]) * 0.7)
        foot = step(-260, 90, relief.beyond_floor(x, z))
        wooded = wide + 0.95 * foot - 0.62 - 1.3 * step(300, 560, height) - step(190, 70, away)
        dry = step(LAKE_LEVEL + 1, LAKE_LEVEL + 3, height) * step(1.15, 0.85, slope)
        dense = step(-0.1, 0.12, wooded)
        leafy = step(0.1, 0.45, fine + 0.5 * step(110, 25, height) - 0.15) * step(260, 120, height)
        conifers.append(dry * dense * (1 - 0.85 * leafy))
        broadleaves.append(dry * leafy * (dense + 0.16 * step(-0.5, -0.1, wooded)))
    return conifers, broadleaves


def tints(heights: Grid, forest: Grid) -> list[Rgb]:
    colors = []
    parts = (blurred(heights, 7), forest, fractal(SIDE, 36, 4, 13, 0.6))
    for height, around, wooded, patches in zip(heights, *parts, strict=True):
        color = mix((0.5, 0.68, 0.55), (0.95, 0.8, 0.55), step(-0.55, 0.65, patches))
        alpine = mix((0.85, 0.66, 0.62), (0.7, 0.68, 0.68), step(-0.4, 0.4, patches))
        color = mix(color, alpine, step(170, 400, height))
        color = mix(color, (0.3, 0.27, 0.3), min(wooded, 1) * 0.9)
        color = mix(color, (0.95, 0.95, 0.95), step(430, 600, height))
        colors.append(times(color, 0.9 + 0.1 * math.tanh((height - around) / 4)))
    return colors


def water(heights: Grid) -> bytes:
    """Its colour by its depth, over the lake's plane."""
    side = 512
    line = [((index + 0.5) / side - 0.5) * WATER_SIZE / CELL + SIDE // 2 for index in range(side)]
    depths = (LAKE_LEVEL - sample(heights, SIDE, x, z) for z in line for x in line)
    shallows, middle, deep = (0.16, 0.17, 0.11), (0.025, 0.13, 0.115), (0.006, 0.055, 0.075)
    colors = (mix(mix(shallows, middle, step(-0.3, 1.8, d)), deep, step(1, 9, d)) for d in depths)
    return jpeg(colors, side, side)


def skyline(heights: Grid) -> bytes:
    def rise(turn: int) -> float:
        x, z = math.sin(turn * math.tau / 128), math.cos(turn * math.tau / 128)
        return max(
            (sample(heights, SIDE, SIDE // 2 + x * away, SIDE // 2 + z * away) - LAKE_LEVEL)
            / (away * CELL)
            for away in range(20, SIDE // 2)
        )

    rows = (", ".join(f"{rise(row * 8 + at):.3f}" for at in range(8)) for row in range(16))
    return (
        "// Written by art/maps.py: rise over run from the middle of the lake up to the skyline,\n"
        "// from +Z round towards +X.\n"
        "var<private> skyline = array<f32, 128>(\n  " + ",\n  ".join(rows) + ");\n"
    ).encode()


def files() -> dict[str, bytes]:
    heights = relief.heights()
    conifers, broadleaves = woods(heights)
    forest = [a + 0.6 * b for a, b in zip(conifers, broadleaves, strict=True)]
    return {
        "assets/heights.png": height_map(heights),
        "assets/conifers.jpg": grey_jpeg(conifers),
        "assets/broadleaves.jpg": grey_jpeg(broadleaves),
        "assets/meadows.jpg": grey_jpeg([1 - 0.9 * wooded for wooded in forest]),
        "assets/tint.jpg": jpeg(tints(heights, forest), SIDE, SIDE),
        "assets/water.jpg": water(heights),
        "shaders/skyline.wgsl": skyline(heights),
    }
