"""Sessions and their worlds, in this process."""

import itertools
import os
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from orrery._columns import Columns, read_columns
from orrery._driven import Driven
from orrery._errors import BadValueError, EngineError
from orrery._json import ENTITY
from orrery._native import Handle, closed, library_for
from orrery._places import StrPath


class Engine:
    """An open project, which its worlds and batches keep open."""

    def __init__(self, project: StrPath, **settings: Any) -> None:
        self.folder = Path(project).expanduser().resolve()
        self.settings = settings
        library = library_for(self.folder)
        self._handle: Handle | None = Handle(
            library, library.ask("open", project=self.folder, **settings)
        )
        self.shared: dict[str, Any] = {}
        self._numbers = itertools.count(1)
        # The collector may run in the middle of a call, so a lost fork is dropped by the next one.
        self.lost: list[str] = []

    def handle(self) -> Handle:
        if (handle := self._handle) is None:
            raise closed("session")
        return handle

    def close(self) -> None:
        self._handle = None

    def send(self, world: str, method: str, params: dict[str, Any]) -> Any:
        handle = self.handle()
        while self.lost:
            try:
                handle.ask("call", method="world.drop", params={"name": self.lost.pop()})
            except (EngineError, IndexError):
                continue  # A command, or another thread, has dropped it already.
        return handle.ask("call", method=method, params={"world": world, **params})

    def fork(self, world: str = "main") -> "World":
        name = f"python-{next(self._numbers)}"
        self.send(world, "world.fork", {"name": name})
        forked = World(self, name)
        weakref.finalize(forked, self.lost.append, name)
        return forked


_FOR_PICKLES: weakref.WeakValueDictionary[tuple[int, Path], Engine] = weakref.WeakValueDictionary()


def _unpickle_world(folder: Path, saved: bytes) -> "World":
    key = (os.getpid(), folder)
    engine = _FOR_PICKLES.get(key) or _FOR_PICKLES.setdefault(key, Engine(folder))
    world = engine.fork()
    engine.handle().exchange("load", saved, world=world.name)
    return world


def _unpickle_session(folder: Path, settings: dict[str, Any], saved: bytes) -> "Session":
    session = Session.__new__(Session)
    World.__init__(session, Engine(folder, **settings), "main")
    session._engine.handle().exchange("load", saved, world="main")
    return session


class World(Driven):
    """A world with its past. Each command is a method, and goes to this world.

    Any thread may use it. It pickles as a saved game and the project's path, without its past.
    """

    def __init__(self, engine: Engine, name: str) -> None:
        """Get one from Session, `fork` or an environment's `episode`."""
        self._engine, self._shared = engine, engine.shared
        self.name = name

    def _send(self, method: str, params: dict[str, Any]) -> Any:
        return self._engine.send(self.name, method, params)

    def _saved(self) -> bytes:
        return self._engine.handle().exchange("save", world=self.name)[1]

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_world, (self._engine.folder, self._saved())

    def __copy__(self) -> "World":
        return self.fork()

    def __deepcopy__(self, memo: object) -> "World":
        return self.fork()

    def __repr__(self) -> str:
        return f"<orrery.{type(self).__name__} {self.name!r} of {self._engine.folder}>"

    def fork(self) -> "World":
        """A copy with the same past, which lasts for as long as it is held."""
        return self._engine.fork(self.name)

    def columns(
        self, *fields: str, with_: str | Sequence[str] = (), without: str | Sequence[str] = ()
    ) -> Columns:
        """An array for each field, such as "Transform.position", and one for "entity".

        There is a row for each entity that has them all, by rising handle. The arrays are the
        caller's own.
        """
        return read_columns(self._engine.handle(), fields, with_, without, world=self.name)

    def set_columns(self, columns: Mapping[str, ArrayLike]) -> None:
        """Writes arrays like those of `columns`, as one transaction."""
        arrays = {name: np.asarray(array) for name, array in columns.items()}
        hint = "Give 'entity' as `columns` did, and for each Component.field a row for each."
        entities = arrays.pop("entity", np.array(None))
        if entities.dtype != ENTITY or entities.ndim != 1:
            raise BadValueError("missing_field", "there is no column of entities", hint)
        for name, array in arrays.items():
            if array.ndim == 0 or len(array) != len(entities) or name.count(".") > 1:
                raise BadValueError("wrong_type", f"{name!r} has the shape {array.shape}", hint)
            for row in np.flatnonzero(~np.isin(entities, self.columns(name)["entity"])).tolist():
                message = f"the entity in row {row} has gone, or has no {name}"
                raise BadValueError("missing_component", message, "entity.set adds a component.")
            for row, *_ in np.argwhere(~np.isfinite(array)) if array.dtype.kind == "f" else ():
                message = f"row {row} of {name!r} is {array[row]}"
                raise BadValueError("wrong_type", message, "Give finite numbers.")
        commands = []
        for row, entity in enumerate(entities):
            components: dict[str, dict[str, Any]] = {}
            for name, array in arrays.items():
                component, _, field = name.partition(".")
                components.setdefault(component, {})[field] = array[row]
            params = {"entity": entity, "components": components}
            commands.append({"method": "entity.set", "params": params})
        if commands:
            self.call("transaction", commands=commands)


class Session(World):
    """Opens a project, paused at tick 0. It is that session's main world."""

    def __init__(
        self, project: StrPath, *, scene: str = "", seed: int = 0, threads: int = 0
    ) -> None:
        """`threads` is by default one for each core."""
        engine = Engine(project, scene=scene, seed=seed, threads=threads, edits=True)
        super().__init__(engine, "main")

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_session, (self._engine.folder, self._engine.settings, self._saved())

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Closes its forks too."""
        self._engine.close()
