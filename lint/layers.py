"""What a file may include and call, by where it is. docs/architecture.md gives the reasons."""

import re
from collections.abc import Iterator
from pathlib import Path

MAY_INCLUDE = {
    "base": {"base"},
    "world": {"base", "world"},
    "sim": {"base", "world", "sim"},
    "view": {"base", "world", "view"},
    "host": {"base", "world", "sim", "view", "host"},
    "tools": {"base", "world", "sim", "view", "host", "tools"},
}
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
STANDARD_HEADER = re.compile(r"[a-z_]+")
SYSTEM_HEADER = re.compile(
    r"(sys|linux|netinet|arpa)/.*|(unistd|fcntl|poll|spawn|signal|dlfcn|pthread|windows)\.h"
)
# These differ between machines, or between runs.
UNREPEATABLE = re.compile(
    r"(?:\bstd::|(?<![\w:.>]))"
    r"(?:a?(?:sin|cos|tan)h?|atan2|exp(?:2|m1)?|log(?:2|10|1p)|pow|cbrt|hypot|s?rand)f?\("
    r"|\bstd::(?:log\(|mt19937|random_device|\w+_distribution|shuffle)"
    r"|\b(?:wall_seconds|system_entropy)\("
)


def check_include(path: Path, quote: str, header: str) -> Iterator[str]:
    layer, module = path.parts[1:3]
    target = header.split("/")
    public = path.suffix == ".hpp" and "detail" not in path.parts
    if quote == '"':
        yield "include by the full path, in angle brackets"
    elif target[0] == "orrery":
        if target[1] not in MAY_INCLUDE[layer]:
            yield f"{layer} may not include {target[1]}"
        if "detail" in target and target[1:3] != [layer, module]:
            yield f"{header} is private to its module"
    elif SYSTEM_HEADER.fullmatch(header) and module != "platform":
        yield "calls to the operating system belong in base/platform"
    elif public and not STANDARD_HEADER.fullmatch(header):
        yield f"a public header may not include {header}; move that into detail/"


def check_kit_use(path: Path, header: str) -> Iterator[str]:
    """A kit has only what a game has, and the engine knows no kit."""
    target = header.split("/")
    if path.parts[0] != "kits":
        if target[0] == "kits":
            yield "the engine may not include a kit"
    elif "detail" in target and target[:2] != list(path.parts[:2]):
        yield f"{header} is private; a kit uses only the public headers"
    elif target[:2] in (["orrery", "view"], ["orrery", "host"], ["orrery", "tools"]):
        yield f"a kit may not include {target[1]}"


def check(path: Path, text: str) -> Iterator[str]:
    """Yields "file:line: fault" for a file whose path starts at the root of the checkout."""
    if path.parts[0] not in ("orrery", "apps", "kits"):
        return
    simulates = path.parts[0] == "kits" or path.parts[1] in ("world", "sim")
    for number, line in enumerate(text.splitlines(), 1):
        faults: list[str] = []
        if include := INCLUDE.match(line):
            faults += check_kit_use(path, include[2])
            if path.parts[0] == "orrery":
                faults += check_include(path, include[1], include[2])
        code = re.sub(r'"(?:\\.|[^"\\])*"|//.*', "", line)
        if simulates and (call := UNREPEATABLE.search(code)):
            faults.append(f"{call[0].rstrip('(')} is not repeatable; use base/math, or Random")
        yield from (f"{path}:{number}: {fault}" for fault in faults)
