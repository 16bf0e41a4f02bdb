"""The valley's heights, in metres.

The floor is drawn by hand. The mountains are what rain leaves of rising rock: each point drains to
a neighbour, and stands above it by a slope that eases as more land drains through it.
"""

import heapq
import math
import random
from collections.abc import Iterator

from .grids import Grid, blurred, fractal, resized, sample, side_of, step

SIZE = 4096
SIDE = 513
LAKE_LEVEL = 20
HIGHEST = 1200


def places(side: int) -> Iterator[tuple[float, float]]:
    line = [(index / (side - 1) - 0.5) * SIZE for index in range(side)]
    return ((x, z) for z in line for x in line)


def beyond_floor(x: float, z: float) -> float:
    """How far a place is outside the floor, which is negative on it."""
    along = min(max(z, -520), 1450)
    width = 210 + 190 * math.exp(-(((along - 150) / 620) ** 2))
    return math.hypot(x - 130 * math.sin(along / 430), z - along) - width


def floor_height(x: float, z: float, rough: float, hills: float) -> float:
    lake = math.hypot((x + 30) / 250, (z + 60) / 390) * 270 - 270 + 55 * rough
    course = 130 * math.sin(z / 430) + 55 * math.sin(z / 105) - 130 * step(100, 500, z)
    river = abs(x - course) * 0.8 - 11 + 90 * step(1150, 1600, z) + 400 * step(0, -400, z)
    ashore = min(lake, river) + 8 * rough
    if ashore < 0:
        return LAKE_LEVEL + 12 * math.tanh(ashore / 90)
    bank = 2.2 * math.tanh(ashore / 18) + 0.04 * min(ashore, 300)
    knoll = 21 * math.exp(-(((x - 190) / 150) ** 2 + ((z - 620) / 150) ** 2))
    return LAKE_LEVEL + bank + (knoll + 7 * (hills + 0.5)) * step(10, 140, ashore)


class Mountains:
    """Heights above the floor."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.cell = SIZE / (side - 1)
        self.chance = random.Random(side)
        self.ways = [
            (dz * side + dx, math.hypot(dx, dz) * self.cell)
            for dx in (-1, 0, 1)
            for dz in (-1, 0, 1)
            if dx or dz
        ]
        self.outlets: dict[int, float] = {}
        self.rise: Grid = []
        grain = zip(places(side), fractal(side, 6, 3, 3), fractal(side, 19, 3, 4), strict=True)
        for index, ((x, z), wide, fine) in enumerate(grain):
            out = beyond_floor(x, z) + 110 * wide
            north = step(500, -1100, z)
            if out < 0:
                self.outlets[index] = 0
            elif max(abs(x), abs(z)) >= SIZE / 2:
                self.outlets[index] = (170 + 260 * north) * (1 + 0.4 * wide) * step(0, 700, out)
            high = (0.85 + 0.75 * north) * step(130, 950, out) + 0.5 * step(-120, 260, out)
            self.rise.append(high * (1 + 0.3 * wide + 0.35 * fine))
        self.heights = self.first_guess()

    def first_guess(self) -> Grid:
        heights = [math.inf] * self.side**2
        queue = sorted((height, index) for index, height in self.outlets.items())
        while queue:
            height, index = heapq.heappop(queue)
            if heights[index] == math.inf:
                heights[index] = height
                for offset, length in self.ways:
                    other = index + offset
                    if 0 <= other < len(heights) and other not in self.outlets:
                        climb = length * self.rise[other] * self.chance.random() ** 2
                        heapq.heappush(queue, (height + climb + 0.01, other))
        return heights

    def erode(self) -> None:
        heights, chance = self.heights, self.chance.random
        order = sorted(range(len(heights)), key=heights.__getitem__)
        drains: dict[int, tuple[int, float]] = {}
        area = [self.cell**2] * len(heights)
        for index in reversed(order):
            if index in self.outlets:
                continue
            # Chance keeps the streams from following the grid.
            steepest = 0.0
            for offset, length in self.ways:
                fall = (heights[index] - heights[index + offset]) / length * (0.55 + chance())
                if fall > steepest:
                    steepest, drains[index] = fall, (index + offset, length)
            if steepest > 0:
                area[drains[index][0]] += area[index]
        settled = heights[:]
        for index in order:
            if index in drains:
                below, length = drains[index]
                slope = self.rise[index] * (1 + area[index] / 2500) ** -0.36
                settled[index] = settled[below] + length * min(slope, 1.35)
            else:
                settled[index] = self.outlets.get(index, heights[index])
        self.heights = [(old + new) / 2 for old, new in zip(heights, settled, strict=True)]


def warped(grid: Grid, reach: float) -> Grid:
    side = side_of(grid)
    shifts = zip(fractal(side, 24, 3, 5), fractal(side, 24, 3, 6), strict=True)
    return [
        sample(
            grid,
            side,
            min(max(index % side + reach * across, 0), side - 1),
            min(max(index // side + reach * down, 0), side - 1),
        )
        for index, (across, down) in enumerate(shifts)
    ]


def heights() -> Grid:
    mountains = Mountains(257)
    for _ in range(24):
        mountains.erode()
    sharp = warped(resized(mountains.heights, SIDE), 3.5)
    parts = (blurred(sharp, 6), fractal(SIDE, 17, 3, 7), fractal(SIDE, 15, 2, 8))
    return [
        floor_height(x, z, rough, hills) + max(soft + (high - soft) * step(10, 260, soft), 0)
        for (x, z), high, soft, rough, hills in zip(places(SIDE), sharp, *parts, strict=True)
    ]
