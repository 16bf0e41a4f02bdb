"""The engine's library. orrery/tools/python/library.hpp is the other half.

ctypes lets go of the GIL for each call. An object of the engine's lives for as long as its Handle,
and a call holds that Handle, so closing a session on one thread cannot pull it from under another.
"""

import ctypes
import functools
import json
import os
import threading
import uuid
from collections.abc import Generator
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from orrery._errors import EngineError, result_of
from orrery._json import encode
from orrery._places import PROGRAMS


class _Reply(ctypes.Structure):
    _fields_ = (
        ("json", c_void_p),
        ("json_size", c_size_t),
        ("bytes", c_void_p),
        ("size", c_size_t),
    )


class _Table(ctypes.Structure):
    _fields_ = (
        ("ask", CFUNCTYPE(POINTER(_Reply), c_void_p, c_char_p, c_char_p, c_size_t, c_void_p)),
        ("step", CFUNCTYPE(POINTER(_Reply), c_void_p, c_void_p, c_size_t, c_int)),
        ("release", CFUNCTYPE(None, POINTER(_Reply))),
        ("close", CFUNCTYPE(None, c_void_p)),
    )


class _Signals:
    """Lets Ctrl+C end a long command.

    Python runs a signal's handler at its next line of code, and drops what a callback raises. The
    engine therefore polls a generator, whose next line is always inside a `try`.
    """

    def __init__(self) -> None:
        self.caught: BaseException | None = None
        watch = self._watch()
        next(watch)
        self.poll = CFUNCTYPE(c_int)(watch.__next__)

    def _watch(self) -> Generator[int, None, None]:
        while True:
            try:
                while True:
                    yield int(self.caught is not None)
            except GeneratorExit:
                return
            except BaseException as error:
                self.caught = error


_SIGNALS = _Signals()


class Library:
    def __init__(self, path: Path) -> None:
        try:
            entry = ctypes.CDLL(os.fspath(path)).orrery_python
        except OSError as error:
            hint = "Install the wheel again, or in a checkout run ./dev build."
            raise EngineError("missing_library", str(error), hint) from None
        entry.restype, entry.argtypes = POINTER(_Table), [c_char_p]
        self.table = entry(os.fsencode(PROGRAMS)).contents

    def read(self, reply: Any) -> tuple[Any, bytes]:
        try:
            parts = reply.contents
            text = ctypes.string_at(parts.json, parts.json_size)
            payload = bytes((ctypes.c_char * parts.size).from_address(parts.bytes))
        finally:
            self.table.release(reply)
        return result_of(json.loads(text)), payload

    def exchange(
        self, address: int | None, fields: dict[str, Any], payload: bytes = b""
    ) -> tuple[Any, bytes]:
        poll = _SIGNALS.poll if threading.current_thread() is threading.main_thread() else None
        reply = self.table.ask(address, encode(fields), payload, len(payload), poll)
        if poll is not None and _SIGNALS.caught is not None:
            self.table.release(reply)
            caught, _SIGNALS.caught = _SIGNALS.caught, None
            raise caught
        return self.read(reply)

    def ask(self, verb: str, **fields: Any) -> Any:
        return self.exchange(None, {"verb": verb, **fields})[0]


@functools.cache
def plain_library() -> Library:
    return Library(PROGRAMS / "liborrery-python.so")


@functools.cache
def _game_library(path: Path, version: int) -> Library:
    # The loader would answer the name of an earlier build with that build.
    alias = path.with_name(f"loading-{uuid.uuid4().hex}.so")
    alias.symlink_to(path.name)
    try:
        return Library(alias)
    finally:
        alias.unlink()


def library_for(project: Path) -> Library:
    """A C++ game has its own, which is brought up to date."""
    built = plain_library().ask("build", project=project)
    return _game_library(Path(built), os.stat(built).st_mtime_ns) if built else plain_library()


class Handle:
    """A session or a batch of the engine's."""

    def __init__(self, library: Library, reply: dict[str, Any]) -> None:
        self.library = library
        self._address: int = reply["object"]
        self._process = os.getpid()

    def __del__(self, getpid: Any = os.getpid) -> None:
        if self._process == getpid():
            self.library.table.close(self._address)

    def address(self) -> int:
        if self._process != os.getpid():
            hint = "Its threads stayed behind. Open it in this process, or pickle it over."
            raise EngineError("closed", "this was opened before the process forked", hint)
        return self._address

    def exchange(self, verb: str, payload: bytes = b"", **fields: Any) -> tuple[Any, bytes]:
        return self.library.exchange(self.address(), {"verb": verb, **fields}, payload)

    def ask(self, verb: str, **fields: Any) -> Any:
        return self.exchange(verb, **fields)[0]

    def step(self, actions: int, count: int, restarts: bool) -> Any:
        reply = self.library.table.step(self.address(), actions, count, restarts)
        return self.library.read(reply)[0] if reply else None


def closed(what: str) -> EngineError:
    return EngineError("closed", f"this {what} is closed", "Open another.")
