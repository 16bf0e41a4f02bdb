"""Tiling textures. Each is a function from a place in the unit square to a colour and a height."""

import math
import random
import struct
import zlib
from collections.abc import Callable
from functools import cache

from .vectors import Vec, add, mix, srgb, times, unit

type Pattern = Callable[[float, float], tuple[Vec, float]]


@cache
def chance(*key: int) -> float:
    return random.Random(str(key)).random()


def noise(u: float, v: float, across: int, down: int) -> float:
    """Smooth, from 0 to 1, with so many bumps in each direction."""
    (column, s), (row, t) = divmod(u * across, 1), divmod(v * down, 1)
    s, t = s * s * (3 - 2 * s), t * t * (3 - 2 * t)
    return sum(
        chance(int(column + i) % across, int(row + j) % down, across) * wide * high
        for i, wide in enumerate((1 - s, s))
        for j, high in enumerate((1 - t, t))
    )


def masonry(columns: int, rows: int, dark: int, light: int, mortar: int, joint: float) -> Pattern:
    def pattern(u: float, v: float) -> tuple[Vec, float]:
        row, t = divmod(v * rows, 1)
        column, s = divmod(u * columns + row % 2 / 2, 1)
        wear = noise(u, v, 24, 24)
        edge = min(min(s, 1 - s) / columns, min(t, 1 - t) / rows) / joint - wear * 0.6
        block = mix(srgb(dark), srgb(light), chance(int(column) % columns, int(row)))
        block = times(block, 0.9 + 0.08 * wear + 0.08 * noise(u, v, 7, 7))
        return mix(srgb(mortar), block, edge), min(max(edge / 2, 0), 1)

    return pattern


def mottled(dark: int, light: int, grain: int) -> Pattern:
    def pattern(u: float, v: float) -> tuple[Vec, float]:
        share = 0.5 * noise(u, v, 4, 4) + 0.5 * noise(u, v, grain, grain)
        return mix(srgb(dark), srgb(light), share), 0

    return pattern


def banded(dark: int, light: int, across: int, down: int) -> Pattern:
    def pattern(u: float, v: float) -> tuple[Vec, float]:
        share = noise(u, v + 0.05 * noise(u, v, 6, 6), across, down)
        return mix(srgb(dark), srgb(light), share * 4 - 1.6), 0

    return pattern


def planks(u: float, v: float) -> tuple[Vec, float]:
    plank, t = divmod(v * 5, 1)
    grain = 0.6 * noise(u + plank * 0.37, v, 3, 60) + 0.4 * chance(int(plank))
    edge = min(min(t, 1 - t) * 14, 1)
    return mix(srgb(0x4A2E18), mix(srgb(0xA8703A), srgb(0xE6B673), grain), edge), edge


def encode_png(rows: list[list[Vec]]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    # Six bits a channel look the same here, and halve the file.
    pixels = b"".join(
        b"\0" + bytes(min(round(part * 64) * 4, 255) for pixel in row for part in pixel)
        for row in rows
    )
    header = struct.pack(">IIBBBBB", len(rows), len(rows), 8, 2, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(pixels, 9)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


@cache
def paint(pattern: Pattern, size: int) -> tuple[bytes, bytes]:
    """The colour map and the normal map, as PNG files."""
    grid = [[pattern((x + 0.5) / size, (y + 0.5) / size) for x in range(size)] for y in range(size)]

    def normal(x: int, y: int) -> Vec:
        right = grid[y][x - 1][1] - grid[y][(x + 1) % size][1]
        up = grid[(y + 1) % size][x][1] - grid[y - 1][x][1]
        return add(times(unit((right, up, math.sqrt(3))), 0.5), (0.5, 0.5, 0.5))

    return (
        encode_png([[color for color, _ in row] for row in grid]),
        encode_png([[normal(x, y) for x in range(size)] for y in range(size)]),
    )
