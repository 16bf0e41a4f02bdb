"""What the sky and the basket agree on. Positions are from the foot of the board."""

from orrery import math

HALF_WIDTH = 1.6
TOP = 7.0
REACH = 0.55


def inside(x: float) -> float:
    return math.clamp(x, -HALF_WIDTH, HALF_WIDTH)
