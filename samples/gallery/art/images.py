"""The gallery's images, each a function of a point from -1 to 1, with y up."""

import math
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

Texel = tuple[float, float, float, float]
SIDE = 256


def edge(distance: float) -> float:
    """1 inside a shape, where the distance to its edge is below 0."""
    return max(0.0, min(1.0, 0.5 - distance * SIDE / 3))


def chequer(x: float, y: float) -> Texel:
    return (0.93, 0.9, 0.84, 1) if x * y > 0 else (0.16, 0.2, 0.27, 1)


def paving(x: float, y: float) -> Texel:
    shade = 1 - 0.3 * edge(0.985 - max(abs(x), abs(y)))
    return (shade, shade, shade, 1)


def splash(x: float, y: float) -> Texel:
    angle = math.atan2(y, x)
    rim = (
        0.45
        + 0.07 * math.sin(5 * angle + 1)
        + 0.25 * max(math.sin(9 * angle + math.sin(3 * angle)), 0) ** 4
    )
    drops = (
        math.hypot(x - 0.84 * math.cos(n * 2.4), y - 0.84 * math.sin(n * 2.4))
        - 0.03
        - 0.02 * (n % 3)
        for n in range(9)
    )
    return (1, 1, 1, edge(min(math.hypot(x, y) - rim, *drops)))


def orbits(x: float, y: float) -> Texel:
    radius = math.hypot(x, y)
    distance = radius - 0.16
    for ring, angle in ((0.38, 0.6), (0.62, 2.9), (0.86, 4.9)):
        planet = math.hypot(x - ring * math.cos(angle), y - ring * math.sin(angle)) - 0.09
        distance = min(distance, abs(radius - ring) - 0.018, planet)
    return (1, 1, 1, edge(distance))


def puddle(x: float, y: float) -> Texel:
    angle = math.atan2(y, x)
    rim = 0.74 + 0.12 * math.sin(3 * angle) + 0.07 * math.sin(5 * angle + 2)
    return (1, 1, 1, edge((math.hypot(x, y) - rim) / 8))


def ripples(x: float, y: float) -> Texel:
    """A normal map."""
    radius = max(math.hypot(x, y), 1e-6)
    slope = 0.6 * math.sin(22 * radius) * max(1 - radius, 0) ** 0.5
    return (
        0.5 + slope * x / radius / 2,
        0.5 + slope * y / radius / 2,
        0.5 + math.sqrt(1 - slope * slope) / 2,
        1,
    )


def encode(paint: Callable[[float, float], Texel]) -> bytes:
    places = [(2 * step + 1) / SIDE - 1 for step in range(SIDE)]
    rows = (
        b"\0" + bytes(round(255 * part) for x in places for part in paint(x, -y)) for y in places
    )
    png = b"\x89PNG\r\n\x1a\n"
    for chunk in (
        b"IHDR" + struct.pack(">IIBBBBB", SIDE, SIDE, 8, 6, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(rows), 9),
        b"IEND",
    ):
        png += (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return png


def write_images(folder: Path) -> None:
    for paint in (chequer, paving, splash, orbits, puddle, ripples):
        (folder / f"{paint.__name__}.png").write_bytes(encode(paint))
