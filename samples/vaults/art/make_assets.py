"""Writes the textures and the gem into assets/. The textures are grey, for materials to tint."""

import math
import random
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

SIZE = 128

# From a place in the unit square to a brightness and a height, each from 0 to 1.
type Pattern = Callable[[float, float], tuple[float, float]]


def chance(*key: float) -> float:
    return random.Random(str(key)).random()


def blocks(columns: int, rows: int, stagger: float) -> Pattern:
    def pattern(u: float, v: float) -> tuple[float, float]:
        row, t = divmod(v * rows, 1)
        column, s = divmod(u * columns + row * stagger, 1)
        from_joint = min(min(s, 1 - s) / columns, min(t, 1 - t) / rows) * SIZE
        height = min(from_joint / 2.5, 1)
        shade = 0.72 + 0.22 * chance(column % columns, row) + 0.05 * chance(u, v)
        return shade * (0.4 + 0.6 * height), height

    return pattern


def weave(u: float, v: float) -> tuple[float, float]:
    """Diamonds inside a border."""
    from_edge = min(u, 1 - u, v, 1 - v)
    if from_edge < 0.125:
        return (1 if 0.04 < from_edge < 0.08 else 0.5), 0
    diamond = abs(u * 4 % 1 - 0.5) + abs(v * 4 % 1 - 0.5)
    return (0.9 if 0.3 < diamond < 0.42 or diamond < 0.1 else 0.62), 0


def png(pixel: Callable[[int, int], tuple[float, float, float]]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    rows = b"".join(
        b"\0" + bytes(round(part * 255) for x in range(SIZE) for part in pixel(x, y))
        for y in range(SIZE)
    )
    header = struct.pack(">IIBBBBB", SIZE, SIZE, 8, 2, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def sample(pattern: Pattern, x: int, y: int) -> tuple[float, float]:
    return pattern((x % SIZE + 0.5) / SIZE, (y % SIZE + 0.5) / SIZE)


def color_map(pattern: Pattern) -> bytes:
    def pixel(x: int, y: int) -> tuple[float, float, float]:
        grey = sample(pattern, x, y)[0]
        return grey, grey, grey

    return png(pixel)


def normal_map(pattern: Pattern) -> bytes:
    def pixel(x: int, y: int) -> tuple[float, float, float]:
        right = sample(pattern, x - 1, y)[1] - sample(pattern, x + 1, y)[1]
        up = sample(pattern, x, y + 1)[1] - sample(pattern, x, y - 1)[1]
        length = math.hypot(right, up, 1)
        return 0.5 + right / length / 2, 0.5 + up / length / 2, 0.5 + 1 / length / 2

    return png(pixel)


def gem(sides: int = 6) -> str:
    """An OBJ with no normals, so that its facets are flat."""
    lines = []
    for radius, y in ((0.28, 0.4), (0.5, 0.15)):
        for angle in (math.tau * side / sides for side in range(sides)):
            lines.append(f"v {radius * math.sin(angle):.4f} {y} {radius * math.cos(angle):.4f}")
    lines.append("v 0 -0.5 0")
    lines.append("f " + " ".join(str(side + 1) for side in range(sides)))
    for side in range(sides):
        this, following = side + 1, (side + 1) % sides + 1
        lines.append(f"f {this} {this + sides} {following + sides} {following}")
        lines.append(f"f {this + sides} {2 * sides + 1} {following + sides}")
    return "\n".join(lines) + "\n"


def main() -> None:
    folder = Path(__file__).resolve().parents[1] / "assets"
    for name, pattern in (("bricks", blocks(3, 6, 0.5)), ("flagstones", blocks(3, 3, 0))):
        (folder / f"{name}.png").write_bytes(color_map(pattern))
        (folder / f"{name}_normal.png").write_bytes(normal_map(pattern))
    (folder / "weave.png").write_bytes(color_map(weave))
    (folder / "gem.obj").write_text(gem())


if __name__ == "__main__":
    main()
