"""Writes the playground's models and images into ../assets. It needs only Python."""

import math
import struct
import zlib
from pathlib import Path

ASSETS = Path(__file__).parent.parent / "assets"
SIDE = 25  # Heights along each edge of the hills.

Point = tuple[float, float, float]


def write_png(name: str, rows: list[bytes]) -> None:
    """Eight bits of grey for each pixel."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 0, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    (ASSETS / name).write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def write_obj(name: str, points: list[Point], faces: list[tuple[int, ...]]) -> None:
    lines = [f"v {x:.4g} {y:.4g} {z:.4g}" for x, y, z in points]
    lines += ["f " + " ".join(str(corner + 1) for corner in face) for face in faces]
    (ASSETS / name).write_text("\n".join(lines) + "\n")


def hill(column: int, row: int) -> int:
    u, v = column / (SIDE - 1), row / (SIDE - 1)
    rim = (math.sin(math.pi * u) * math.sin(math.pi * v)) ** 1.5 if 0 < u < 1 and 0 < v < 1 else 0
    return round(255 * rim * (0.7 + 0.3 * math.sin(11 * u) * math.cos(9 * v)))


def write_hills() -> None:
    """The image is what is driven on, and the model, of the same heights, what is seen."""
    rows = [bytes(hill(column, row) for column in range(SIDE)) for row in range(SIDE)]
    write_png("hills.png", rows)
    step = 2 / (SIDE - 1)
    points = [
        (column * step - 1, rows[row][column] / 255, row * step - 1)
        for row in range(SIDE)
        for column in range(SIDE)
    ]
    faces: list[tuple[int, ...]] = []
    for corner in (row * SIDE + column for row in range(SIDE - 1) for column in range(SIDE - 1)):
        faces.append((corner, corner + SIDE, corner + SIDE + 1))
        faces.append((corner, corner + SIDE + 1, corner + 1))
    write_obj("hills.obj", points, faces)


def write_ramp() -> None:
    """It rises towards -Z."""
    points: list[Point] = [
        (x, y, z) for x in (-0.5, 0.5) for y, z in ((0, 0.5), (0, -0.5), (1, -0.5))
    ]
    write_obj("ramp.obj", points, [(0, 2, 1), (3, 4, 5), (0, 3, 5, 2), (1, 2, 5, 4), (0, 1, 4, 3)])


def write_squares() -> None:
    write_png(
        "squares.png",
        [bytes(255 if (x // 32 + y // 32) % 2 else 232 for x in range(64)) for y in range(64)],
    )


if __name__ == "__main__":
    write_hills()
    write_ramp()
    write_squares()
