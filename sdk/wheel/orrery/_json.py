"""From Python's and NumPy's values to the engine's JSON."""

import json
import math
import os
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from orrery._errors import BadValueError

ENTITY = np.dtype([("index", "<u4"), ("generation", "<u4")])


def _plain(value: object) -> Any:
    if isinstance(value, np.void) and value.dtype == ENTITY:
        return f"{value['index']}v{value['generation']}" if value["generation"] else None
    if isinstance(value, np.ndarray) and value.dtype == ENTITY:
        return list(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    raise TypeError(f"the engine takes no {type(value).__name__}")


def _faults(value: object, path: str) -> Iterator[str]:
    """Each place in it that JSON cannot hold."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield from _faults(member, f"{path}.{key}" if path else str(key))
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _faults(item, f"{path}[{index}]")
    elif isinstance(value, float) and not math.isfinite(value):
        yield f"{path} is {'NaN' if math.isnan(value) else 'infinite'}"
    elif not isinstance(value, str | int | float | None):
        try:
            yield from _faults(_plain(value), path)
        except TypeError as error:
            yield f"{path}: {error}"


def encode(request: Mapping[str, Any]) -> bytes:
    try:
        return json.dumps(request, allow_nan=False, default=_plain).encode()
    except (TypeError, ValueError) as error:
        circular = "Circular" in str(error)
        fault = str(error) if circular else next(_faults(request, ""), str(error))
        hint = "Give finite numbers, text, flags, lists, dicts or NumPy arrays."
        raise BadValueError("wrong_type", fault.removeprefix("params."), hint) from None
