"""The engine's errors."""

from collections.abc import Mapping
from typing import Any

_ABOUT_VALUES = frozenset(
    [
        "invalid_action",
        "missing_field",
        "out_of_range",
        "unknown_component",
        "unknown_field",
        "wrong_type",
    ]
)


class EngineError(Exception):
    """What the engine has refused. `code` is one of those in the manual's list of errors."""

    def __init__(
        self, code: str, message: str, hint: str = "", file: str = "", line: int = 0
    ) -> None:
        super().__init__(code, message, hint, file, line)
        self.code, self.message, self.hint, self.file, self.line = code, message, hint, file, line

    def __str__(self) -> str:
        return f"{self.message} [{self.code}]. {self.hint}".rstrip()


class BadValueError(EngineError, ValueError):
    """One about a value that was given, which is a ValueError too."""


def error_from(fields: Mapping[str, Any]) -> EngineError:
    kind = BadValueError if fields["code"] in _ABOUT_VALUES else EngineError
    file = fields.get("file", "")
    return kind(
        fields["code"], fields["message"], fields.get("hint", ""), file, fields.get("line", 0)
    )


def result_of(reply: Mapping[str, Any]) -> Any:
    if not reply["ok"]:
        raise error_from(reply["error"])
    return reply["result"]
