"""Vectors and colours. They cannot change, and round to 32 bits after each operation."""

import math
import operator
from array import array
from collections.abc import Callable, Iterator
from typing import Self

from orrery import _wire
from orrery._errors import kind_of
from orrery._floats import Floats, single


class Vector(Floats):
    __slots__ = ()

    def __iter__(self) -> Iterator[float]:
        return iter(self._parts)

    def __add__(self, other: Self) -> Self:
        return self._rounded(map(operator.add, self._parts, self._alike(other)))

    def __sub__(self, other: Self) -> Self:
        return self._rounded(map(operator.sub, self._parts, self._alike(other)))

    def __mul__(self, other: Self | float) -> Self:
        return self._scaled(operator.mul, other)

    def __rmul__(self, other: float) -> Self:
        return self._scaled(operator.mul, other)

    def __truediv__(self, other: Self | float) -> Self:
        return self._scaled(operator.truediv, other)

    def __neg__(self) -> Self:
        return self._rounded(map(operator.neg, self._parts))

    def dot(self, other: Self) -> float:
        products: array[float] = array("f", map(operator.mul, self._parts, self._alike(other)))
        total = products[0]
        for product in products[1:]:
            total = single(total + product)
        return total

    def length(self) -> float:
        return single(math.sqrt(self.dot(self)))

    def normalized(self) -> Self:
        """Of length 1, unless its length is 0."""
        length = self.length()
        return self / length if length > 0 else self

    def lerp(self, other: Self, fraction: float) -> Self:
        return other if single(fraction) >= 1 else self + (other - self) * fraction

    def _alike(self, other: object) -> tuple[float, ...]:
        if isinstance(other, Vector) and other._size == self._size:
            return other._parts
        raise TypeError(f"expected {kind_of(self)}, and got {kind_of(other)}")

    def _scaled(self, operation: Callable[[float, float], float], other: Self | float) -> Self:
        factors = (
            (single(other),) * self._size if isinstance(other, (float, int)) else self._alike(other)
        )
        return self._rounded(map(operation, self._parts, factors))


class Vec2(Vector, tag=_wire.VEC2, size=2):
    __slots__ = ()

    def __init__(self, x: float = 0, y: float = 0) -> None:
        self._parts = tuple(array("f", (x, y)))

    @property
    def x(self) -> float:
        return self._parts[0]

    @property
    def y(self) -> float:
        return self._parts[1]


class Vec3(Vector, tag=_wire.VEC3, size=3):
    __slots__ = ()

    def __init__(self, x: float = 0, y: float = 0, z: float = 0) -> None:
        self._parts = tuple(array("f", (x, y, z)))

    @property
    def x(self) -> float:
        return self._parts[0]

    @property
    def y(self) -> float:
        return self._parts[1]

    @property
    def z(self) -> float:
        return self._parts[2]

    def cross(self, other: "Vec3") -> "Vec3":
        (ax, ay, az), (bx, by, bz) = self._parts, self._alike(other)
        return Vec3(ay * bz, az * bx, ax * by) - Vec3(az * by, ax * bz, ay * bx)


class Vec4(Vector, tag=_wire.VEC4, size=4):
    __slots__ = ()

    def __init__(self, x: float = 0, y: float = 0, z: float = 0, w: float = 1) -> None:
        self._parts = tuple(array("f", (x, y, z, w)))

    @property
    def x(self) -> float:
        return self._parts[0]

    @property
    def y(self) -> float:
        return self._parts[1]

    @property
    def z(self) -> float:
        return self._parts[2]

    @property
    def w(self) -> float:
        return self._parts[3]


class Color(Vector, tag=_wire.COLOR, size=4):
    __slots__ = ()

    def __init__(self, r: float, g: float, b: float, a: float = 1) -> None:
        self._parts = tuple(array("f", (r, g, b, a)))

    @property
    def r(self) -> float:
        return self._parts[0]

    @property
    def g(self) -> float:
        return self._parts[1]

    @property
    def b(self) -> float:
        return self._parts[2]

    @property
    def a(self) -> float:
        return self._parts[3]
