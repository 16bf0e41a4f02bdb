"""All that the generated modules name, so that no component or field can hide one of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, Never

from orrery._asset import Asset
from orrery._bridge import ask
from orrery._entity import Entity
from orrery._records import Component, Event, Field, Record
from orrery._rotations import Matrix, Quat
from orrery._vectors import Color, Vec2, Vec3, Vec4

__all__ = [
    "Any",
    "Asset",
    "Color",
    "Component",
    "Entity",
    "Event",
    "Field",
    "Iterable",
    "Mapping",
    "Matrix",
    "Never",
    "Quat",
    "Record",
    "Sequence",
    "StrEnum",
    "Vec2",
    "Vec3",
    "Vec4",
    "ask",
    "by_name",
    "command",
    "converted",
    "each",
    "names",
]


def converted(convert: Callable[[Any], Any], value: Any) -> Any:
    return None if value is None else convert(value)


def each(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda items: [converted(convert, item) for item in items]


def command(name: str, arguments: dict[str, Any]) -> Any:
    given = {key: value for key, value in arguments.items() if value is not None}
    return ask("world.call", name, given)


def by_name(components: Mapping[str, Any] | Iterable[Component] | None) -> Any:
    if components is None or isinstance(components, Mapping):
        return components
    return {component._name: component for component in components}


def names(components: Iterable[type[Component] | str]) -> list[str]:
    return [one if isinstance(one, str) else one._name for one in components]
