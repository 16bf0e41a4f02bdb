"""A small picture to draw pixel art into, and to write as a PNG file."""

import random
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

type Colour = str | None  # "rrggbb", or nothing for a clear pixel.

PALETTE = {
    "k": "2b1f33",
    "w": "fff8e8",
    "y": "ffd75e",
    "o": "e79a35",
    "b": "a85a2a",
    "d": "6b3a28",
    "c": "7ff0e8",
    "t": "2a6f86",
    "r": "ee4a54",
    "m": "a22b4b",
    "p": "a874e0",
    "v": "61409c",
    "g": "7ad151",
    "e": "3b9a4b",
    "s": "c7d0dc",
    "i": "77829b",
    "n": "454a66",
}


def chance(*key: float) -> float:
    return random.Random(str(key)).random()


class Picture:
    def __init__(self, width: int, height: int, pixel: Callable[[int, int], Colour] | None = None):
        self.rows = [[pixel(x, y) if pixel else None for x in range(width)] for y in range(height)]

    def paste(self, other: "Picture", left: int = 0, top: int = 0) -> "Picture":
        for y, row in enumerate(other.rows, top):
            for x, colour in enumerate(row, left):
                if colour and 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]):
                    self.rows[y][x] = colour
        return self

    def save(self, path: Path) -> None:
        def chunk(kind: bytes, data: bytes) -> bytes:
            return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)

        lines = ("00" + "".join(f"{it}ff" if it else "0" * 8 for it in row) for row in self.rows)
        header = struct.pack(">II5B", len(self.rows[0]), len(self.rows), 8, 6, 0, 0, 0)
        pixels = zlib.compress(bytes.fromhex("".join(lines)), 9)
        chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def drawn(text: str) -> Picture:
    """From a word of the palette's letters for each row."""
    rows = text.split()
    width = max(map(len, rows))
    return Picture(width, len(rows), lambda x, y: PALETTE.get(rows[y].ljust(width)[x]))


def cell(text: str, lift: int = 0) -> Picture:
    """Likewise, standing in the middle of a cell of 16 by 16."""
    art = drawn(text)
    return Picture(16, 16).paste(art, (16 - len(art.rows[0])) // 2, 16 - len(art.rows) - lift)


def sheet(cells: list[Picture], columns: int) -> Picture:
    whole = Picture(16 * columns, 16 * -(-len(cells) // columns))
    for index, one in enumerate(cells):
        whole.paste(one, index % columns * 16, index // columns * 16)
    return whole
