"""A layout's Gymnasium spaces."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from orrery._layout import Control, Layout


def _box(seen: Mapping[str, Any]) -> spaces.Box:
    top = np.iinfo(np.int32).max if seen["type"] == "int32" else np.inf
    low = -np.inf if seen["low"] is None else seen["low"]
    high = top if seen["high"] is None else seen["high"]
    return spaces.Box(low, high, tuple(seen["shape"]), np.dtype(seen["type"]).type)


def observation_space(layout: Layout) -> spaces.Space[Any]:
    boxes: dict[str, spaces.Space[Any]] = {
        seen["name"]: _box(seen) for seen in layout.observations.values()
    }
    return spaces.Dict(boxes) if len(boxes) > 1 else boxes.popitem()[1]


def _joined(controls: list[Control]) -> spaces.Space[Any]:
    if controls[0].choices:
        counts = [control.choices for control in controls]
        return spaces.MultiDiscrete(counts) if len(counts) > 1 else spaces.Discrete(counts[0])
    bounds = [(control.low, control.high) for control in controls for _ in range(control.shape[0])]
    low, high = np.array(bounds, np.float32).T
    return spaces.Box(low, high)


def action_space(layout: Layout) -> spaces.Space[Any]:
    if layout.mixed:
        return spaces.Dict({control.name: _joined([control]) for control in layout.controls})
    return _joined(layout.controls)
