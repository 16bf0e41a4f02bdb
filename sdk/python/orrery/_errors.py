"""The exception for whatever the engine, or this package, refuses."""


class EngineError(Exception):
    """`code` is stable, `message` says what is wrong, and `hint` how to fix it."""

    def __init__(self, message: str, hint: str = "", code: str = "script_error") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.hint = hint


class SourceError(EngineError):
    """About a line that is not running."""

    def __init__(self, file: str, line: int, message: str, hint: str) -> None:
        super().__init__(message, hint)
        self.file = file
        self.line = line


class NestedError(EngineError):
    """About a part of a value. Each level that it passes puts its key before the message."""

    def below(self, key: object) -> None:
        self.within(f".{key}" if isinstance(key, str) else f"[{key!r}]")

    def within(self, name: str) -> None:
        self.message = name + self.message
        self.args = (self.message,)


def kind_of(value: object) -> str:
    """Such as "an int"."""
    return "None" if value is None else with_article(type(value).__name__)


def with_article(name: str) -> str:
    return f"{'an' if name[0] in 'AEIOUaeiou' else 'a'} {name}"
