"""Rotations and matrices. The engine does their arithmetic, so all languages get the same bits."""

from array import array
from collections.abc import Iterator
from typing import cast, overload

from orrery import _wire
from orrery._bridge import ask
from orrery._floats import Floats
from orrery._vectors import Vec3


class Quat(Floats, tag=_wire.QUAT, size=4):
    """A rotation. `a * b` is b and then a, and `a * vector` turns the vector."""

    __slots__ = ()

    def __init__(self, x: float = 0, y: float = 0, z: float = 0, w: float = 1) -> None:
        self._parts = tuple(array("f", (x, y, z, w)))

    @staticmethod
    def euler(yaw: float, pitch: float = 0, roll: float = 0) -> "Quat":
        """From angles in radians."""
        return cast(Quat, ask("math.euler", yaw, pitch, roll))

    @staticmethod
    def axis_angle(axis: Vec3, angle: float) -> "Quat":
        return cast(Quat, ask("math.axis_angle", axis, angle))

    @staticmethod
    def look_along(direction: Vec3, up: Vec3 | None = None) -> "Quat":
        return cast(Quat, ask("math.look_along", direction, up))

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

    def __iter__(self) -> Iterator[float]:
        return iter(self._parts)

    @overload
    def __mul__(self, other: "Quat") -> "Quat": ...
    @overload
    def __mul__(self, other: Vec3) -> Vec3: ...
    def __mul__(self, other: object) -> object:
        return ask("math.multiply", self, other)

    def inverse(self) -> "Quat":
        x, y, z, w = self._parts
        return Quat(-x, -y, -z, w)

    def lerp(self, other: "Quat", fraction: float) -> "Quat":
        """Along the shortest arc."""
        return cast(Quat, ask("math.slerp", self, other, fraction))


_X, _Y, _Z, _ZERO = Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1), Vec3()


class Matrix(Floats, tag=_wire.MATRIX, size=12):
    """Three axes and an origin. `a * b` is b and then a, and `a * point` moves the point."""

    __slots__ = ()

    def __init__(self, x: Vec3 = _X, y: Vec3 = _Y, z: Vec3 = _Z, origin: Vec3 = _ZERO) -> None:
        self._parts = (*x, *y, *z, *origin)

    @staticmethod
    def from_parts(
        position: Vec3 | None = None, rotation: Quat | None = None, scale: Vec3 | None = None
    ) -> "Matrix":
        return cast(Matrix, ask("math.matrix", position, rotation, scale))

    @property
    def x(self) -> Vec3:
        return Vec3(*self._parts[0:3])

    @property
    def y(self) -> Vec3:
        return Vec3(*self._parts[3:6])

    @property
    def z(self) -> Vec3:
        return Vec3(*self._parts[6:9])

    @property
    def origin(self) -> Vec3:
        return Vec3(*self._parts[9:12])

    @overload
    def __mul__(self, other: "Matrix") -> "Matrix": ...
    @overload
    def __mul__(self, other: Vec3) -> Vec3: ...
    def __mul__(self, other: object) -> object:
        return ask("math.multiply", self, other)

    def inverse(self) -> "Matrix":
        return cast(Matrix, ask("math.inverse", self))

    def __repr__(self) -> str:
        return f"Matrix({self.x}, {self.y}, {self.z}, {self.origin})"
