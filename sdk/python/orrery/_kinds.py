"""Holds the values in state to their annotations, on the way in and on the way out."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, MutableMapping, MutableSequence, Sequence
from contextlib import suppress
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeAliasType, Union, get_args, get_origin, get_type_hints

from orrery._asset import Asset
from orrery._entity import NO_ENTITY, Entity
from orrery._errors import NestedError, kind_of, with_article
from orrery._floats import Floats
from orrery._names import engine_name, suggestion
from orrery._records import Record

# Gives the value as its annotation has it, or raises a NestedError.
type Kind = Callable[[Any], Any]


def kind_for(annotation: Any) -> Kind:
    origin, parts = get_origin(annotation) or annotation, get_args(annotation)
    if isinstance(annotation, TypeAliasType):
        aliased = cache(lambda: kind_for(annotation.__value__))  # It may name itself.
        return lambda value: aliased()(value)
    if origin in (Union, UnionType):
        return _either(annotation, parts)
    if origin is Literal:
        return lambda value: value if value in parts else _refuse(value, f"one of {parts}")
    if origin is tuple and parts and parts[-1] is not ...:
        return _row([kind_for(part) for part in parts])
    if origin in (list, tuple, Sequence, MutableSequence):
        return _items(tuple if origin is tuple else list, kind_for(parts[0] if parts else Any))
    if origin in (dict, Mapping, MutableMapping):
        return _entries(*map(kind_for, parts or (Any, Any)))
    if origin in (Any, object) or not isinstance(origin, type) or issubclass(origin, dict):
        return lambda value: value
    if origin is not Asset and dataclasses.is_dataclass(origin):
        return lambda value: _instance(origin, value)
    return lambda value: value if type(value) is origin else _converted(origin, value)


@cache
def declared(cls: type) -> list[tuple[str, str, Kind]]:
    """The attribute, the key and the kind of each field of a dataclass."""
    hints = get_type_hints(cls)
    names = [field.name for field in dataclasses.fields(cls)]
    return [(name, engine_name(name), kind_for(hints[name])) for name in names]


def fields_of(instance: Any) -> dict[str, Any]:
    """Those of a dataclass, by their keys."""
    fields = declared(instance.__class__)
    if len(getattr(instance, "__dict__", ())) > len(fields):
        refuse_undeclared(vars(instance), [name for name, _, _ in fields])
    return {key: checked(kind, getattr(instance, name), key) for name, key, kind in fields}


def refuse_undeclared(given: Iterable[Any], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            hint = suggestion(str(name), known) or "Declare it, with a type and a default."
            raise NestedError(f".{name} is not declared", hint)


def checked(kind: Kind, value: object, key: object) -> Any:
    try:
        return kind(value)
    except NestedError as error:
        error.below(key)
        raise


def _refuse(value: object, wanted: str) -> Any:
    found = repr(value) if isinstance(value, (int, float, str)) else kind_of(value)
    raise NestedError(
        f" must be {wanted}, and is {found:.80}",
        "Correct the value, in the script or in the entity's Script.state, or change its type.",
    )


def _converted(cls: type, value: Any) -> Any:
    if cls is float and type(value) is int:
        return float(value)
    if cls is int and type(value) is float and value.is_integer():
        return int(value)
    if cls is Entity and value is None:
        return NO_ENTITY
    if cls is Asset and type(value) is str:
        return Asset(value)
    if issubclass(cls, Enum):
        with suppress(ValueError):
            return cls(value)
        return _refuse(value, f"one of {[member.value for member in cls]}")
    if issubclass(cls, Floats) and type(value) is list:
        with suppress(TypeError):
            return cls(*value)
    if issubclass(cls, Record) and type(value) is dict:
        return cls._of(value)
    if isinstance(value, cls) and type(value) is not bool:
        return value
    return _refuse(value, "None" if cls is NoneType else with_article(cls.__name__))


def _either(annotation: object, parts: tuple[Any, ...]) -> Kind:
    kinds = [kind_for(part) for part in parts if part is not NoneType]

    def kind(value: object) -> Any:
        if type(value) in parts:
            return value
        if len(kinds) == 1:
            return kinds[0](value)
        for one in kinds:
            with suppress(NestedError):
                return one(value)
        return _refuse(value, str(annotation))

    return kind


def _items(container: type, item: Kind) -> Kind:
    def kind(value: object) -> Any:
        # Some languages cannot tell an empty list from an empty map.
        if not isinstance(value, (list, tuple)):
            return container() if value == {} else _refuse(value, "a list")
        return container(checked(item, one, at) for at, one in enumerate(value))

    return kind


def _row(items: list[Kind]) -> Kind:
    def kind(value: object) -> Any:
        if not isinstance(value, (list, tuple)) or len(value) != len(items):
            return _refuse(value, f"a tuple of {len(items)}")
        return tuple(checked(items[at], one, at) for at, one in enumerate(value))

    return kind


def _entries(keys: Kind, items: Kind) -> Kind:
    def kind(value: object) -> Any:
        if not isinstance(value, Mapping):
            return {} if value == [] else _refuse(value, "a dict")
        return {checked(keys, key, key): checked(items, one, key) for key, one in value.items()}

    return kind


def _instance(cls: type, value: object) -> Any:
    if type(value) is cls:
        return value
    if not isinstance(value, dict):
        return _refuse(value, with_article(cls.__name__))
    made: object = object.__new__(cls)
    for (name, key, kind), field in zip(declared(cls), dataclasses.fields(cls), strict=True):
        if key in value:
            item = value[key]
        elif field.default_factory is not dataclasses.MISSING:
            item = field.default_factory()
        elif (item := field.default) is dataclasses.MISSING:
            raise NestedError(f".{key} is missing", f"Give it a default in {cls.__name__}.")
        object.__setattr__(made, name, checked(kind, item, key))
    return made
