"""Maths that gives the same bits on every machine, and in every script language.

Python's own `math` and `**` use the C library, whose last digits differ between machines. Outside
its domain a function here gives NaN, and raises nothing.
"""

import math as _math
from typing import Final

from orrery import _bridge

pi: Final = 3.141592653589793


def sin(x: float) -> float:
    return _bridge.scalar(0, x, 0.0)


def cos(x: float) -> float:
    return _bridge.scalar(1, x, 0.0)


def tan(x: float) -> float:
    return _bridge.scalar(2, x, 0.0)


def asin(x: float) -> float:
    return _bridge.scalar(3, x, 0.0)


def acos(x: float) -> float:
    return _bridge.scalar(4, x, 0.0)


def exp(x: float) -> float:
    return _bridge.scalar(5, x, 0.0)


def log(x: float) -> float:
    """To the base e."""
    return _bridge.scalar(6, x, 0.0)


def atan2(y: float, x: float) -> float:
    return _bridge.scalar(7, y, x)


def pow(base: float, exponent: float) -> float:
    return _bridge.scalar(8, base, exponent)


def sqrt(x: float) -> float:
    return _math.sqrt(x) if x >= 0 else _math.nan


def clamp(x: float, low: float, high: float) -> float:
    return max(low, min(high, x))
