"""What vectors, rotations and matrices share: a fixed number of 32-bit floats."""

from array import array
from collections.abc import Iterable
from struct import Struct
from typing import ClassVar, Self

from orrery import _wire


def single(number: float) -> float:
    """The nearest 32-bit float."""
    return array("f", (number,))[0]


class Floats(_wire.Encodable):
    __slots__ = ("_parts",)
    _parts: tuple[float, ...]
    _tag: ClassVar[int]
    _size: ClassVar[int]
    _layout: ClassVar[Struct]

    def __init_subclass__(cls, tag: int = 0, size: int = 0) -> None:
        if tag:
            cls._tag, cls._size, cls._layout = tag, size, Struct(f"<B{size}f")
            _wire.READERS[tag] = cls._read

    @classmethod
    def _rounded(cls, parts: Iterable[float]) -> Self:
        made = object.__new__(cls)
        made._parts = tuple(array("f", parts))
        return made

    @classmethod
    def _read(cls, data: bytes, at: int) -> tuple[Self, int]:
        made = object.__new__(cls)
        made._parts = cls._layout.unpack_from(data, at)[1:]
        return made, at + cls._layout.size

    def _write(self, out: bytearray, depth: int) -> None:
        out += self._layout.pack(self._tag, *self._parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._parts == other._parts

    def __hash__(self) -> int:
        return hash(self._parts)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(_shortest, self._parts))})"


def _shortest(number: float) -> str:
    texts = (f"{number:.{digits}g}" for digits in range(6, 10))
    return next((text for text in texts if single(float(text)) == number), str(number))
