"""Imports the project's files.

They are all modules below one private package, named by their paths, so two files of one name do
not collide and none hides a module that this package uses. An import in one of them looks beside
it, then in the project's root, and then in Python's library.
"""

import ast
import builtins
import os
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

from orrery._hidden_state import refuse_hidden_state

_ROOT = "_project"
_plain_import = builtins.__import__


class Project:
    """A finder and a loader, for the files below the current folder."""

    def __init__(self) -> None:
        self._folder = os.getcwd()
        self._packages = {_ROOT}
        self._files: dict[str, str] = {}
        for folder, _, names in os.walk("."):
            self._packages.add(_module_name(folder[2:]))
            for name in names:
                if name.endswith(".py"):
                    path = f"{folder}/{name}"[2:]
                    self._files[_module_name(path[:-3])] = path
        self.paths = frozenset(self._files.values())
        self._builtins = vars(builtins) | {"__import__": self._import}
        sys.meta_path.insert(0, self)

    def load(self, path: str) -> ModuleType:
        return import_module(_module_name(path[:-3]))

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if not self._has(name):
            return None
        is_package = name in self._packages
        return ModuleSpec(name, self, origin=self._files.get(name), is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = self._files.get(module.__name__)
        if path is None:
            return
        with open(os.path.join(self._folder, path), encoding="utf-8-sig") as file:
            tree = ast.parse(file.read(), path)
        vars(module).update(__file__=path, __builtins__=self._builtins)
        exec(compile(tree, path, "exec", dont_inherit=True), vars(module))
        refuse_hidden_state(path, tree, vars(module))

    def _has(self, name: str) -> bool:
        return name in self._files or name in self._packages

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        first = name.partition(".")[0]
        if level == 0 and globals is not None and first != "orrery":
            for package in (globals.get("__package__"), _ROOT):
                found = f"{package}.{first}"
                # As in Python, a plain folder does not hide a module of the library.
                if found in self._files or (
                    found in self._packages and first not in sys.stdlib_module_names
                ):
                    module = _plain_import(f"{package}.{name}", None, None, fromlist)
                    return module if fromlist else sys.modules[found]
        return _plain_import(name, globals, locals, fromlist, level)


def _module_name(path: str) -> str:
    parts = [part.replace(".", "/") for part in path.split("/") if part]
    return ".".join([_ROOT, *(parts[:-1] if parts[-1:] == ["__init__"] else parts)])


def without_root(text: str) -> str:
    """For a message that names a module."""
    return text.replace(f"{_ROOT}.", "")
