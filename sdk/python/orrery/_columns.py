"""A system's query, and the columns that answer it."""

import ctypes
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, overload

from orrery._entity import Entity, entity_of
from orrery._errors import EngineError
from orrery._floats import Floats
from orrery._records import Component, Field

_FORMATS: dict[str, tuple[Any, int]] = {
    "bool": ("?", 1),
    "int32": ("i", 4),
    "uint32": ("I", 4),
    "int64": ("q", 8),
    "uint64": ("Q", 8),
    "float": ("f", 4),
    "double": ("d", 8),
}
_READABLE, _WRITABLE = 0x100, 0x200
_view_at: Callable[[int, int, int], memoryview] = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_void_p, ctypes.c_ssize_t, ctypes.c_int
)(("PyMemoryView_FromMemory", ctypes.pythonapi))


class Query:
    """The fields that a system reads and writes, and what else its entities have or lack."""

    def __init__(
        self,
        *,
        read: Iterable[Field[Any, Any] | str] = (),
        write: Iterable[Field[Any, Any] | str] = (),
        with_: Iterable[type[Component] | str] = (),
        without: Iterable[type[Component] | str] = (),
    ) -> None:
        self._lists = {
            key: [one if isinstance(one, str) else one._name for one in given]
            for key, given in [
                ("read", read),
                ("write", write),
                ("with", with_),
                ("without", without),
            ]
        }


class Columns:
    """Each field of the query as a flat memoryview, in which a Vec3 takes three places.

    They are the engine's memory, and are released when the callback returns.
    """

    __slots__ = ("_entities", "_views", "count")

    def __init__(self, count: int, entities: int, columns: list[list[Any]]) -> None:
        self.count = count
        """How many entities there are."""
        self._entities = _view_at(entities, 8 * count, _READABLE).cast("Q")
        self._views: dict[str, memoryview[Any]] = {}
        for name, scalar, width, writable, address in columns:
            code, size = _FORMATS[scalar]
            access = _WRITABLE if writable else _READABLE
            self._views[name] = _view_at(address, count * width * size, access).cast(code)

    @overload
    def __getitem__(self, field: Field[bool, Any]) -> "memoryview[bool]": ...
    @overload
    def __getitem__(self, field: Field[int, Any]) -> "memoryview[int]": ...
    @overload
    def __getitem__(self, field: Field[float | Floats, Any]) -> "memoryview[float]": ...
    @overload
    def __getitem__(self, field: str) -> "memoryview[Any]": ...
    def __getitem__(self, field: Field[Any, Any] | str) -> "memoryview[Any]":
        name = field if isinstance(field, str) else field._name
        if name not in self._views:
            raise EngineError(f"the query has no column {name}", "Add it under read or write.")
        return self._views[name]

    def entity(self, row: int) -> Entity:
        """Whose row it is. They count from 0."""
        return entity_of(self._entities[row])

    def _release(self) -> None:
        for view in (self._entities, *self._views.values()):
            with suppress(BufferError):
                view.release()
