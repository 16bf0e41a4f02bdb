"""A script's class, once it has been checked, and how its callbacks are run."""

import inspect
from collections.abc import Callable
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any

from orrery import _wire
from orrery._columns import Columns, Query
from orrery._entity import Entity
from orrery._errors import EngineError, SourceError
from orrery._names import engine_name
from orrery._script import Script
from orrery._state import StateForm

# With the names of what each is given.
_CALLBACKS = {
    "on_create": [],
    "fixed_update": ["dt"],
    "system": ["dt", "columns"],
    "on_events": ["events"],
    "on_destroy": [],
    "update": ["dt"],
    "migrate": ["version", "old"],
}
_SLIPS = {name.replace("_", ""): name for name in _CALLBACKS} | {"onevent": "on_events"}
_SUSPENDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


class LoadedScript:
    def __init__(self, module: ModuleType) -> None:
        self._class = _script_class(module)
        self._state = StateForm(self._class.state)
        own = [cls for cls in reversed(self._class.__mro__) if cls not in Script.__mro__]
        members = {name: value for cls in own for name, value in vars(cls).items()}
        self._methods: dict[str, _Method] = {}
        for name, value in members.items():
            if isinstance(value, FunctionType):
                _check_method(name, inspect.unwrap(value), members)
                self._methods[engine_name(name)] = _Method(value)
            elif name in _CALLBACKS:
                raise EngineError(f"{name} is not a plain method", f"Write def {name}(self): ...")

    def describe(self) -> dict[str, Any]:
        query = self._class.query
        if not isinstance(query, Query | None):
            raise EngineError("query is not a Query", "Write it like Query(read=[Mover.speed]).")
        return {
            "state": _wire.decode(self._state.defaults),
            "methods": list(self._methods),
            "version": self._class.version,
            "query": query and query._lists,
        }

    def invoke(self, name: str, entity: Entity, state: dict[str, Any], given: list[Any]) -> bytes:
        """Gives the state afterwards."""
        script = object.__new__(self._class)
        vars(script).update(entity=entity, state=self._state.open(state))
        method = self._methods[name]
        if name == "system":
            columns = Columns(*given[1])
            try:
                method.call(script, [given[0], columns])
            finally:
                columns._release()
        elif name == "on_events":
            kinds = vars(import_module("orrery.events"))
            method.call(script, [[kinds[event.pop("type")]._of(event) for event in given[0]]])
        else:
            method.call(script, given)
        return self._state.encode(script.state)


class _Method:
    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function
        inner = inspect.unwrap(function)
        takes_any = inner.__code__.co_flags & inspect.CO_VARARGS
        self._most: int | None = None if takes_any else inner.__code__.co_argcount - 1
        self._least: int = inner.__code__.co_argcount - 1 - len(inner.__defaults__ or ())
        self._suspends = inner.__code__.co_flags & _SUSPENDS

    def call(self, script: Script, arguments: list[Any]) -> None:
        if self._suspends:
            raise _suspension(inspect.unwrap(self._function))
        if arguments == [None] and self._least == 0:  # A timer that was given nothing.
            arguments = []
        self._function(script, *arguments[: self._most])


def _script_class(module: ModuleType) -> type[Script]:
    found = {
        value: value.__name__
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Script)
        and value.__module__ == module.__name__
    }
    leaves = [cls for cls in found if not any(cls in other.__mro__[1:] for other in found)]
    if not leaves:
        raise EngineError("it has no script class", "Define a class that extends orrery.Script.")
    if len(leaves) > 1:
        names = " and ".join(found[cls] for cls in leaves)
        raise EngineError(f"it has several script classes: {names}", "Give each its own file.")
    return leaves[0]


def _check_method(name: str, function: FunctionType, members: dict[str, Any]) -> None:
    code = function.__code__
    meant = None if name.startswith("_") else _SLIPS.get(name.replace("_", "").lower())
    if name == "__init__":
        raise _at(function, "a script cannot have __init__", "Use state's defaults, and on_create.")
    if meant and name != meant and (meant not in members or engine_name(name) == meant):
        raise _at(function, f"{name} is not a callback", f"Did you mean '{meant}'?")
    if name not in _CALLBACKS:
        return
    if code.co_flags & _SUSPENDS:
        raise _suspension(function)
    given = ["self", *_CALLBACKS[name]]
    lacks_self = code.co_argcount == 0 and not code.co_flags & inspect.CO_VARARGS
    if lacks_self or code.co_argcount - len(function.__defaults__ or ()) > len(given):
        raise _at(function, f"{name} has the wrong parameters", f"It gets {', '.join(given)}.")


def _suspension(function: FunctionType) -> SourceError:
    return _at(
        function,
        f"{function.__name__} is async or a generator, and would outlive its call",
        "Wait with self.after(seconds, method), or count in state.",
    )


def _at(function: FunctionType, message: str, hint: str) -> SourceError:
    code = function.__code__
    return SourceError(code.co_filename, code.co_firstlineno, message, hint)
