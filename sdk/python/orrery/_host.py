"""The process that runs a project's Python scripts, one job at a time."""

import _thread
import sys
from typing import NoReturn

from orrery import _bridge, _wire
from orrery._entity import entity_of
from orrery._errors import EngineError
from orrery._imports import Project
from orrery._loaded import LoadedScript
from orrery._reports import LogStream, report

_SUCCEEDED = _wire.COUNTED.pack(_wire.LIST, 2) + bytes([_wire.TRUE])


class Host:
    def __init__(self) -> None:
        self._project = Project()
        self._scripts: dict[str, LoadedScript] = {}
        self._streams = LogStream("log.info"), LogStream("log.warning")
        sys.stdout, sys.stderr = self._streams

    def serve(self) -> None:
        outcome = b""
        while (job := _bridge.next_job(outcome)) is not None:
            try:
                try:
                    outcome = _SUCCEEDED + self._run(job)
                finally:
                    for stream in self._streams:
                        stream.end_line()
            except BaseException as error:
                outcome = _wire.encode([False, report(error, self._project.paths)], "the error")

    def _run(self, job: bytes) -> bytes:
        kind, at = _wire.read_bytes(job, _wire.COUNTED.size)
        path, at = _wire.read_bytes(job, at)
        script = self._script(path.decode())
        if kind == b"describe":
            return _wire.encode(script.describe(), "the script")
        method, at = _wire.read_bytes(job, at)
        handle = _wire.TAGGED_UNSIGNED.unpack_from(job, at)[1]
        # Before any entity is made, since each remembers it.
        _bridge.world = _wire.decode(job, at + 9)
        state, at = _wire.READERS[_wire.MAP](job, at + 18)
        return script.invoke(method.decode(), entity_of(handle), state, _wire.decode(job, at))

    def _script(self, path: str) -> LoadedScript:
        if path not in self._scripts:
            self._scripts[path] = LoadedScript(self._project.load(path))
        return self._scripts[path]


def _refuse_thread(*_: object, **__: object) -> NoReturn:
    raise EngineError(
        "a script cannot start a thread", "Spread the work over ticks, and keep its place in state."
    )


def main(bridge: str) -> None:
    _bridge.connect(bridge)
    for module in (_thread, sys.modules.get("threading")):
        for name in ("start_new_thread", "start_joinable_thread"):
            for spelling in (name, f"_{name}"):
                if hasattr(module, spelling):
                    setattr(module, spelling, _refuse_thread)
    try:
        Host().serve()
    finally:
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
