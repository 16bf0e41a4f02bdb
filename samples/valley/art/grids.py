"""Square grids of numbers, row by row, and the images that are made of them."""

import io
import math
import random
from array import array
from collections.abc import Iterable

from PIL import Image

type Grid = list[float]
type Rgb = tuple[float, float, float]


def side_of(grid: Grid) -> int:
    return math.isqrt(len(grid))


def as_image(grid: Grid) -> Image.Image:
    return Image.frombytes("F", (side_of(grid),) * 2, array("f", grid).tobytes())


def as_grid(image: Image.Image) -> Grid:
    return array("f", image.tobytes()).tolist()


def resized(grid: Grid, side: int) -> Grid:
    return as_grid(as_image(grid).resize((side, side), Image.Resampling.BICUBIC))


def blurred(grid: Grid, reach: float) -> Grid:
    return resized(resized(grid, round(side_of(grid) / reach)), side_of(grid))


def noise(side: int, across: int, down: int, seed: int) -> Grid:
    """Smooth, from about -1 to 1, with so many bumps each way. It tiles."""
    chance = random.Random(seed)
    knots = [[chance.uniform(-1, 1) for _ in range(across)] for _ in range(down)]
    wrapped = [knots[y % down][x % across] for y in range(down + 4) for x in range(across + 4)]
    image = Image.frombytes("F", (across + 4, down + 4), array("f", wrapped).tobytes())
    box = (2, 2, across + 2, down + 2)
    return as_grid(image.resize((side, side), Image.Resampling.BICUBIC, box))


def fractal(side: int, bumps: int, octaves: int, seed: int, gain: float = 0.5) -> Grid:
    total = [0.0] * side**2
    for octave in range(octaves):
        count = round(bumps * 2.1**octave)
        weight = gain**octave * (1 - gain) * 1.6
        layer = noise(side, count, count, seed * 100 + octave)
        total = [old + weight * new for old, new in zip(total, layer, strict=True)]
    return total


def sample(grid: Grid, side: int, x: float, y: float) -> float:
    """Between the points, and round the edges."""
    left, top = math.floor(x), math.floor(y)
    s, t = x - left, y - top
    left, right, top, bottom = left % side, (left + 1) % side, top % side, (top + 1) % side
    above = grid[top * side + left] * (1 - s) + grid[top * side + right] * s
    below = grid[bottom * side + left] * (1 - s) + grid[bottom * side + right] * s
    return above * (1 - t) + below * t


def step(low: float, high: float, value: float) -> float:
    """Eases from 0 at `low` to 1 at `high`."""
    t = min(max((value - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def mix(a: Rgb, b: Rgb, t: float) -> Rgb:
    return (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t)


def times(color: Rgb, factor: float) -> Rgb:
    return (color[0] * factor, color[1] * factor, color[2] * factor)


def encode(image: Image.Image, kind: str) -> bytes:
    data = io.BytesIO()
    image.save(data, kind, optimize=True, quality=88)
    return data.getvalue()


def jpeg(colors: Iterable[Rgb], width: int, height: int) -> bytes:
    """From linear light."""
    curve = [
        round(255 * (12.92 * v if v < 0.0031308 else 1.055 * v ** (1 / 2.4) - 0.055))
        for v in (index / 4095 for index in range(4096))
    ]
    data = bytes(curve[min(max(int(part * 4095), 0), 4095)] for color in colors for part in color)
    return encode(Image.frombytes("RGB", (width, height), data), "JPEG")


def grey_jpeg(grid: Grid) -> bytes:
    data = bytes(round(255 * min(max(value, 0), 1)) for value in grid)
    return encode(Image.frombytes("L", (side_of(grid),) * 2, data), "JPEG")
