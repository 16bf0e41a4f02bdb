"""What the engine is told of a script's exceptions, and of what it prints."""

import io
import re
from collections.abc import Container
from typing import Any

from orrery._bridge import ask
from orrery._errors import EngineError, SourceError
from orrery._imports import without_root
from orrery._names import suggestion

_MOST_FRAMES = 32
_VALUE_PART = r"property '\w+' of '(Vec\d|Quat|Color|Matrix)' object has no setter"


class LogStream(io.TextIOBase):
    """Stands for stdout or stderr, and logs each line."""

    def __init__(self, function: str) -> None:
        self._function = function
        self._begun = ""

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        *lines, self._begun = (self._begun + text).split("\n")
        for line in lines:
            ask(self._function, _printable(line))
        return len(text)

    def end_line(self) -> None:
        if self._begun:
            self.write("\n")


def report(error: BaseException, paths: Container[str]) -> dict[str, Any]:
    """Its stack has only the frames in those files."""
    stack: list[tuple[str, int, str]] = []
    step = error.__traceback__
    while step is not None:
        stack.append(
            (step.tb_frame.f_code.co_filename, step.tb_lineno, step.tb_frame.f_code.co_name)
        )
        step = step.tb_next
    if isinstance(error, SourceError):
        stack.append((error.file, error.line, ""))
    elif isinstance(error, SyntaxError):
        stack.append((error.filename or "", error.lineno or 0, ""))
    message, hint = _explained(error)
    return {
        "code": "out_of_memory" if isinstance(error, MemoryError) else "script_error",
        "message": _printable(without_root(message)),
        "hint": _printable(hint),
        "stack": [frame for frame in reversed(stack) if frame[0] in paths][:_MOST_FRAMES],
    }


def _explained(error: BaseException) -> tuple[str, str]:
    if isinstance(error, EngineError):
        return error.message, error.hint
    if isinstance(error, SystemExit):
        return "a script cannot exit", "Return from the callback instead."
    hint = ""
    if isinstance(error, AttributeError) and error.name:
        hint = suggestion(error.name, dir(error.obj))
    elif isinstance(error, AttributeError) and re.match(_VALUE_PART, str(error)):
        hint = "It cannot be changed. Assign a new one: transform.position += Vec3(1, 0, 0)."
    elif isinstance(error, ModuleNotFoundError):
        hint = "A script can import orrery, Python's library, and the files below its top folder."
    elif isinstance(error, TypeError) and "read-only memory" in str(error):
        hint = "If that is a column, move it from read to write in the query."
    try:
        text = error.msg if isinstance(error, (SyntaxError, ImportError)) else str(error)
    except Exception:
        text = ""
    return f"{type(error).__name__}: {text}" if text else type(error).__name__, hint


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()
