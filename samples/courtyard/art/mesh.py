"""Builds a model from a few kinds of shape."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .materials import Material
from .vectors import (
    ORIGIN,
    WHITE,
    Vec,
    add,
    around,
    cross,
    mix,
    rotate,
    stretch,
    subtract,
    times,
    unit,
)

# The radius and height of each point on an outline, from the bottom up.
type Profile = Sequence[tuple[float, float]]


class Vertex(NamedTuple):
    position: Vec
    normal: Vec
    color: Vec


type Triangle = tuple[Vertex, Vertex, Vertex]


def face_normal(a: Vec, b: Vec, c: Vec) -> Vec:
    return unit(cross(subtract(b, a), subtract(c, a)))


class Mesh:
    def __init__(self) -> None:
        self.parts: dict[Material, list[Triangle]] = {}
        self.random = random.Random(1)

    def triangle_count(self) -> int:
        return sum(map(len, self.parts.values()))

    def fan(self, material: Material, corners: Sequence[Vertex]) -> None:
        for b, c in pairwise(corners[1:]):
            if math.hypot(*face_normal(corners[0].position, b.position, c.position)) > 0:
                self.parts.setdefault(material, []).append((corners[0], b, c))

    def face(self, material: Material, points: Sequence[Vec], color: Vec = WHITE) -> None:
        """A flat polygon, anticlockwise, of which the first point can see all the others."""
        normal = face_normal(*points[:3])
        self.fan(material, [Vertex(point, normal, color) for point in points])

    def box(
        self, material: Material, at: Vec, size: Vec, turn: Vec = ORIGIN, color: Vec = WHITE
    ) -> None:
        for axis in range(3):
            for side in (-0.5, 0.5):
                points = []
                for u, v in ((-0.5, -side), (0.5, -side), (0.5, side), (-0.5, side)):
                    corner = ((side, u, v), (v, side, u), (u, v, side))[axis]
                    points.append(add(at, rotate(stretch(corner, size), turn)))
                self.face(material, points, color)

    def lathe(
        self,
        material: Material,
        at: Vec,
        profile: Profile,
        sides: int = 12,
        turn: Vec = ORIGIN,
        color: Vec = WHITE,
        scale: Vec = WHITE,
        smooth: bool = False,
    ) -> None:
        """Spins an outline about Y. Its corners stay sharp unless it is `smooth`."""

        def vertex(point: int, band: int, side: int) -> Vertex:
            first, last = (point - 1, point + 1) if smooth else (band, band + 1)
            low, high = profile[max(first, 0)], profile[min(last, len(profile) - 1)]
            angle = math.tau * (side % sides) / sides
            normal = around(angle, high[1] - low[1], low[0] - high[0])
            normal = unit(stretch(normal, (1 / scale[0], 1 / scale[1], 1 / scale[2])))
            position = stretch(around(angle, *profile[point]), scale)
            return Vertex(add(at, rotate(position, turn)), rotate(normal, turn), color)

        for band in range(len(profile) - 1):
            for side in range(sides):
                corners = ((0, 0), (0, 1), (1, 1), (1, 0))
                self.fan(material, [vertex(band + i, band, side + j) for i, j in corners])

    def ball(
        self, material: Material, at: Vec, radii: Vec, sides: int = 12, color: Vec = WHITE
    ) -> None:
        angles = [math.pi * i / (sides * 2 // 3) for i in range(sides * 2 // 3 + 1)]
        profile = [(round(math.sin(angle), 6), -math.cos(angle)) for angle in angles]
        self.lathe(material, at, profile, sides, color=color, scale=radii, smooth=True)

    def ring(
        self,
        material: Material,
        at: Vec,
        radius: float,
        thickness: float,
        turn: Vec = ORIGIN,
        color: Vec = WHITE,
        sides: int = 24,
    ) -> None:
        steps = ((0, -1), (1, 0), (0, 1), (-1, 0), (0, -1))
        profile = [(radius + out * thickness, up * thickness) for out, up in steps]
        self.lathe(material, at, profile, sides, turn, color, smooth=True)

    def clump(self, material: Material, at: Vec, radii: Vec, dark: Vec, light: Vec) -> None:
        """A lumpy ball of foliage, lighter towards its top."""

        def vertex(row: int, column: int) -> Vertex:
            slope = math.pi * row / 5
            point = around(math.tau * (column + row / 2) / 8, math.sin(slope), -math.cos(slope))
            color = mix(dark, light, row / 5 + self.random.uniform(-0.25, 0.15))
            lump = times(point, self.random.uniform(0.86, 1.12))
            return Vertex(add(at, stretch(lump, radii)), point, color)

        rows = [
            [vertex(row, column) for column in range(8)] if 0 < row < 5 else [vertex(row, 0)] * 8
            for row in range(6)
        ]
        for low, high in pairwise(rows):
            for i in range(8):
                self.fan(material, [low[i], high[i], high[i - 1]])
                self.fan(material, [low[i - 1], low[i], high[i - 1]])
