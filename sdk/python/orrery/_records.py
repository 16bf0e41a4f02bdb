"""What the generated components, events and records are made of."""

from collections.abc import Callable
from typing import Any, ClassVar, Self, overload

from orrery import _wire
from orrery._bridge import ask_encoded

_GET = _wire.COUNTED.pack(_wire.LIST, 3) + _wire.encode("field.get", "")
_SET = _wire.COUNTED.pack(_wire.LIST, 4) + _wire.encode("field.set", "")


class Record(_wire.Encodable):
    """Named values. One that a script makes has only those that it was given."""

    __slots__ = ("_entity", "_values")
    _entity: _wire.Encodable | None  # If there is one, the values are in the world.
    _values: dict[str, Any]
    _name: ClassVar[str]

    def __init_subclass__(cls, name: str = "") -> None:
        cls._name = name or getattr(cls, "_name", "")

    def __init__(self, values: dict[str, Any]) -> None:
        self._entity = None
        self._values = {key: value for key, value in values.items() if value is not None}

    @classmethod
    def _of(cls, values: Self | dict[str, Any]) -> Self:
        if not isinstance(values, dict):
            return values
        made = object.__new__(cls)
        made._entity, made._values = None, values
        return made

    def _all(self) -> dict[str, Any]:
        if self._entity is None:
            return self._values
        fields = (one for one in vars(type(self)).values() if isinstance(one, Field))
        return {field._key: field.__get__(self) for field in fields}

    def _write(self, out: bytearray, depth: int) -> None:
        _wire.write(out, self._all(), depth)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._all() == other._all()

    def __repr__(self) -> str:
        values = ", ".join(f"{key}={value!r}" for key, value in self._all().items())
        return f"{self._name}({values})"


class Component(Record):
    """`entity[Transform]` reads and writes the world. `Transform(...)` is fields to add."""

    __slots__ = ()


class Event(Record):
    """Tell the kinds in `orrery.events` apart with `match` or `isinstance`."""

    __slots__ = ()


class Field[Read, Written]:
    """On a component's class, such as `Transform.position`, it names a column."""

    __slots__ = ("_convert", "_encoded", "_key", "_name")

    def __init__(self, name: str, convert: Callable[[Any], Any] | None = None) -> None:
        self._name = name
        self._key = name.partition(".")[2]
        self._encoded = _wire.encode(name, "")
        self._convert = convert

    @overload
    def __get__(self, owner: None, _: object = None) -> Self: ...
    @overload
    def __get__(self, owner: Record, _: object = None) -> Read: ...
    def __get__(self, owner: Record | None, _: object = None) -> Any:
        if owner is None:
            return self
        if owner._entity is not None:
            request = bytearray(_GET)
            owner._entity._write(request, 0)
            value = ask_encoded(bytes(request) + self._encoded)
        elif self._key in owner._values:
            value = owner._values[self._key]
        else:
            raise AttributeError(f"this {owner._name} was given no {self._key}")
        return value if self._convert is None or value is None else self._convert(value)

    def __set__(self, owner: Record, value: Written) -> None:
        if owner._entity is None:
            owner._values[self._key] = value
            return
        request = bytearray(_SET)
        owner._entity._write(request, 0)
        request += self._encoded
        _wire.write_named(request, value, self._name)
        ask_encoded(bytes(request))

    def __repr__(self) -> str:
        return self._name
