"""A script's state, between the form that it declares and the engine's."""

import dataclasses
from typing import Any

from orrery import _wire
from orrery._errors import EngineError, NestedError, kind_of
from orrery._kinds import Kind, checked, declared, fields_of, kind_for, refuse_undeclared
from orrery._names import engine_name


class StateForm:
    def __init__(self, defaults: Any) -> None:
        defaults = {} if defaults is None else defaults
        self._type: type = type(defaults)
        self._fields: list[tuple[str, str, Kind]]
        if isinstance(defaults, dict) and all(isinstance(key, str) for key in defaults):
            self._type = dict
            self._fields = [
                (name, engine_name(name), kind_for(Any if value is None else type(value)))
                for name, value in defaults.items()
            ]
        elif dataclasses.is_dataclass(self._type):
            self._fields = declared(self._type)
        else:
            raise EngineError(
                f"state is {kind_of(defaults)}",
                "Write state = State(), where State is a dataclass, or give a dict of defaults.",
            )
        self.defaults = self.encode(defaults)

    def open(self, given: dict[str, Any]) -> Any:
        """What a callback sees: the declared keys alone, since the engine keeps the others."""
        values = {}
        try:
            for name, key, kind in self._fields:
                value = given[key] if key in given else _wire.decode(self.defaults)[key]
                values[name] = checked(kind, value, key)
        except NestedError as error:
            error.within("state")
            raise
        if self._type is dict:
            return values
        state: object = object.__new__(self._type)
        for name, value in values.items():
            object.__setattr__(state, name, value)
        return state

    def encode(self, state: Any) -> bytes:
        if not isinstance(state, self._type):
            raise EngineError(f"state is now {kind_of(state)}", "Set its fields instead.")
        try:
            values = self._values_of(state) if self._type is dict else fields_of(state)
        except NestedError as error:
            error.within("state")
            raise
        return _wire.encode(values, "state")

    def _values_of(self, state: Any) -> dict[str, Any]:
        values = {}
        for name, key, kind in self._fields:
            if name not in state:
                raise NestedError(f".{key} was deleted", "Set it to its default instead.")
            values[key] = checked(kind, state[name], key)
        if len(state) > len(values):
            refuse_undeclared(state, [name for name, _, _ in self._fields])
        return values
