"""The engine's batch of worlds, which all three kinds of environment stand on."""

import ctypes
import os
import shutil
import threading
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from orrery._columns import Columns, read_columns
from orrery._errors import BadValueError, EngineError, error_from
from orrery._json import encode
from orrery._layout import Array, Layout
from orrery._native import Handle, closed
from orrery._places import StrPath
from orrery._world import Engine, World

Options: TypeAlias = Mapping[str, Any] | Sequence[Mapping[str, Any] | None] | None
Failures: TypeAlias = dict[int, EngineError]


class Open:
    """A batch, with views of its readings. They are good for as long as this is held."""

    def __init__(self, engine: Engine, handle: Handle, size: int) -> None:
        self.engine, self.handle = engine, handle
        found = handle.ask("describe")
        self.spaces: dict[str, Any] = found["spaces"]
        self.layouts = {agent: Layout(self.spaces, agent) for agent in self.spaces["agents"]}
        layout, rows = next(iter(self.layouts.values())), (size, len(self.layouts))

        def view(address: int, kind: str, *shape: int) -> Array:
            count = int(np.prod(rows + shape))
            memory = (ctypes.c_char * (count * np.dtype(kind).itemsize)).from_address(address or 1)
            vars(memory)["owner"] = handle
            return np.frombuffer(memory, kind, count).reshape(rows + shape)

        self.observations = [
            view(address, seen["type"], *seen["shape"])
            for address, seen in zip(
                found["observations"], self.spaces["observations"], strict=True
            )
        ]
        self.rewards = view(found["rewards"], "float64")
        self.terminated = view(found["terminated"], "bool")
        self.truncated = view(found["truncated"], "bool")
        self.numbers = view(found["info"], "float64", len(self.spaces["info"]))
        self.masks = view(found["masks"], "int8", layout.mask_width)
        self.actions = np.zeros((*rows, layout.width), np.float32)
        self._actions_at = self.actions.ctypes.data

    def info(self, layout: Layout, where: Any) -> dict[str, Any]:
        info: dict[str, Any] = {}
        for column, (name, kind) in enumerate(self.spaces["info"].items()):
            values = self.numbers[(*where, column)].astype(bool if kind == "flag" else float)
            info[name] = values if values.ndim else values.item()
        if layout.masked:
            info["action_mask"] = layout.mask(self.masks[where])
        return info

    def reset(self, resets: Sequence[tuple[int, int | None, Any]]) -> Failures:
        for _, seed, options in resets:
            if options:
                encode({"seed": seed, "options": options})  # For an error that says "options".
        return _failures(self.handle.ask("reset", resets=resets))

    def step(self, restarts: bool) -> Failures:
        return _failures(self.handle.step(self._actions_at, self.actions.size, restarts))


def _failures(told: list[Any] | None) -> Failures:
    return {index: error_from(error) for index, error in told or ()}


class Batch:
    """`with batch as live:` takes its turn, since the engine lets one thread use it at a time."""

    def __init__(
        self,
        project: StrPath,
        environment: str,
        size: int,
        agents: Sequence[str],
        threads: int,
        options: Options = None,
    ) -> None:
        engine = Engine(project, threads=threads)
        reply = engine.handle().ask("batch", environment=environment, worlds=size, agents=agents)
        self.size = int(size)
        self._lock = threading.RLock()
        self._live: Open | None = Open(engine, Handle(engine.handle().library, reply), self.size)
        self.spaces, self.layouts = self._live.spaces, self._live.layouts
        self._opening = (engine.folder, self.spaces["environment"], self.size, agents, threads)
        self.set_options(options)

    def __enter__(self) -> Open:
        self._lock.acquire()
        if self._live is None:
            self._lock.release()
            raise closed("environment")
        return self._live

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def close(self) -> None:
        with self._lock:
            self._live = None

    def __deepcopy__(self, memo: object) -> "Batch":
        copy = Batch.__new__(Batch)
        with self as live:
            handle = Handle(live.handle.library, live.handle.ask("fork"))
            vars(copy).update(vars(self), _lock=threading.RLock())
            copy._live = Open(live.engine, handle, self.size)
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        with self as live:
            return Batch, self._opening, live.handle.ask("save")

    def __setstate__(self, saved: list[Any]) -> None:
        with self as live:
            live.handle.ask("restore", saved=saved)

    def for_each_world(self, what: str, given: Any) -> list[Any]:
        if given is None or isinstance(given, Mapping):
            return [given] * self.size
        if not hasattr(given, "__len__") or len(given) != self.size:
            message = f"{what} must be one for all the worlds, or a list of {self.size}"
            raise BadValueError("wrong_type", message, f"It is {given!r:.80}.")
        return list(given)

    def set_options(self, options: Options) -> None:
        with self as live:
            live.handle.ask("options", options=self.for_each_world("options", options))

    def state(self, index: int) -> dict[str, Any]:
        with self as live:
            state: dict[str, Any] = live.handle.ask("state", index=index)
            return state

    def columns(
        self,
        index: int,
        fields: Sequence[str],
        with_: str | Sequence[str],
        without: str | Sequence[str],
    ) -> Columns:
        with self as live:
            return read_columns(live.handle, fields, with_, without, index=index)

    def picture(self, index: int, size: tuple[int, int]) -> Array:
        width, height = size
        with self as live:
            _, pixels = live.handle.exchange("picture", index=index, size=f"{width}x{height}")
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[..., :3].copy()

    def episode(self, index: int, previous: bool) -> World:
        with self as live:
            world = live.engine.fork()
            live.handle.ask("play", index=index, previous=bool(previous), world=world.name)
        return world

    def save_replay(self, path: StrPath, index: int, previous: bool) -> None:
        if Path(path).suffix != ".replay":
            message = f"{os.fspath(path)!r} is not named like a replay"
            raise BadValueError("unsupported_format", message, "End the name with .replay.")
        world = self.episode(index, previous)
        saved = Path(world.call("replay.save", path=f"temp/{uuid.uuid4().hex}.replay")["path"])
        try:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(saved, path)
        finally:
            saved.unlink()


def one_agent(batch: Batch) -> Layout:
    if len(batch.layouts) > 1:
        message = f"{batch.spaces['environment']} has the agents {list(batch.layouts)}"
        raise BadValueError("missing_field", message, "Name one as `agent`, or use ParallelEnv.")
    return next(iter(batch.layouts.values()))


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "rgb_array"):
        hint = "It is 'rgb_array'. To watch, save a replay, or let a Player play the game."
        raise BadValueError("wrong_type", f"there is no render_mode {mode!r}", hint)
    return mode


class OneWorld:
    """What an environment with one world has, beside its library's interface."""

    _batch: Batch
    render_mode: str | None
    render_size: tuple[int, int]

    @property
    def episode_seed(self) -> int:
        """A reset with it starts this episode again."""
        return int(self._batch.state(0)["seed"])

    @property
    def hash(self) -> str:
        """That of its world."""
        return str(self._batch.state(0)["hash"])

    def set_options(self, options: Mapping[str, Any]) -> None:
        """For every episode from the next on. Those given to `reset` last for one."""
        self._batch.set_options(options)

    def columns(
        self, *fields: str, with_: str | Sequence[str] = (), without: str | Sequence[str] = ()
    ) -> Columns:
        """As World.columns."""
        return self._batch.columns(0, fields, with_, without)

    def episode(self, *, previous: bool = False) -> World:
        """The episode so far, or the one before, as a world of its own that can be rewound."""
        return self._batch.episode(0, previous)

    def save_replay(self, path: StrPath, *, previous: bool = False) -> None:
        """Likewise as a file, for `orrery replay` and `orrery edit --replay`."""
        self._batch.save_replay(path, 0, previous)

    def render(self) -> Any:
        return self._batch.picture(0, self.render_size) if self.render_mode else None

    def close(self) -> None:
        self._batch.close()
