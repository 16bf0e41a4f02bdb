"""Fields of many entities as NumPy arrays."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from orrery._errors import BadValueError
from orrery._json import ENTITY
from orrery._native import Handle

Columns: TypeAlias = dict[str, NDArray[Any]]


def _names(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def read_columns(
    handle: Handle,
    fields: Sequence[str],
    with_: str | Sequence[str],
    without: str | Sequence[str],
    **where: Any,
) -> Columns:
    for field in fields:
        if not isinstance(field, str):
            hint = "Give each name as its own argument, or unpack a list with *."
            raise BadValueError("wrong_type", f"a field cannot be {field!r:.80}", hint)
    asked = {"fields": fields, "with": _names(with_), "without": _names(without), **where}
    reply, payload = handle.exchange("columns", b"", **asked)
    columns, offset = {}, 0
    for name, layout in zip(["entity", *fields], reply["layouts"], strict=True):
        shape = (reply["count"], *layout["shape"])
        kind = ENTITY if layout["type"] == "entity" else np.dtype(layout["type"])
        array = np.frombuffer(payload, kind, int(np.prod(shape)), offset).reshape(shape)
        offset += array.nbytes
        columns[name] = np.array(layout["names"])[array] if "names" in layout else array.copy()
    return columns
