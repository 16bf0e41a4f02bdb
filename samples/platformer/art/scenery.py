"""Tiles, backdrops, and the frames of the menus."""

import math
from typing import NamedTuple

from .pixels import PALETTE, Colour, Picture, cell, chance, drawn, sheet


class Rock(NamedTuple):
    outline: str
    top: tuple[str, str, str]  # From light to dark.
    body: tuple[str, str, str]


MEADOW = Rock("3a2630", ("b6ec6a", "7ad151", "3b9a4b"), ("b97a4c", "9a5f3e", "784634"))
CAVERN = Rock("151028", ("b9b4ee", "8580c9", "5c569c"), ("524a85", "433b70", "332c58"))


def ground(rock: Rock, joins: int) -> Picture:
    """The bits of `joins` say where the ground goes on: up, right, down and left."""

    def pixel(x: int, y: int) -> Colour:
        up, right, down, left = (
            99 if joins >> bit & 1 else distance
            for bit, distance in enumerate((y, 15 - x, 15 - y, x))
        )
        across, along = min(left, right), min(up, down)
        edge = min(across, along, across + along - 2)
        if edge <= 0:
            return rock.outline if edge == 0 else None
        turf = 4 + (0, 1, 2, 1, 0, 0, 1, 0)[x % 8]
        if up <= turf:
            return rock.top[0 if up == 1 else 2 if up == turf else 1]
        if edge == 1 or up == turf + 1:
            return rock.body[2]
        grain = chance(x // 2, y // 2) if y % 2 == 0 else 0.5
        return rock.body[0 if grain < 0.07 else 2 if grain > 0.92 else 1]

    return Picture(16, 16, pixel)


def lava(phase: int) -> Picture:
    def pixel(x: int, y: int) -> Colour:
        depth = y - 4 - 1.2 * math.sin((x + 4 * phase) * math.pi / 8)
        return None if depth < 0 else PALETTE["y" if depth < 1.5 else "o" if depth < 4 else "r"]

    return Picture(16, 16, pixel)


PLANK = "kkkkkkkkkkkkkkkk yoooooooooooooob obkbbbbbbbbbbkbd bddddddddddddddd kkkkkkkkkkkkkkkk"
SPIKE = "...kk... ...kk... ..kwsk.. ..kwsk.. .kwssik. .kwssik. kwsssiik kssiiiik"
ORNAMENTS = (
    "..g....g.. e.g..e.g.e .ege..ege. .eee..eee.",
    ".w.......... wyw......r.. .w......ryr. .e.......r.. .eg.....ge.. .e.......e..",
    "...cc....... ..cwct...... ..cwct...p.. .ccwct..pwv. .cccttc.ppv. .cccttctppv. ccctttctppvv",
    "..pppp.... .pwppwp... pppppvvv.. ...ss..rr. ...si.rwrm ...si..s..",
)


def tiles(rock: Rock) -> Picture:
    spikes = Picture(16, 16).paste(drawn(SPIKE), 0, 8).paste(drawn(SPIKE), 8, 8)
    others = [cell(PLANK, 11), spikes, Picture(16, 16, lambda _x, _y: PALETTE["r"])]
    waves = [lava(phase) for phase in range(4)]
    grounds = [ground(rock, joins) for joins in range(16)]
    return sheet([*grounds, *others, Picture(16, 16), *waves, *map(cell, ORNAMENTS)], 8)


def wave(x: int, seed: int, roughness: int) -> float:
    """From about -1 to 1. It repeats every 320 pixels."""
    return sum(
        math.sin((x / 320 * (2 + 3 * octave) + chance(seed, octave)) * math.tau)
        / (1.5 + 2 * octave)
        for octave in range(roughness)
    )


def hills(seed: int, roughness: int, rim: str, fill: str) -> Picture:
    tops = [34 + 30 * wave(x, seed, roughness) for x in range(320)]
    return Picture(320, 220, lambda x, y: None if y < tops[x] else rim if y < tops[x] + 3 else fill)


def clouds() -> Picture:
    banks = ((30, 50), (125, 22), (215, 62), (275, 30))
    balls = [
        (x + 9 * step, y, 6 + 7 * chance(x, step) + (4 if step in (1, 2) else 0))
        for x, y in banks
        for step in range(4)
    ]

    def pixel(x: int, y: int) -> Colour:
        for middle, base, radius in balls:
            if y <= base and math.hypot(x - middle, y - base + 2) < radius:
                return "d5ecfb" if y > base - 3 else "ffffff"
        return None

    return Picture(320, 70, pixel)


def pillars(seed: int, rim: str, fill: str) -> Picture:
    """Stalactites that grow into their stalagmites."""
    widths = [wave(x * 3, seed, 3) for x in range(320)]

    def pixel(x: int, y: int) -> Colour:
        thickness = widths[x] + abs(y - 128) ** 1.5 / 700 - 0.6
        return None if thickness < 0 else rim if thickness < 0.08 else fill

    return Picture(320, 256, pixel)


def frame(light: str, fill: str, shade: str) -> Picture:
    """A nine-slice with borders of three pixels."""
    colours = {"k": PALETTE["k"], "l": light, "f": fill, "s": shade}
    rows = [".kkkkkk.", "kllllllk", *["klffffsk"] * 3, *["kssssssk"] * 2, ".kkkkkk."]
    return Picture(8, 8, lambda x, y: colours.get(rows[y][x]))
