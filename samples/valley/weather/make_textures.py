"""Writes puff.png and leaf.png. They are white or grey, and each .particles file tints them."""

import math
import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image

# From a frame's number and a point from -1 to 1 across it, to its shade and its alpha.
Painter = Callable[[int, float, float], tuple[float, float]]


def noise(seed: int, x: float, y: float) -> float:
    def corner(i: int, j: int) -> float:
        return random.Random(f"{seed} {math.floor(x) + i} {math.floor(y) + j}").random()

    u, v = (t * t * (3 - 2 * t) for t in (x % 1, y % 1))
    low, high = (corner(0, j) * (1 - u) + corner(1, j) * u for j in (0, 1))
    return low * (1 - v) + high * v


def puff(frame: int, x: float, y: float) -> tuple[float, float]:
    cloud = sum(noise(frame, x * 2**n, y * 2**n) / 2**n for n in (1, 2, 3)) / 0.875
    inside = max(0, 1 - math.hypot(x, y) ** 2 / 0.9)
    return 0.8 + 0.2 * cloud, inside**1.5 * (2.2 * cloud - 0.25)


def leaf(frame: int, x: float, y: float) -> tuple[float, float]:
    """It turns half way round its stalk in eight frames."""
    turn = max(abs(math.cos(math.pi * frame / 8)), 0.18)
    x = (x - 0.15 * (y * y - 0.4)) / turn
    half_width = 0.5 * max(0, 1 - (y / 0.85) ** 2) * (1 + 0.3 * y)
    shade = (0.7 + 0.3 * turn) * (0.72 if abs(x) < 0.05 else 1 if x > 0 else 0.88)
    return shade, (half_width - abs(x)) * 16 * turn


def write(name: str, paint: Painter, side: int, columns: int, rows: int) -> None:
    image = Image.new("LA", (side * columns, side * rows))
    for top in range(image.height):
        for left in range(image.width):
            x, y = ((at % side + 0.5) / side * 2 - 1 for at in (left, top))
            parts = paint(top // side * columns + left // side, x, y)
            image.putpixel((left, top), tuple(round(255 * min(max(it, 0), 1)) for it in parts))
    image.save(Path(__file__).with_name(name), optimize=True)


if __name__ == "__main__":
    write("puff.png", puff, 64, 2, 2)
    write("leaf.png", leaf, 32, 4, 2)
