"""The engine's bridge, through ctypes."""

import ctypes
from collections.abc import Callable
from typing import Any, NoReturn

from orrery import _wire
from orrery._errors import EngineError

# The number of the world that the callback is for.
world = 0


def _absent(*_: object) -> NoReturn:
    raise EngineError("the engine is not running", "Run this as a script of an Orrery project.")


_next: Callable[[bytes, int], int | None] = _absent
_ask: Callable[[bytes, int], int] = _absent
scalar: Callable[[int, float, float], float] = _absent

_length_at = ctypes.c_uint32.from_address
_string_at = ctypes.string_at


def connect(path: str) -> None:
    global _next, _ask, scalar
    # There is one thread, so nothing is gained by letting go of the interpreter's lock.
    library = ctypes.PyDLL(path)
    for function in (library.orrery_bridge_next, library.orrery_bridge_ask):
        function.argtypes = (ctypes.c_char_p, ctypes.c_uint32)
        function.restype = ctypes.c_void_p
    library.orrery_bridge_scalar.argtypes = (ctypes.c_int32, ctypes.c_double, ctypes.c_double)
    library.orrery_bridge_scalar.restype = ctypes.c_double
    _next, _ask = library.orrery_bridge_next, library.orrery_bridge_ask
    scalar = library.orrery_bridge_scalar


def next_job(outcome: bytes) -> bytes | None:
    address = _next(outcome, len(outcome))
    return _string_at(address + 4, _length_at(address).value) if address else None


def ask(function: str, *arguments: object) -> Any:
    out = bytearray(_wire.COUNTED.pack(_wire.LIST, len(arguments) + 1))
    _wire.write_sized(out, _wire.STRING, function.encode())
    for argument in arguments:
        _wire.write_named(out, argument, "an argument")
    return ask_encoded(bytes(out))


def ask_encoded(request: bytes) -> Any:
    address = _ask(request, len(request))
    answer = _string_at(address + 4, _length_at(address).value)
    value = _wire.decode(answer, 6)
    if answer[5] == _wire.TRUE:
        return value
    raise EngineError(value["message"], value["hint"], value["code"])
