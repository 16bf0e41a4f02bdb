"""Each command of a session as a method: `entity.spawn` is `world.entity.spawn(name="Crate")`.

They are made from the session's own registry, so a C++ game's are among them. The wheel has
_commands.pyi in place of this for type checkers, made from the engine's.
"""

import difflib
import inspect
import keyword
from collections.abc import Iterable
from typing import Any


def _word(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def _missing(what: str, name: str, known: Iterable[str]) -> AttributeError:
    near = difflib.get_close_matches(name, list(known), n=1)
    # Given a name, Python would add a suggestion of its own.
    advice = f" Did you mean {near[0]!r}?" if near else ""
    return AttributeError(f"{what} {name!r}.{advice}", name="")


class _Method:
    def __init__(self, owner: "Commands", details: dict[str, Any]) -> None:
        self._owner, self.__name__ = owner, details["name"]
        schema = details["parameters"]
        fields: dict[str, Any] = schema.get("properties", {})
        lines = [f"{_word(name)}: {field.get('description', '')}" for name, field in fields.items()]
        self.__doc__ = "\n".join([details["description"], "", *lines])
        kind, empty = inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.empty
        needed = schema.get("required", ())
        self.__signature__ = inspect.Signature(
            [
                inspect.Parameter(_word(name), kind, default=empty if name in needed else None)
                for name in fields
            ]
        )

    def __call__(self, /, *placed: object, **params: Any) -> Any:
        if placed:
            raise TypeError(f"give each parameter by name: {self.__name__}{self.__signature__}")
        return self._owner.call(self.__name__, **params)


class _Group:
    def __init__(self, owner: "Commands", name: str, members: dict[str, Any]) -> None:
        self._owner, self._name, self._members = owner, name, members

    def __getattr__(self, name: str) -> _Method:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._members:
            raise _missing(f"{self._name} has no command", name, self._members)
        return _Method(self._owner, self._members[name])

    def __dir__(self) -> list[str]:
        return list(self._members)


class Commands:
    """What has `_send` and `_shared` gets the methods."""

    _shared: dict[str, Any]

    def _send(self, method: str, params: dict[str, Any]) -> Any:
        raise NotImplementedError

    def call(self, method: str, /, **params: Any) -> Any:
        """Runs any command by its name. A parameter that is None is left out."""
        given = {
            name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name: value
            for name, value in params.items()
            if value is not None
        }
        return self._send(method, given)

    def _catalogue(self) -> dict[str, Any]:
        if "commands" not in self._shared:
            tree: dict[str, Any] = {}
            for details in self.call("discover", group="commands", limit=100_000)["commands"]:
                group, _, verb = details["name"].partition(".")
                tree.setdefault(_word(group), {})[_word(verb)] = details
            self._shared["commands"] = tree
        commands: dict[str, Any] = self._shared["commands"]
        return commands

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        members = self._catalogue().get(name)
        if members is None:
            raise _missing(f"{type(self).__name__} has no", name, dir(self))
        return _Method(self, members[""]) if "" in members else _Group(self, name, members)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._catalogue()]
