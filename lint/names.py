"""No two types share a name. The linker would merge their inline functions without a word."""

import re
from collections.abc import Iterator
from pathlib import Path

OPENS = re.compile(r"namespace ?([\w:]*) \{")
DEFINES = re.compile(r"(?:struct|class|enum class) (\w+)(?: final)?(?: :[^;]*)? \{")


def shared_types(text: str) -> Iterator[str]:
    """Those outside any anonymous namespace, by their full names."""
    namespaces: list[str] = []
    for line in text.splitlines():
        if opened := OPENS.match(line):
            # One with a single declaration ends in a bare brace, so the next "orrery" ends it.
            inside = [] if opened[1].startswith("orrery") else namespaces
            namespaces = [*inside, opened[1]]
        elif line.startswith("}  // namespace"):
            del namespaces[-1:]
        elif (defined := DEFINES.match(line)) and all(namespaces):
            yield "::".join([*namespaces, defined[1]])


def check(texts: dict[Path, str]) -> list[str]:
    first: dict[str, Path] = {}
    return [
        f"{path}: {name} is also defined in {first[name]}; rename one"
        for path, text in texts.items()
        for name in shared_types(text)
        if first.setdefault(name, path) != path
    ]
