"""How Python's names are spelled in the engine."""

from collections.abc import Iterable
from functools import cache
from keyword import iskeyword


@cache
def engine_name(name: str) -> str:
    """In snake_case, and without the underscore that follows a keyword."""
    if name.endswith("_") and iskeyword(name[:-1]):
        return name[:-1]
    return "".join(
        f"_{letter}" if letter.isupper() and before.islower() else letter
        for before, letter in zip(" " + name, name, strict=False)
    ).lower()


def suggestion(name: str, known: Iterable[str]) -> str:
    """A hint at the nearest of the names, or nothing."""
    from difflib import get_close_matches

    near = get_close_matches(name, [one for one in known if not one.startswith("_")], 1)
    return f"Did you mean '{near[0]}'?" if near else ""
